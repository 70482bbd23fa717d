"""Messages that name options, and their wording for each way of using wuglab.

A message spells an option as the command line does. An option together with a value goes in backticks.

>>> message = Message("Use `--folds 3`, or leave out --lemma-cell.")
>>> message.options
(Mention(name='folds', value='3'), Mention(name='lemma_cell', value=None))
>>> message.worded(on_command_line)
'Use --folds 3, or leave out --lemma-cell.'
>>> message.worded(in_python({"folds": int, "lemma_cell": str}))
'Use folds=3, or leave out `lemma_cell`.'
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

_NAME = r"--([a-z]+(?:-[a-z]+)*)"
_MENTION = re.compile(rf"`{_NAME}(?: ([^`\n]+))?`|(?<![^\s(]){_NAME}(?![\w/\\-]|\.\w)")


@dataclass(frozen=True)
class Mention:
    """An option that a message names: its keyword, and the value proposed for it, as typed in a shell."""

    name: str
    value: str | None = None

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"


Wording = Callable[[Mention], str]


@dataclass(frozen=True)
class Message:
    text: str

    @property
    def options(self) -> tuple[Mention, ...]:
        return tuple(map(_mention, _MENTION.finditer(self.text)))

    def worded(self, wording: Wording) -> str:
        return _MENTION.sub(lambda found: wording(_mention(found)), self.text)


def _mention(found: re.Match[str]) -> Mention:
    return Mention((found[1] or found[3]).replace("-", "_"), found[2])


def on_command_line(option: Mention) -> str:
    return option.flag if option.value is None else f"{option.flag} {option.value}"


def when_saving(place: str) -> Wording:
    """The wording for a method such as `save`, which calls its `out` a folder or a file."""
    return lambda option: place if option.name == "out" else in_python({option.name: str})(option)


def in_python(kinds: Mapping[str, type]) -> Wording:
    """The wording for a function whose keywords take these types. Any other option stays as it is."""

    def wording(option: Mention) -> str:
        kind = kinds.get(option.name)
        if kind is None:
            return on_command_line(option)
        if option.value is None:
            return f"{option.name}=True" if kind is bool else f"`{option.name}`"
        value = repr(option.value.strip("'\"")) if kind is str else option.value
        return f"{option.name}={value}"

    return wording
