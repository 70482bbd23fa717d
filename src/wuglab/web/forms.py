"""Turning declared options into the fields of a form, and what was entered back into their values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wuglab.errors import WuglabError
from wuglab.messages import Mention
from wuglab.models.registry import MODELS
from wuglab.options.declare import Option
from wuglab.web.wording import label, plain

_ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (Unix)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "cp874": "Thai (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
    "gb18030": "Chinese (simplified)",
    "cp950": "Chinese (traditional)",
}
_HOW_TO_TYPE = re.compile(r", (such as|with commas) .*(?=\.$)")
_PATH = re.compile(r"FILE|LEXICON|TREEBANK|FOLDER|DIR")


@dataclass(frozen=True)
class Field:
    """`choices` maps each value to its words. A file is always a choice, so no path can be typed."""

    name: str
    option: Option
    value: Any
    choices: Mapping[str, str] = field(default_factory=dict)
    from_lexicon: bool = False

    @property
    def label(self) -> str:
        mark = self.option.metavar
        return label(self.name) + (f" ({mark})" if len(mark) == 1 and f" {mark} " in self.option.help else "")

    @property
    def help(self) -> str:
        text = plain(self.option.help).replace(" Repeat it.", "")
        if self.choices:
            return _HOW_TO_TYPE.sub("", text) if self.from_lexicon else text
        if self.option.repeated and self.option.metavar != "LIST":
            return f"{text} Write each on a line of its own."
        return text + " Give its English name or its ISO code." * (self.option.metavar == "ISO")

    @property
    def several(self) -> bool:
        return self.option.repeated and bool(self.choices)

    @property
    def unset(self) -> str:
        return plain(self.option.unset).replace("LEXICON", "the lexicon")

    @property
    def takes_file(self) -> bool:
        return bool(_PATH.search(self.option.metavar))

    @property
    def text(self) -> str:
        if isinstance(self.value, list | tuple):
            return "\n".join(map(str, self.value))
        return "" if self.value is None else str(self.value)

    def parse(self, entered: object) -> Any:
        if self.option.kind is bool:
            return entered is True
        if not entered or not (text := str(entered).strip()):
            return self.option.default
        if self.choices or self.takes_file:
            chosen = [*map(str, entered)] if self.several and isinstance(entered, list) else [str(entered)]
            if not self.choices.keys() >= set(chosen):
                raise WuglabError(f"Choose {Mention(self.name).flag} from its list.")
            return chosen if self.several else chosen[0]
        if self.option.repeated:
            return [line.strip() for line in text.splitlines() if line.strip()]
        try:
            value = self.option.kind(text)
        except ValueError:
            value = text
        self.option.check(self.name, value)
        return value


def fields(
    options: Mapping[str, Option], values: Mapping[str, Any], files: Mapping[str, str] | None = None
) -> list[Field]:
    """`files` are those that the user may choose from, each with its name."""
    return [
        Field(name, option, values.get(name, option.default), _choices(name, option, files or {}))
        for name, option in options.items()
    ]


def with_choices(shown: Iterable[Field], offered: Mapping[str, Mapping[str, str]]) -> list[Field]:
    """What the lexicon has is chosen from a list. A field with nothing to choose from is left out."""
    return [
        replace(one, choices=offered[one.name], from_lexicon=True) if one.name in offered else one
        for one in shown
        if offered.get(one.name, True)
    ]


def entered(shown: Iterable[Field], form: Mapping[str, object]) -> dict[str, Any]:
    """The values that differ from the defaults, as keywords for the function."""
    parsed = ((one, one.parse(form[one.name])) for one in shown if one.name in form)
    return {one.name: value for one, value in parsed if value != one.option.default}


def _choices(name: str, option: Option, files: Mapping[str, str]) -> dict[str, str]:
    if _PATH.search(option.metavar):
        built_in = {"wordfreq": "wordfreq's list for the language"} if "wordfreq" in option.metavar else {}
        return {**files, **built_in}
    if name.endswith("encoding"):
        return {code: f"{script}: {code}" for code, script in _ENCODINGS.items()}
    return {word: word for word in option.choices or ((option.default, *MODELS) if name == "model" else ())}
