"""A learner's deck (Janda & Tyers 2018, §5): the few forms that make up most of a lexeme's use."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexemes import HEADWORD
from wuglab.data.treebank.cells import Paradigm
from wuglab.data.treebank.treebank import Treebank
from wuglab.data.treebank.variation import RARE
from wuglab.errors import WuglabError
from wuglab.studies.usage.dictionary import count_entries, illustrate


@dataclass(frozen=True)
class Deck:
    name: str
    pos: list[str]
    words: int  # All of the treebank's.
    cards: pl.DataFrame  # Illustrated entries, the commonest form first.
    lexemes: int
    tokens: int  # The usable tokens of the deck's parts of speech.
    covered: int  # Those that have a card.
    full_lexemes: int  # How many of the commonest lexemes get whole paradigms from as many cards.
    full_covered: int
    curve: pl.DataFrame  # deck ("commonest forms" or "full paradigms"), cards, covered


def build_deck(
    treebank: Treebank, paradigms: Sequence[Paradigm], lexemes: int, cover: float, min_count: int
) -> Deck:
    """Take the commonest `lexemes`, and of each the commonest forms until they reach `cover` of it."""
    counted = [count_entries(paradigm) for paradigm in paradigms]
    ranked = pl.concat(map(_full_paradigms, counted, paradigms)).sort(-pl.col("total"), *HEADWORD)
    chosen = ranked.filter(pl.col("total") >= min_count).head(lexemes)
    if chosen.is_empty():
        raise WuglabError(
            f"{treebank.name}: no lexeme has {min_count} tokens; the commonest has {ranked['total'][0]}. "
            "Lower --min-count."
        )
    count = pl.col("count")
    cards = (
        pl.concat(counted)
        .join(chosen, on=HEADWORD, how="semi", maintain_order="left")
        .filter((count.cum_sum().over(HEADWORD) - count) / pl.col("total") < cover)
        .sort(-count, -pl.col("total"), *HEADWORD, "form", "cell")
    )

    # The rival deck spends as many cards on whole paradigms. What is left over goes to the commonest
    # forms of the next lexeme, which is the best that it could do.
    whole = ranked.filter(pl.col("cards").cum_sum() <= cards.height)
    spare = cards.height - int(whole["cards"].sum())
    rest = (
        pl.concat(counted).join(ranked.slice(whole.height, 1), on=HEADWORD, how="semi")["count"].top_k(spare)
    )
    full = pl.concat(
        [whole.select("cards", count="total"), pl.DataFrame({"cards": spare, "count": rest.sum()})]
    )
    steps = {
        "commonest forms": cards.select(pl.repeat(1, pl.len(), dtype=pl.Int64).alias("cards"), count),
        "full paradigms": full,
    }
    curve = pl.concat(
        step.select(deck=pl.lit(name), cards=pl.col("cards").cum_sum(), covered=count.cum_sum())
        for name, step in steps.items()
    )
    return Deck(
        treebank.name,
        [paradigm.pos for paradigm in paradigms],
        treebank.words.height,
        illustrate(cards, treebank),
        chosen.height,
        int(ranked["total"].sum()),
        int(cards["count"].sum()),
        whole.height,
        int(full["count"].sum()),
        curve,
    )


def _full_paradigms(entries: pl.DataFrame, paradigm: Paradigm) -> pl.DataFrame:
    """Each lexeme's tokens, and the cards that its whole paradigm would take.

    In a grid that is a card a cell. With bundles a card is a form, and the unattested forms are unknown:
    count the attested ones, and one more for each group of syncretic cells that the lexeme lacks.
    """
    lexemes = entries.group_by(HEADWORD).agg(pl.col("total").first(), cards=pl.len().cast(pl.Int64))
    if paradigm.grid:
        return lexemes.with_columns(cards=pl.lit(len(paradigm.labels), pl.Int64))
    groups = syncretic_cells(paradigm)
    group = pl.col("cell").replace_strict(groups, default=None)
    lacking = paradigm.tokens.group_by("lemma").agg(
        lacking=len(set(groups.values())) - group.drop_nulls().n_unique().cast(pl.Int64)
    )
    return lexemes.join(lacking, on="lemma").select(
        *HEADWORD, "total", cards=pl.col("cards") + pl.col("lacking")
    )


def syncretic_cells(paradigm: Paradigm) -> dict[str, str]:
    """Map each cell that is not rare to the commonest cell that has the same form in most lexemes."""
    sizes = paradigm.tokens["cell"].value_counts().sort("count", "cell", descending=[True, False])
    cells = sizes.filter(pl.col("count") >= RARE * paradigm.tokens.height)["cell"]
    forms = (
        paradigm.tokens.filter(pl.col("cell").is_in(cells.implode())).select("lemma", "cell", "form").unique()
    )
    alike = set(
        forms.join(forms, on="lemma")
        .group_by("lemma", "cell", "cell_right")
        .agg(same=(pl.col("form") == pl.col("form_right")).any())
        .group_by("cell", "cell_right")
        .agg(pl.col("same").mean())
        .filter(pl.col("same") > 0.5)["cell", "cell_right"]
        .rows()
    )
    groups: dict[str, str] = {}
    for cell in cells:
        groups[cell] = next((head for head in groups.values() if (cell, head) in alike), cell)
    return groups
