"""The one exception that users are meant to see."""

from wuglab.messages import Mention, Message, Wording, on_command_line


class WuglabError(Exception):
    """A mistake that the user can mend. The message names the file, the line and the cure.

    `options` are the options that it names. The public function that it leaves sets `wording`, so that the
    cure reads `--folds 3` on the command line and `folds=3` in Python.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.message = Message(text)
        self.wording: Wording = on_command_line

    @property
    def options(self) -> tuple[Mention, ...]:
        return self.message.options

    def __str__(self) -> str:
        return self.message.worded(self.wording)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.message.text,)


class UnknownOptionError(WuglabError, TypeError):
    """A keyword that the function does not take."""
