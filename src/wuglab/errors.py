"""The one exception that users are meant to see."""


class WuglabError(Exception):
    """A mistake that the user can mend. The message names the file, the line and the cure."""
