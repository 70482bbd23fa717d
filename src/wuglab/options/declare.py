"""How an option is declared, and how a caller's keywords are checked against the declarations.

A group of options is a `TypedDict`, which gives users' editors the keywords. A command's own group
inherits the shared ones:

    class ExplainOptions(ReadKeywords, total=False):
        top: Annotated[int, Option(3, "K", "Show at most this many forms in a cell.", least=1)]

`wuglab --help` imports every group, so a type that needs a heavy import is written in quotes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, make_dataclass, replace
from difflib import get_close_matches
from math import inf
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin

from wuglab.errors import UnknownOptionError, WuglabError
from wuglab.messages import Mention


@dataclass(frozen=True)
class Option:
    """One option. `metavar` stands for its value in the help, and is empty for a yes-or-no option.

    `least` and `most` bound a number. `unset` says in words what a default of None means. A `repeated`
    option takes a list. One that `is_input` chooses the data, as a workbook's sheet does, so a result
    made with another value is not replaced. `group` is its heading in the help. `kind`, `choices` and
    `only_text` come from its type.
    """

    default: Any
    metavar: str
    help: str
    least: float | None = None
    most: float | None = None
    unset: str = ""
    repeated: bool = False
    is_input: bool = False
    group: str = ""
    kind: type = str
    choices: tuple[str, ...] = ()
    only_text: bool = False

    def check(self, name: str, value: object) -> None:
        """Refuse a value of the wrong kind, or one out of range."""
        if value is None and self.default is None:
            return
        rule = ""
        if self.choices and value not in self.choices:
            rule = " or ".join(map(repr, self.choices))
        elif self.kind is bool and value not in (True, False):
            raise WuglabError(f"`{name}` must be True or False, not {value!r}.")  # Only Python can get here.
        elif self.kind in (int, float):
            rule = self._broken_by(value)
        elif self.only_text and not isinstance(value, str):
            rule = "text"
        if rule:
            raise WuglabError(f"{Mention(name).flag} must be {rule}, not {value!r}.")

    def written_out(self, value: object) -> object:
        """A list of columns, cells or tags may be a Python list, and is then joined as it would be typed."""
        mark = {"LIST": ",", "TAGS": ";"}.get(self.metavar)
        is_list = isinstance(value, list | tuple) and all(isinstance(word, str) for word in value)
        return mark.join(cast(list[str], value)) if mark and is_list and self.only_text else value

    def _broken_by(self, number: object) -> str:
        kind: type = Integral if self.kind is int else Real
        if not isinstance(number, kind):
            return "a whole number" if self.kind is int else "a number"
        if self.least is None or self.least <= cast(float, number) <= (self.most or inf):
            return ""
        return f"at least {self.least}" if self.most is None else f"from {self.least} to {self.most}"


def declared(group: type) -> dict[str, Option]:
    """The options of a group by keyword: a command's own first, and then the shared ones."""
    found = {name: _typed(*get_args(hint)) for name, hint in group.__annotations__.items()}
    return dict(sorted(found.items(), key=lambda item: bool(item[1].group)))


def _typed(hint: Any, option: Option) -> Option:
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kind = next((kind for kind in (bool, int, float) if kind in members), str)
    choices = tuple(word for member in members if get_origin(member) is Literal for word in get_args(member))
    return replace(option, kind=kind, choices=choices, only_text=hint in (str, str | None))


def settle(options: Mapping[str, Option], given: Mapping[str, Any], function: str) -> dict[str, Any]:
    """The value of every option: the one that was given, once it is checked, or else the default."""
    values = {name: option.default for name, option in options.items()}
    for name, value in given.items():
        if name not in options:
            near = get_close_matches(name, options, n=1)
            cure = f"Did you mean {near[0]!r}?" if near else f"Its options are {', '.join(options)}."
            raise UnknownOptionError(f"{function}() has no option {name!r}. {cure}")
        values[name] = options[name].written_out(value)
        options[name].check(name, values[name])
    return values


def record_of(group: type) -> Any:
    """A frozen dataclass with a field for each option of the group, to hand the values down the layers."""
    options = declared(group)
    fields = [(name, Any, field(default=option.default)) for name, option in options.items()]

    def check(record: object) -> None:
        settle(options, vars(record), group.__name__)

    return make_dataclass(group.__name__, fields, namespace={"__post_init__": check}, frozen=True)
