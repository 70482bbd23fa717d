"""What a user may say about how to read a file. Light to import, so the command line can use it."""

from dataclasses import dataclass
from typing import TypedDict

from wuglab.errors import WuglabError


@dataclass(frozen=True)
class ReadOptions:
    """The answers to all that a file can leave open.

    encoding: The encoding of the text files, such as cp1252 or utf-16.
    segments: Words are phonemes with spaces between them. In Paralex, read phon_form.
    columns: What the lexicon's columns hold, in order: lemma, form, tags, pos, frequency, cell or -.
    sheet: The sheet of the workbook that holds the lexicon.
    lemma_cell: The tags of the cell whose form serves as the lemma.
    decimal: The decimal mark of frequencies: a point or a comma.
    """

    encoding: str = "utf-8"
    segments: bool = False
    columns: str | None = None
    sheet: str | None = None
    lemma_cell: str | None = None
    decimal: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise WuglabError(f"--decimal takes '.' or ',', not {self.decimal!r}.")


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as the keywords of a public function."""

    encoding: str
    segments: bool
    columns: str | None
    sheet: str | None
    lemma_cell: str | None
    decimal: str | None


DEFAULTS = ReadOptions()
