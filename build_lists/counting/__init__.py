"""Counting a corpus: the run, its shards and workers, and the count file."""
