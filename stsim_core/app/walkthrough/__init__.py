"""The Walk-through page: the paper's method, step by step, and its handouts."""
