"""Cells and parts of speech in words, and in the order of a grammar book."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from wuglab.data.grammar.features import OTHER, Feature, Features, features, features_of
from wuglab.data.grammar.terms import BY_TAG, DIMENSIONS, PARTS_OF_SPEECH, ROLES
from wuglab.data.tags import part_of_speech

# A name is made of these phrases, with commas between them.
_PHRASES = (
    "Polarity Interrogativity Evident Distance Tense Aspect Voice Reflex Valency Mood VerbForm",
    "Degree Variant Declension",
    "Person Definite Case Animacy Gender Number NounClass Clusivity Polite Deixis",
    f"Register {OTHER}",
)
_PLACES = {name: (i, j) for i, phrase in enumerate(_PHRASES) for j, name in enumerate(phrase.split())}
_HEADINGS = DIMENSIONS[: DIMENSIONS.index("Number")]
_ROLES = ["", *ROLES]
_FINITE, _PAST, _IMPERFECTIVE = (Feature(*BY_TAG[tag]) for tag in ("FIN", "PST", "IPFV"))
_UNSAID = {_FINITE, Feature(*BY_TAG["POS"]), Feature(*BY_TAG["DECL"])}


def pos_name(pos: str) -> str:
    """`V` and `VERB` are "verb". A name of the user's own stays as it is."""
    return PARTS_OF_SPEECH.get(pos, pos)


def cell_name(tags: str) -> str:
    """One cell in words. A tag that has no word stays as it was written.

    >>> cell_name("V;PST;3;SG"), cell_name("Case=Gen|Number=Plur"), cell_name("pst.ptcp.f.sg")
    ('past, 3rd singular', 'genitive plural', 'past participle, feminine singular')
    """
    return _name(tags, features(tags))


def cell_names(cells: Iterable[str], *, short: bool = False) -> dict[str, str]:
    """The name of each cell, in the order of a grammar. No two cells of one part of speech share a name.

    `short` leaves out whatever all the cells have in common.

    >>> cell_names(["V;IND;PST;3;SG", "V;IND;PRS;3;SG"], short=True)
    {'V;IND;PRS;3;SG': 'present', 'V;IND;PST;3;SG': 'past'}
    """
    own = features_of(in_order(cells))
    shared = set.intersection(*map(set, own.values())) if short and own else set()
    names = {cell: words(set(own[cell]) - shared) if shared else "" for cell in own}
    names = {cell: name or _name(cell, own[cell]) for cell, name in names.items()}
    uses = Counter((part_of_speech(cell), name) for cell, name in names.items())
    return {
        cell: name if uses[part_of_speech(cell), name] == 1 else f"{name} ({cell})"
        for cell, name in names.items()
    }


def in_order(cells: Iterable[str]) -> list[str]:
    """The distinct cells, with the present before the past, the singular before the plural, and so on."""
    own = features_of(dict.fromkeys(cells))
    places = {pos: place for place, pos in enumerate(PARTS_OF_SPEECH)}
    return sorted(own, key=lambda cell: (places.get(part_of_speech(cell), -1), order(own[cell]), cell))


def order(own: Iterable[Feature]) -> list[list[tuple[int, str]]]:
    """A sorting key. What heads a block of a paradigm comes first, and then what varies within it."""
    main: dict[str, list[tuple[int, str]]] = {name: [] for name in [*DIMENSIONS, OTHER]}
    others = []
    for feature in sorted(own, key=lambda one: (_role_rank(one), one.role, _rank(one))):
        if feature.role:
            others.append((_role_rank(feature) * 10_000 + _rank(feature), feature.word))
        else:
            main[feature.dimension].append((feature.rank, feature.word))
    # UniMorph leaves it unsaid that a verb is finite.
    main["VerbForm"] = main["VerbForm"] or [(_FINITE.rank, _FINITE.word)]
    if not main["Tense"] and (_IMPERFECTIVE.rank, _IMPERFECTIVE.word) in main["Aspect"]:  # The imperfect.
        main["Tense"] = [(_PAST.rank, "")]
    headings = [main.pop(name) for name in [*_HEADINGS, "Register", OTHER]]
    return [*headings, others, *main.values()]


def words(own: Iterable[Feature]) -> str:
    """Features as a phrase. Finite, positive and declarative go without saying."""
    said = sorted(
        (feature for feature in own if feature not in _UNSAID),
        key=lambda one: (_role_rank(one), one.role, _PLACES[one.dimension], one.rank, one.word),
    )
    phrases = groupby(said, lambda one: (one.role, 0 if one.role else _PLACES[one.dimension][0]))
    return ", ".join(" ".join([*(one.word for one in part), role]).strip() for (role, _), part in phrases)


def _name(tags: str, own: Features) -> str:
    if any(feature.dimension == OTHER for feature in own) and not part_of_speech(tags) and "=" not in tags:
        return tags  # The user's own name for the cell.
    return words(own) or " ".join(feature.word for feature in own) or "unmarked"


def _rank(feature: Feature) -> int:
    return [*DIMENSIONS, OTHER].index(feature.dimension) * 100 + feature.rank


def _role_rank(feature: Feature) -> int:
    return _ROLES.index(feature.role) if feature.role in _ROLES else len(_ROLES)
