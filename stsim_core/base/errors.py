"""The errors that a user can cause."""


class StsimError(Exception):
    """Root of every error a user can cause. Its message is one line and names the fix."""


class NotEnglish(StsimError):
    """A text in another language, given to something that reads only English."""


class PluginError(StsimError):
    """A user's own function failed. The message gives its name, line and input."""
