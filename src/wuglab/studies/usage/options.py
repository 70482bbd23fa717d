"""The options of `coverage`, `profile` and `deck`."""

from collections.abc import Sequence
from typing import Annotated

from wuglab.data.options import Encoding
from wuglab.options.declare import Option
from wuglab.options.saving import Place, Saving

Words = str | Sequence[str]


class _CellOptions(Saving, Encoding, total=False):
    features: Annotated[
        Words | None,
        Option(
            None,
            "LIST",
            "The features that define cells: Case,Number, or with their values, Case=Nom/Gen,Number.",
            unset="inferred",
        ),
    ]


class CoverageOptions(_CellOptions, total=False):
    pos: Annotated[str, Option("NOUN", "UPOS", "The part of speech, such as NOUN, VERB or ADJ.")]


class ProfileOptions(CoverageOptions, total=False):
    lemma: Annotated[
        Words,
        Option((), "WORD...", "Show these lexemes side by side. Any inflected form will do.", repeated=True),
    ]
    min_count: Annotated[
        int, Option(50, "N", "Map the lexemes that have at least this many tokens.", least=1)
    ]
    where: Annotated[
        Words,
        Option(
            (),
            "GROUP",
            "A group to map, such as Gender=Fem,ending=а/я. Repeat it. `paper` gives Janda & Tyers' five.",
            repeated=True,
        ),
    ]
    by: Annotated[Words, Option((), "LIST", "Draw a map for each value of these, such as Gender,ending.")]


class DeckOptions(_CellOptions, total=False):
    pos: Annotated[
        Words,
        Option("NOUN,VERB,AUX,ADJ", "LIST", "The parts of speech. Beside VERB, auxiliaries count as verbs."),
    ]
    lexemes: Annotated[
        int | None,
        Option(
            None, "N", "Take this many of the commonest lexemes.", least=1, unset="500, or all of --words"
        ),
    ]
    cover: Annotated[
        float, Option(0.7, "SHARE", "Take forms until they make up this share of a lexeme's use.")
    ]
    min_count: Annotated[
        int | None,
        Option(None, "N", "Leave out lexemes with fewer tokens.", least=1, unset="5, or 1 with --words"),
    ]
    words: Annotated[Place | None, Option(None, "FILE", "Make cards only for these words, one a line.")]
    glosses: Annotated[
        Place | None, Option(None, "FILE", "Translations: a table with a word and its meaning on each line.")
    ]
    exclude: Annotated[
        Place | None, Option(None, "FILE", "Keep these words off the cards, as well as the offensive ones.")
    ]
    list_encoding: Annotated[
        str | None, Option(None, "NAME", "The encoding of those three lists, such as cp1252.", unset="utf-8")
    ]
    max_words: Annotated[int, Option(20, "N", "Use no sentence that has more words than this.", least=1)]
    unfiltered: Annotated[
        bool, Option(False, "", "Allow offensive words, user names and addresses on the cards.")
    ]
    language: Annotated[
        str | None, Option(None, "ISO", "The language, by which common and offensive words are known.")
    ]
