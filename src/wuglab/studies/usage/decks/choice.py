"""The forms worth learning (Janda & Tyers 2018, §5): the few that make up most of a lexeme's use."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexemes import HEADWORD
from wuglab.data.treebank.cells import Paradigm
from wuglab.data.treebank.treebank import Treebank
from wuglab.data.treebank.variation import RARE
from wuglab.errors import WuglabError
from wuglab.studies.usage.dictionary import count_entries


@dataclass(frozen=True)
class Choice:
    core: dict[str, list[str]]  # Each part of speech, and the core features of its cells.
    words: int  # All of the treebank's.
    forms: pl.DataFrame  # The chosen entries of the dictionary, the commonest first.
    entries: pl.DataFrame  # All entries of the chosen lexemes.
    passed_over: list[str]  # The lemmas that are common enough, but were not allowed.
    tokens: int  # The usable tokens of the deck's parts of speech.
    full_lexemes: int  # How many of the commonest lexemes get whole paradigms from as many forms.
    full_covered: int
    curve: pl.DataFrame  # deck ("commonest forms" or "full paradigms"), cards, covered


def choose_forms(
    treebank: Treebank,
    paradigms: Sequence[Paradigm],
    wanted: pl.Expr,
    barred: pl.Expr,
    lexemes: int | None,
    cover: float,
    min_count: int,
) -> Choice:
    """Take the commonest `lexemes`, and of each the commonest forms until they reach `cover` of it."""
    counted = [count_entries(paradigm) for paradigm in paradigms]
    every = pl.concat(map(_full_paradigms, counted, paradigms)).sort(-pl.col("total"), *HEADWORD)
    ranked = every.filter(wanted, ~barred)
    chosen = ranked.filter(pl.col("total") >= min_count)[:lexemes]
    if ranked.is_empty():
        raise WuglabError(f"{treebank.name} has none of the words that may go into the deck.")
    if chosen.is_empty():
        raise WuglabError(
            f"{treebank.name}: no lexeme has {min_count} tokens; the commonest has {ranked['total'][0]}. "
            "Lower --min-count."
        )
    count = pl.col("count")
    entries = pl.concat(counted).join(chosen, on=HEADWORD, how="semi", maintain_order="left")
    cards = entries.filter((count.cum_sum().over(HEADWORD) - count) / pl.col("total") < cover).sort(
        -count, -pl.col("total"), *HEADWORD, "form", "cell"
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
    return Choice(
        {paradigm.pos: paradigm.core for paradigm in paradigms},
        treebank.words.height,
        cards,
        entries,
        every.filter(wanted, barred, pl.col("total") >= chosen["total"][-1])["lemma"].to_list(),
        int(every["total"].sum()),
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
