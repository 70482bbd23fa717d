"""Which features of a treebank define the cells of a paradigm, judged from how they vary.

FEATS mixes features of the cell (a noun's Case and Number) with features of the lexeme (its Gender).
Nouns get a grid: the product of the values of their cell features. The features of verbs and adjectives
form no full grid, so each attested bundle of them is a cell.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import polars as pl

from wuglab.data.treebank.features import (
    UNMARKED,
    Selection,
    cell_labels,
    cell_order,
    join_cell,
    parse_selection,
)
from wuglab.data.treebank.tokens import describe_left_out, sift, usable_tokens
from wuglab.data.treebank.treebank import Treebank
from wuglab.errors import WuglabError

log = logging.getLogger(__name__)

MIN_TOKENS = 5  # Variation is judged on lexemes with at least this many tokens.
VARIES = 1 / 3  # Annotation errors make any feature vary in a few lexemes.
RARE = 0.001
MAX_CELLS = 10_000
OPEN_CLASSES = ("NOUN", "VERB", "ADJ")
_GRIDS = ("NOUN", "PROPN")
# UD features that describe spelling, register or word class. They may vary, but are not inflection.
_NOT_INFLECTION = ["ExtPos", "Foreign", "Hyph", "NameType", "NumForm", "NumType", "PronType", "Style"]


class NoCellsError(WuglabError):
    """A part of speech does not inflect in this treebank, or has too few tokens to show that it does."""


@dataclass(frozen=True)
class Paradigm:
    """The cells of one part of speech in one treebank, and the tokens that fill them."""

    pos: str
    features: dict[str, list[str]]  # The features that define cells, with their values.
    marginal: list[str]  # Such as `Case=Voc`: values too rare or too restricted to make cells.
    grid: bool
    labels: dict[str, str]  # Every cell, in the order of a grammar: `Case=Nom|Number=Sing` -> `Nom.Sing`.
    tokens: pl.DataFrame  # word, lemma, form, pos, feats, cell
    spellings: pl.DataFrame  # lemma, form: every pair, those of tokens that fill no cell included.
    lexemes: pl.DataFrame  # lemma, feature, value, common: each one's majority Gender, Animacy and so on.
    left_out: dict[str, int]
    requested: str | None  # The features as the user named them.

    @property
    def cells(self) -> pl.DataFrame:
        return pl.DataFrame({"cell": list(self.labels), "label": list(self.labels.values())})

    def describe(self) -> str:
        features = [f"{name} ({' '.join(values)})" for name, values in self.features.items()]
        shape = " × ".join(features) if self.grid else f"the attested bundles of {', '.join(features)}"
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
            log.warning(f"{treebank.name}: left out {name}, as no feature varies within its lexemes.")
    if not paradigms:
        raise WuglabError(
            f"{treebank.name} shows no inflection of {', '.join(pos)}. That takes UPOS tags, lemmas and "
            f"FEATS, and lexemes with at least {MIN_TOKENS} tokens."
        )
    return paradigms


def infer_paradigm(treebank: Treebank, pos: str, features: str | Sequence[str] | None = None) -> Paradigm:
    """Find the cells of `pos`. `features`, such as `Case,Number` or `Case=Nom/Gen,Number`, overrides."""
    pos = pos.strip().upper()
    usable = usable_tokens(treebank, [pos])
    types = usable.rows.group_by("lemma", "feats").agg(count=pl.len())
    bundles = _split_features(types["feats"].unique())
    uses = types.with_columns(total=pl.col("count").sum().over("lemma")).join(bundles, on="feats")
    chosen = parse_selection(features, "--features") if features else {}
    for name in chosen:
        if name not in bundles["feature"]:
            present = ", ".join(bundles["feature"].unique().sort()) or "none"
            raise WuglabError(f"{treebank.name}: no {pos} has the feature {name}. Its features: {present}.")

    size = usable.rows.height
    names = list(chosen) or (_grid_features(uses, size) if pos in _GRIDS else [])
    grid = pos in _GRIDS and bool(names)
    names = sorted(names or _bundle_features(uses, size))
    if not names:
        raise NoCellsError(
            f"{treebank.name}: no feature varies within {pos} lexemes, so there are no cells to infer "
            f"from its {size:,} usable token(s). If there should be, name them: --features Case,Number."
        )
    inherent = _lexeme_features(uses.filter(~pl.col("feature").is_in(names)), size)
    values, marginal = _values(uses.filter(pl.col("feature").is_in(names)), size, grid, chosen)
    if grid and prod(map(len, values.values())) > MAX_CELLS:
        raise WuglabError(f"{treebank.name}: over {MAX_CELLS:,} {pos} cells. Choose fewer with --features.")

    assigned = pl.DataFrame(
        [(feats, *_cell(feats, values, grid)) for feats in types["feats"].unique()],
        schema=dict.fromkeys(["feats", "cell", "reason"], pl.String),
        orient="row",
    )
    # A handful of tokens with no features at all are slips, and no lexeme could fill their "cell".
    unmarked = (pl.col("cell") == UNMARKED).fill_null(False)
    slip = pl.when(unmarked, unmarked.sum() < RARE * size).then(pl.lit("incomplete_cell"))
    tokens = usable.rows.join(assigned, on="feats", maintain_order="left")
    tokens, left_out = sift(tokens.with_columns(reason=pl.coalesce("reason", slip)))
    if tokens.is_empty():
        raise WuglabError(f"{treebank.name}: no {pos} token has one value for each of {', '.join(names)}.")
    every = (join_cell(dict(zip(values, cell, strict=True))) for cell in product(*values.values()))
    cells = sorted(every if grid else tokens["cell"].unique(), key=cell_order)
    spellings = usable.rows.select("lemma", "form").unique()
    paradigm = Paradigm(
        pos,
        values,
        marginal,
        grid,
        cell_labels(cells),
        tokens,
        spellings,
        inherent,
        usable.left_out | left_out,
        (features if isinstance(features, str) else ",".join(features)) if features else None,
    )
    log.info(f"{treebank.name}: {paradigm.describe()}")
    return paradigm


def _split_features(feats: pl.Series) -> pl.DataFrame:
    pairs = pl.col("feats").str.split("|").alias("pair")
    parts = pl.col("pair").str.splitn("=", 2).struct.rename_fields(["feature", "value"]).struct.unnest()
    return feats.to_frame().with_columns(pairs).explode("pair").select("feats", parts).drop_nulls()


def _common(uses: pl.DataFrame, size: int) -> pl.DataFrame:
    """The uses of features that over half of the tokens have."""
    return uses.filter(pl.col("count").sum().over("feature") > size / 2)


def _grid_features(uses: pl.DataFrame, size: int) -> list[str]:
    """A feature defines cells if most tokens have it, and it varies in over a third of its lexemes."""
    return (
        _common(uses, size)
        .filter(pl.col("total") >= MIN_TOKENS, ~pl.col("feature").is_in(_NOT_INFLECTION))
        .group_by("feature", "lemma")
        .agg(varies=pl.col("value").n_unique() > 1)
        .group_by("feature")
        .agg(pl.col("varies").mean())
        .filter(pl.col("varies") > VARIES)["feature"]
        .to_list()
    )


def _bundle_features(uses: pl.DataFrame, size: int) -> list[str]:
    """A feature defines cells if one of its values alternates, with another value or with none.

    The grid's rule would lose Person, which only finite verbs have, and Degree, since most adjectives are
    never compared. But nearly every adjective that has a comparative has a positive too.
    """
    values = _value_statistics(uses, pl.col("total"))
    inflecting = values.filter(pl.col("count") >= RARE * size, pl.col("alternates") > VARIES)
    return sorted(set(inflecting["feature"]) - set(_NOT_INFLECTION))


def _value_statistics(uses: pl.DataFrame, out_of: pl.Expr) -> pl.DataFrame:
    """Each value's tokens, and the share of its lexemes in which it falls short of `out_of` tokens."""
    return (
        uses.group_by("feature", "value", "lemma", "total")
        .agg(pl.col("count").sum())
        .with_columns(alternates=pl.when(pl.col("total") >= MIN_TOKENS).then(pl.col("count") < out_of))
        .group_by("feature", "value")
        .agg(pl.col("count").sum(), pl.col("alternates").mean())
    )


def _values(
    uses: pl.DataFrame, size: int, grid: bool, chosen: Selection
) -> tuple[dict[str, list[str]], list[str]]:
    """The values of each cell feature that make cells, and the marginal ones."""
    multiple, rare = pl.col("value").str.contains(",", literal=True), pl.col("count") < RARE * size
    if grid:
        uses = uses.filter(~multiple)
        statistics = _value_statistics(uses, pl.col("count").sum().over("feature", "lemma"))
        restricted = pl.concat_str("feature", "value", separator="=").is_in(_restricted(uses))
        statistics = statistics.with_columns(
            marginal=rare | restricted | (pl.col("alternates") <= VARIES).fill_null(False)
        )
    else:
        statistics = _value_statistics(uses, pl.col("total")).filter(~(multiple & rare))
        statistics = statistics.with_columns(marginal=False)

    values, marginal = {}, []
    for name in sorted({*uses["feature"].unique(), *chosen}):
        rows = statistics.filter(feature=name)
        # Where every value looks marginal, there is too little data to tell.
        kept = chosen.get(name) or rows.filter(marginal=False)["value"].to_list() or rows["value"].to_list()
        values[name] = sorted(set(kept), key=lambda value: cell_order(f"{name}={value}"))
        marginal += [f"{name}={value}" for value in rows["value"].sort() if value not in kept]
    return values, marginal


def _restricted(uses: pl.DataFrame) -> list[str]:
    """Values found with only one value of another feature, as the Russian partitive is with the singular."""
    pairs = uses.select("feats", "feature", "value").unique()
    others = pairs.filter(pl.col("value").n_unique().over("feature") > 1)
    partners = (
        pairs.join(others, on="feats", suffix="_other")
        .filter(pl.col("feature") != pl.col("feature_other"))
        .group_by("feature", "value", "feature_other")
        .agg(pl.col("value_other").n_unique())
    )
    return [f"{name}={value}" for name, value in partners.filter(value_other=1)["feature", "value"].rows()]


def _cell(feats: str, values: dict[str, list[str]], grid: bool) -> tuple[str | None, str | None]:
    """The cell of a token, or else the reason that it has none."""
    pairs = (pair.partition("=") for pair in feats.split("|"))
    own = {name: value for name, _, value in pairs if name in values}
    if grid and len(own) < len(values):
        return None, "incomplete_cell"
    strays = [value for name, value in own.items() if value not in values[name]]
    if strays:
        return None, "ambiguous_cell" if any("," in value for value in strays) else "marginal_cell"
    return join_cell(own), None


def _lexeme_features(uses: pl.DataFrame, size: int) -> pl.DataFrame:
    counts = uses.group_by("lemma", "feature", "value").agg(pl.col("count").sum())
    return (
        counts.sort("count", "value", descending=[True, False])
        .unique(["lemma", "feature"], keep="first")
        .select(
            "lemma",
            "feature",
            "value",
            common=pl.col("feature").is_in(_common(uses, size)["feature"].unique().implode()),
        )
    )
