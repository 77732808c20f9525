"""Generators of the tables and pages that are checked in."""
