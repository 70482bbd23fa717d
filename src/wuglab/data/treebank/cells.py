"""The cells of a part of speech in a treebank, and the tokens that fill them.

Nouns get a grid: the combinations of their cell features' values. The features of verbs and adjectives
form no grid, so each attested bundle of them is a cell.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from math import prod

import polars as pl

from wuglab.data.treebank import grid as grids
from wuglab.data.treebank.features import (
    Selection,
    cell_labels,
    cell_order,
    parse_selection,
    split_cell,
)
from wuglab.data.treebank.tokens import describe_left_out, sift, usable_tokens
from wuglab.data.treebank.treebank import Treebank
from wuglab.data.treebank.variation import MARGINAL, MIN_TOKENS, NOT_INFLECTION, RARE, Variation
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

MAX_CELLS = 10_000
OPEN_CLASSES = ("NOUN", "VERB", "ADJ")
_GRIDS = ("NOUN", "PROPN")
_ESTABLISHED = 0.01  # Swedish genitives are 3% of nouns. Czech negated nouns, which make no cells, are fewer.
_WORD = ["lemma", "form", "feats"]


class NoCellsError(WuglabError):
    """A part of speech does not inflect in this treebank, or has too few tokens to show that it does."""


@dataclass(frozen=True)
class Paradigm:
    """The cells of one part of speech in one treebank, and the tokens that fill them."""

    pos: str
    features: dict[str, list[str]]  # The features that define cells, with their values.
    core: list[str]  # Those that vary in many lexemes: a noun's Case, but not its possessor.
    marginal: list[str]  # Such as `Case=Voc`: values too rare or too restricted to make cells.
    grid: bool  # Whether the cells are the language's own, and not just the attested bundles.
    labels: dict[str, str]  # Every cell, in the order of a grammar: `Case=Nom|Number=Sing` -> `Nom.Sing`.
    tokens: pl.DataFrame  # word, lemma, form, pos, feats, cell
    spellings: pl.DataFrame  # lemma, form: every pair, those of tokens that fill no cell included.
    lexemes: pl.DataFrame  # lemma, feature, value, common: each one's majority Gender, Animacy and so on.
    left_out: dict[str, int]
    requested: str | None  # The features as the user named them.

    @property
    def cells(self) -> pl.DataFrame:
        return pl.DataFrame({"cell": list(self.labels), "label": list(self.labels.values())})

    @cached_property
    def stand_ins(self) -> dict[str, list[str]]:
        return grids.stand_ins(self.tokens, self.labels) if self.grid else {}

    def describe(self) -> str:
        features = [f"{name} ({' '.join(values)})" for name, values in self.features.items()]
        if not self.grid:
            shape = f"the attested bundles of {', '.join(features)}"
        elif all(len(split_cell(cell)) == len(features) for cell in self.labels) and len(self.labels) == prod(
            map(len, self.features.values())
        ):
            shape = " × ".join(features)
        else:
            shape = f"the language's combinations of {', '.join(features)}"
        marginal = f" Marginal: {', '.join(self.marginal)}." if self.marginal else ""
        return (
            f"{len(self.labels)} {self.pos} cells, from {shape}.{marginal} "
            f"Tokens used: {self.tokens.height:,}; left out: {describe_left_out(self.left_out)}."
        )


def infer_paradigms(treebank: Treebank, pos: Sequence[str] = OPEN_CLASSES) -> list[Paradigm]:
    """The paradigms of those of these parts of speech that inflect in the treebank."""
    present = set(treebank.words["upos"].unique())
    paradigms = []
    for name in pos:
        try:
            paradigms += [infer_paradigm(treebank, name)] if name in present else []
        except NoCellsError:
            log.warning(
                f"{treebank.name}: {name} was left out, because no feature varies within its lexemes."
            )
    if not paradigms:
        raise WuglabError(
            f"{treebank.name} shows no inflection of {', '.join(pos)}. The treebank needs UPOS tags, "
            f"lemmas and FEATS, and some lexemes that occur at least {MIN_TOKENS} times."
        )
    return paradigms


def infer_paradigm(treebank: Treebank, pos: str, features: str | Sequence[str] | None = None) -> Paradigm:
    """Find the cells of `pos`. `features`, such as `Case,Number` or `Case=Nom/Gen,Number`, overrides."""
    pos = pos.strip().upper()
    usable = usable_tokens(treebank, [pos])
    words = Variation(usable.rows.group_by(_WORD).agg(count=pl.len().cast(pl.Int64)))
    chosen = parse_selection(features, "--features") if features else {}
    for name in chosen:
        if name not in words.features:
            present = ", ".join(words.features) or "none"
            raise WuglabError(f"{treebank.name}: no {pos} has the feature {name}. Its features: {present}.")

    names = list(chosen) or (words.grid_features() if pos in _GRIDS else [])
    grid = pos in _GRIDS and bool(names)
    core = names = sorted(names or words.bundle_features())
    if not names:
        raise NoCellsError(
            f"{treebank.name}: no feature varies within {pos} lexemes, so its {words.size:,} usable token(s) "
            "show no cells. If there should be some, name their features, as in `--features Case,Number`."
        )
    intruders: dict[str, pl.DataFrame] = {}
    if not chosen:
        names, intruders = _with_form_changing(words, names, grid)
    values, assigned, cells = (_grid if grid else _bundles)(words, names, chosen)
    if len(cells) > MAX_CELLS:
        raise WuglabError(f"{treebank.name}: over {MAX_CELLS:,} {pos} cells. Choose fewer with --features.")

    tokens = usable.rows.join(assigned, on="feats", maintain_order="left")
    if intruders:
        strays = pl.concat(intruders.values()).select(*_WORD, stray=pl.lit("marginal_cell")).unique()
        tokens = tokens.join(strays, on=_WORD, how="left", maintain_order="left")
        tokens = tokens.with_columns(reason=pl.coalesce("reason", "stray")).drop("stray")
    tokens, left_out = sift(tokens)
    if tokens.is_empty():
        raise WuglabError(f"{treebank.name}: no {pos} token has one value for each of {', '.join(names)}.")
    paradigm = Paradigm(
        pos,
        {
            name: sorted(set(own), key=lambda value: cell_order(f"{name}={value}"))
            for name, own in values.items()
        },
        core,
        _marginal(words, values, intruders),
        grid,
        cell_labels(sorted(cells or tokens["cell"].unique(), key=cell_order)),
        tokens,
        words.types.select("lemma", "form").unique(),
        words.lexeme_features(names),
        usable.left_out | left_out,
        (features if isinstance(features, str) else ",".join(features)) if features else None,
    )
    log.info(f"{treebank.name}: {paradigm.describe()}")
    return paradigm


def _with_form_changing(
    words: Variation, names: list[str], grid: bool
) -> tuple[list[str], dict[str, pl.DataFrame]]:
    """Add the features that change the form of many words. For the rest, give the words that they change.

    So two forms that differ by a feature never share a cell: each has its own, or one is left out.
    """
    others = [name for name in words.features if name not in (*names, *NOT_INFLECTION)]
    found = {name: rows for name in others if (rows := words.intruders(names, name)).height}
    added = {
        name
        for name, rows in found.items()
        if rows["count"].sum() >= (MARGINAL if grid else _ESTABLISHED) * words.size
        or (words.is_common(name) and rows.filter("marked")["count"].sum() >= _ESTABLISHED * words.size)
    }
    if not added:
        return names, found
    # A possessor's person and number are one suffix, so they come in together.
    layers = {name.partition("[")[2] for name in added} - {""}
    added |= {name for name in found if name.partition("[")[2] in layers}
    return _with_form_changing(words, sorted({*names, *added}), grid)


def _grid(words: Variation, names: list[str], chosen: Selection) -> tuple[Selection, pl.DataFrame, list[str]]:
    """The values that make cells, the cell of each FEATS or the reason that it has none, and all cells."""
    whole = grids.whole_combinations(words, names)
    values, is_product = grids.grid_values(words, names, whole, chosen)
    counts = grids.count_combinations(words, names)
    reasons = {own: _stray(own, values) if own in whole else "incomplete_cell" for own in counts}
    attested = Counter({own: count for own, count in counts.items() if not reasons[own]})
    if is_product or not attested or prod(map(len, values.values())) > MAX_CELLS:
        every = set(islice(product(*values.values()), MAX_CELLS + 1))
    else:
        every = grids.possible_combinations(attested)
    return values, _assigned(words, names, reasons), [grids.cell_of(own, names) for own in every]


def _bundles(
    words: Variation, names: list[str], chosen: Selection
) -> tuple[Selection, pl.DataFrame, list[str]]:
    """As `_grid`, but the cells are whichever the tokens turn out to fill."""
    doubtful = pl.col("value").str.contains(",", literal=True) & (pl.col("count") < RARE * words.size)
    regular = words.values.filter(~doubtful)
    values = {name: chosen.get(name) or regular.filter(feature=name)["value"].to_list() for name in names}
    # A handful of tokens with no features at all are slips, and no lexeme could fill their "cell".
    reasons = {
        own: "incomplete_cell" if not any(own) and count < RARE * words.size else _stray(own, values)
        for own, count in grids.count_combinations(words, names).items()
    }
    return values, _assigned(words, names, reasons), []


def _stray(own: grids.Combination, values: Selection) -> str | None:
    """The reason to leave out a token with these values, if one of them makes no cell."""
    strays = [value for value, kept in zip(own, values.values(), strict=True) if value and value not in kept]
    if not strays:
        return None
    return "ambiguous_cell" if any("," in value for value in strays) else "marginal_cell"


def _assigned(
    words: Variation, names: list[str], reasons: dict[grids.Combination, str | None]
) -> pl.DataFrame:
    combinations = {feats: grids.combination(own, names) for feats, own in words.bundles.items()}
    return pl.DataFrame(
        [(feats, grids.cell_of(own, names), reasons[own]) for feats, own in combinations.items()],
        schema=dict.fromkeys(["feats", "cell", "reason"], pl.String),
        orient="row",
    )


def _marginal(words: Variation, values: Selection, intruders: dict[str, pl.DataFrame]) -> list[str]:
    found = [
        f"{name}={value}"
        for name, value in words.values["feature", "value"].rows()
        if name in values and value not in values[name] and "," not in value
    ]
    for name, rows in intruders.items():
        found += [f"{name}={value}" for value in rows.filter("marked")["value"].unique().sort()]
        found += [] if rows["marked"].all() else [f"a second {name} under one lemma"]
    return found
