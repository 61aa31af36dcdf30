"""Word sense identification and short-text similarity, with every number traceable."""
