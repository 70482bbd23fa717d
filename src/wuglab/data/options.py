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
    rivals: The marks that part rivals in one field, such as ",/", or "none".
    tag_case: Whether to "keep" apart sets of tags that differ only in case, or to "ignore" case.
    """

    encoding: str = "utf-8"
    segments: bool = False
    columns: str | None = None
    sheet: str | None = None
    lemma_cell: str | None = None
    decimal: str | None = None
    rivals: str | None = None
    tag_case: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise WuglabError(f"--decimal takes '.' or ',', not {self.decimal!r}.")
        if self.rivals not in (None, "none") and any(map(str.isalnum, self.rivals or "")):
            raise WuglabError(
                f"--rivals takes punctuation marks, such as ',/', or none, not {self.rivals!r}."
            )
        if self.tag_case not in (None, "keep", "ignore"):
            raise WuglabError(f"--tag-case takes keep or ignore, not {self.tag_case!r}.")


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as the keywords of a public function."""

    encoding: str
    segments: bool
    columns: str | None
    sheet: str | None
    lemma_cell: str | None
    decimal: str | None
    rivals: str | None
    tag_case: str | None


DEFAULTS = ReadOptions()
