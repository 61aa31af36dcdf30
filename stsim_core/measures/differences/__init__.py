"""What differs between two texts in meaning. It needs WordNet, and no model."""
