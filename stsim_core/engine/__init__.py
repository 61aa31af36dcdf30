"""The paper's arithmetic: the hierarchy, word measures, best matches and the union set."""
