"""The report of `wuglab deck`."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.report.theme import WIDTH
from wuglab.report.wording import counted
from wuglab.studies.usage.cards import Deck

if TYPE_CHECKING:
    from wuglab.report.page import Page


def finding(deck: Deck) -> str:
    return (
        f"{counted(deck.cards.height, 'card')} for {counted(deck.lexemes, 'lexeme')} cover "
        f"{deck.covered / deck.tokens:.1%} of the treebank's {', '.join(deck.pos)} tokens "
        f"({deck.covered / deck.words:.1%} of all its words). As many cards of full paradigms would "
        f"reach {counted(deck.full_lexemes, 'lexeme')} and cover "
        f"{deck.full_covered / deck.tokens:.1%} ({deck.full_covered / deck.words:.1%})."
    )


def deck_page(deck: Deck) -> "Page":
    import altair as alt

    from wuglab.report.page import Chart, Page, Section, Table
    from wuglab.studies.usage.dictionary_report import entry_columns

    curve = deck.curve.select("deck", "cards", share=pl.col("covered") / deck.tokens)
    # Thinned, as the eye cannot tell more points apart.
    step = (pl.len().over("deck") // 200).clip(1)
    curve = curve.filter((pl.int_range(pl.len(), 0, -1).over("deck") - 1) % step == 0)
    chart = (
        alt.Chart(curve, width=WIDTH - 120, height=300)
        .mark_line()
        .encode(
            x=alt.X("cards:Q", title="cards learned"),
            y=alt.Y("share:Q", title="tokens covered", axis=alt.Axis(format="%")),
            color=alt.Color("deck:N", title=None),
            strokeDash=alt.StrokeDash("deck:N", title=None),
            tooltip=["deck:N", "cards:Q", alt.Tooltip("share:Q", format=".1%")],
        )
    )
    caption = "Both decks are chosen from this treebank and measured on it. Other texts are covered less."
    cards = deck.cards.select("lemma", "pos", *entry_columns(deck.cards))
    return Page(
        f"A deck from {deck.name}",
        finding(deck),
        [
            Section("What the cards cover", Chart("deck-coverage", chart, caption)),
            Section(
                "The cards", "Import deck.apkg into Anki to drill them.", Table(cards, percent=["share"])
            ),
        ],
    )
