"""UD features as text: the name of a cell, its short label, its place in a paradigm."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import starmap

from wuglab.errors import WuglabError

Selection = dict[str, list[str]]
UNMARKED = "_"  # The cell of a token that has none of the cell features.

# The order of a grammar book: the features that head a paradigm's blocks come first. It affects display
# only, and whatever is not listed follows in alphabetical order.
_ORDER = {
    "VerbForm": "Inf Fin Part Conv Ger Sup",
    "Voice": "Act Mid Pass",
    "Mood": "Ind Sub Cnd Imp",
    "Tense": "Pres Past Imp Pqp Fut",
    "Degree": "Pos Cmp Sup",
    "Number[psor]": "Sing Dual Plur",
    "Person[psor]": "1 2 3",
    "Number": "Sing Dual Plur",
    "Person": "1 2 3",
    "Gender": "Masc Fem Neut",
    "Definite": "Ind Def",
    "Case": "Nom Abs Erg Gen Par Dat Acc Voc Ins Loc Ill Ine Ela All Ade Abl Tra Ter Ess Abe Com",
}
_RANKS = {name: {value: i for i, value in enumerate(values.split())} for name, values in _ORDER.items()}


def join_cell(features: dict[str, str]) -> str:
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower)) or UNMARKED


def split_cell(cell: str) -> dict[str, str]:
    return {} if cell == UNMARKED else dict(pair.split("=", 1) for pair in cell.split("|"))


def cell_order(cell: str) -> tuple[list[tuple[int, str]], str]:
    """A key that sorts the singular before the plural, the nominative before the genitive, and so on."""
    own = split_cell(cell)
    ranks = [
        (min(ranks.get(value, len(ranks)) for value in own[name].split(",")), own[name])
        if name in own
        else (-1, "")
        for name, ranks in _RANKS.items()
    ]
    return ranks, cell


def cell_labels(cells: Sequence[str]) -> dict[str, str]:
    """Short, distinct names. A value keeps its feature only where it would be unclear without it.

    >>> list(cell_labels(["Case=Nom|Number=Sing", "Aspect=Imp|Mood=Imp|Reflex=Yes"]).values())
    ['Nom.Sing', 'Aspect=Imp.Mood=Imp.Reflex=Yes']
    >>> list(cell_labels(["Case=Nom|Number=Sing|Number[psor]=Sing|Person[psor]=1"]).values())
    ['Nom.Sing.Sing[psor].1[psor]']
    """
    owners = defaultdict(set)
    for cell in cells:
        for name, value in split_cell(cell).items():
            owners[_with_layer(name, value)].add(name)

    def label(name: str, value: str) -> str:
        short = _with_layer(name, value)
        return short if len(owners[short]) == 1 and value not in ("Yes", "No") else f"{name}={value}"

    return {cell: ".".join(starmap(label, split_cell(cell).items())) or "unmarked" for cell in cells}


def _with_layer(name: str, value: str) -> str:
    return value + "".join(name.partition("[")[1:])


def parse_selection(selection: str | Sequence[str], option: str) -> Selection:
    """Features, each with the values asked for, if any.

    >>> parse_selection("Case=Nom/Gen, Number", "--features")
    {'Case': ['Nom', 'Gen'], 'Number': []}
    """
    text = selection if isinstance(selection, str) else ",".join(selection)
    chosen: Selection = {}
    for item in re.split(r"[,|]", text):
        name, equals, rest = (part.strip() for part in item.partition("="))
        values = [value.strip() for value in rest.split("/")] if equals else []
        if not name or "" in values or name in chosen:
            raise WuglabError(
                f"`{option} {text}`: name each feature once, with commas between features and slashes "
                "between the values of one, as in Case=Nom/Gen,Number=Sing."
            )
        chosen[name] = values
    return chosen
