"""What the pages on pairs and on senses share: other systems, slices, and any two compared."""
