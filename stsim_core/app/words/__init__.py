"""The Words page: two senses under each word measure."""
