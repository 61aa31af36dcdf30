"""Scripts that rebuild the fitted parameters."""
