"""Turning declared options into the fields of a form, and what was entered back into their values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wuglab.errors import WuglabError
from wuglab.messages import Mention
from wuglab.models.registry import MODELS
from wuglab.options.declare import Option
from wuglab.web.wording import label, plain

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "cp874": "Thai (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
    "gb18030": "Chinese (GB 18030)",
    "cp950": "Chinese (Big5)",
}
_PATH = re.compile(r"FILE|LEXICON|TREEBANK|FOLDER|DIR")


@dataclass(frozen=True)
class Field:
    """`choices` maps each value to its words. A file is always a choice, so no path can be typed."""

    name: str
    option: Option
    value: Any
    choices: Mapping[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        mark = self.option.metavar
        return label(self.name) + (f" ({mark})" if len(mark) == 1 and f" {mark} " in self.option.help else "")

    @property
    def help(self) -> str:
        several = " Write each on a line of its own." * self.option.repeated
        return plain(self.option.help).replace(" Repeat it.", "") + several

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
        if not (text := str(entered).strip()):
            return self.option.default
        flag = Mention(self.name).flag
        if self.choices or self.takes_file:
            if text not in self.choices:
                raise WuglabError(f"Choose {flag} from its list.")
            return text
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


def entered(shown: Iterable[Field], form: Mapping[str, object]) -> dict[str, Any]:
    """The values that differ from the defaults, as keywords for the function."""
    parsed = ((one, one.parse(form[one.name])) for one in shown if one.name in form)
    return {one.name: value for one, value in parsed if value != one.option.default}


def _choices(name: str, option: Option, files: Mapping[str, str]) -> dict[str, str]:
    if _PATH.search(option.metavar):
        built_in = {"wordfreq": "wordfreq's list for the language"} if "wordfreq" in option.metavar else {}
        return {**files, **built_in}
    if name.endswith("encoding"):
        return _ENCODINGS
    return {word: word for word in option.choices or ((option.default, *MODELS) if name == "model" else ())}
