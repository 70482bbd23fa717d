"""What a user may say about how to read a file. A new reading option is one entry in `ReadKeywords`."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, TypedDict

from wuglab.errors import WuglabError
from wuglab.options.declare import Option, record_of

_reading = partial(Option, group="Reading the input")


class Encoding(TypedDict, total=False):
    """For a command that reads text but no lexicon."""

    encoding: Annotated[str, _reading("utf-8", "NAME", "The file's encoding, such as cp1252 or utf-16.")]


class ReadKeywords(Encoding, total=False):
    """The answers to all that a lexicon's file can leave open."""

    segments: Annotated[bool, _reading(False, "", "Words are phonemes with spaces between them.")]
    columns: Annotated[
        str | None,
        _reading(
            None, "LIST", "What the columns hold, in order: lemma, form, tags, pos, frequency, cell or -."
        ),
    ]
    sheet: Annotated[str | None, _reading(None, "NAME", "The sheet of the workbook that holds the lexicon.")]
    lemma_cell: Annotated[str | None, _reading(None, "TAGS", "The cell whose form serves as the lemma.")]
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
        """The reading options among all those of a command."""
        return cls(**{name: options[name] for name in ReadKeywords.__annotations__ if name in options})


DEFAULTS = ReadOptions()
