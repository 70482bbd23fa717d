"""What a user may say about how to read a file. A new reading option is one entry in `ReadKeywords`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal, TypedDict

from wuglab.errors import WuglabError
from wuglab.options.declare import Option, record_of

_reading = partial(Option, group="Reading the input")
LIST_ENCODING = Option(None, "NAME", "The encoding of that list, such as cp1252.", unset="utf-8")


class Encoding(TypedDict, total=False):
    """For a command that reads text but no lexicon."""

    encoding: Annotated[
        str, _reading("utf-8", "NAME", "The encoding of the main input file, such as cp1252.")
    ]


class WordListReading(TypedDict, total=False):
    """For a command that takes --frequency."""

    frequency_encoding: Annotated[
        str | None,
        Option(None, "NAME", "The word list's encoding. --encoding is the lexicon's.", unset="utf-8"),
    ]
    frequency_columns: Annotated[
        str | None,
        Option(
            None, "LIST", "What a word list's columns hold: word, count, rank, zipf, log10, log2, ln or -."
        ),
    ]


class ReadKeywords(Encoding, total=False):
    """The answers to all that a lexicon's file can leave open."""

    segments: Annotated[bool, _reading(False, "", "Words are phonemes with spaces between them.")]
    columns: Annotated[
        str | None,
        _reading(
            None,
            "LIST",
            "What each column holds, in order: lemma, form, tags, pos, frequency, cell, or - to skip it.",
        ),
    ]
    sheet: Annotated[
        str | None, _reading(None, "NAME", "The sheet of the workbook that holds the lexicon.", is_input=True)
    ]
    lemma_cell: Annotated[str | None, _reading(None, "TAGS", "Use the form of this cell as the lemma.")]
    decimal: Annotated[
        Literal[".", ","] | None,
        _reading(None, "MARK", "The decimal mark of frequencies: a point or a comma."),
    ]
    rivals: Annotated[
        str | None,
        _reading(None, "MARKS|none", "The marks that separate alternative forms in one field, such as ',/'."),
    ]
    tag_case: Annotated[
        Literal["keep", "ignore"] | None,
        _reading(None, "keep|ignore", "Whether V;PST and v;pst are two cells (keep) or one (ignore)."),
    ]
    frequency_of: Annotated[
        Literal["forms", "cells", "lexemes"] | None,
        _reading(None, "forms|cells|lexemes", "What the lexicon's own column of frequencies counts."),
    ]
    analysis: Annotated[
        str | None,
        _reading(None, "TAG", "Which analysis to read, if a Paralex package has several.", is_input=True),
    ]
    wiktionary_language: Annotated[
        str | None,
        _reading(None, "NAME", "Which language to read, if a Wiktextract file has several.", is_input=True),
    ]


class ReadOptions(record_of(ReadKeywords)):  # type: ignore[misc]
    """The value of each reading option, as the readers take them: `options.encoding`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rivals not in (None, "none") and any(map(str.isalnum, self.rivals)):
            raise WuglabError(
                f"--rivals takes punctuation marks, such as ',/', or none, not {self.rivals!r}."
            )

    @classmethod
    def of(cls, options: Mapping[str, object]) -> "ReadOptions":
        """The reading options among all those of a command. Its --language serves for Wiktextract too."""
        given = {name: options[name] for name in ReadKeywords.__annotations__ if name in options}
        if not given.get("wiktionary_language") and isinstance(options.get("language"), str):
            given["wiktionary_language"] = options["language"]
        return cls(**given)

    @contextmanager
    def other_file(self, encoding: str | None, flag: str) -> Iterator["ReadOptions"]:
        """The options for a command's second file, whose `encoding` is given by an option of its own.

        Text that is read in the wrong encoding may be garbled without an error, so none is inherited.
        """
        try:
            yield replace(self, encoding=encoding or DEFAULTS.encoding)
        except WuglabError as error:
            raise WuglabError(error.message.text.replace("--encoding", flag)) from error


DEFAULTS = ReadOptions()
