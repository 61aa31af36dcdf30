"""The Sense benchmark page: sense methods against labelled words."""
