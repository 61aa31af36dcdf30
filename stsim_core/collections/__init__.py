"""Many texts at once: the nearest, the duplicates and the clusters."""
