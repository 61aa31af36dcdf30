"""The Word senses page: sense methods against labelled words."""
