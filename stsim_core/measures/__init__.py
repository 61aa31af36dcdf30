"""Sentence measures: a file per family, listed in `table`."""
