"""Building the lists that a recipe describes, from pinned sources."""
