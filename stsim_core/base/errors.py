"""The errors that a user can cause."""


class StsimError(Exception):
    """Root of every error a user can cause. Its message is one line and names the fix."""
