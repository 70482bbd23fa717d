"""The options of `count`."""

from typing import TYPE_CHECKING, Annotated

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.running import Jobs

if TYPE_CHECKING:
    from wuglab.data.lexicon.lexicon import LexiconSource


class CountOptions(Jobs, ReadKeywords, total=False):
    lexicon: Annotated[
        "LexiconSource | None", Option(None, "LEXICON", "Also count this lexicon's multiword forms.")
    ]
    lexicon_encoding: Annotated[
        str | None, Option(None, "NAME", "The lexicon's encoding. --encoding is the corpus's.", unset="utf-8")
    ]
    language: Annotated[
        str | None, Option(None, "ISO", "Follow this language's rules for capitals and apostrophes.")
    ]
    min_count: Annotated[int, Option(1, "N", "Leave out words that occur less often.", least=1)]
