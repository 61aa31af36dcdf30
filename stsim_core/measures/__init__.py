"""Sentence measures: a file per family, listed in `all_measures`."""
