"""Sense methods: a file each, listed in `table`."""
