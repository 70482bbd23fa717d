"""The report of `wuglab deck`."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.data.grammar.names import pos_name
from wuglab.notes import for_caller
from wuglab.report.theme import WIDTH
from wuglab.report.wording import counted
from wuglab.studies.usage.decks.cards import GAP, Deck, fronts
from wuglab.studies.usage.decks.choice import Choice

if TYPE_CHECKING:
    from wuglab.report.page import Chart, Page


def finding(deck: Deck) -> str:
    cards, choice = deck.cards, deck.choice
    size = f"{counted(cards.height, 'card')} for {counted(cards.n_unique(['lemma', 'pos']), 'word')}"
    if choice is None:
        return f"{size}."
    kinds = " and ".join(", ".join(map(pos_name, choice.core)).rsplit(", ", 1))
    covered, chosen = (int(own["count"].sum()) / choice.tokens for own in (cards, choice.forms))
    return (
        f"{size} cover {covered:.1%} of the treebank's {kinds} tokens. They come from the "
        f"{counted(choice.forms.height, 'form')} most worth learning, which cover {chosen:.1%}. As many "
        f"forms in full paradigms would reach {counted(choice.full_lexemes, 'word')} and cover "
        f"{choice.full_covered / choice.tokens:.1%}."
    )


def without_card(deck: Deck) -> list[str]:
    """Why some of the chosen forms have no card."""
    reasons = {
        "needs_gloss": "the answer would be the word on the front. With --glosses, the front shows "
        "a translation instead.",
        "no_sentence": "no sentence is short, easy and clean enough. A larger treebank has more, and "
        "--max-words allows longer ones.",
    }
    counts = deck.without_card or {}
    return [
        f"No card for {counted(counts[key], 'form')}: {why}"
        for key, why in reasons.items()
        if counts.get(key)
    ]


def deck_page(deck: Deck) -> "Page":
    from wuglab.report.page import Page, Section, Table

    construction = pl.concat_str("construction", (" + " + pl.col("takes")).fill_null(""))
    cards = deck.cards.hstack(fronts(deck)).select(
        "lemma",
        "pos",
        "label",
        "form",
        pl.concat_str("before", pl.lit(GAP), "after").alias("sentence"),
        *([construction] if deck.cards["construction"].count() else []),
        *(["gloss"] if deck.cards["gloss"].count() else []),
        "share",
    )
    notes = {
        "form": "The answer, which fills the gap.",
        "construction": "The words that typically stand around the form.",
        "share": "How much of the word's use this form makes up.",
    }
    table = Table(
        cards, {"label": "cell"}, ["share"], notes=notes, filters=["pos", "label"], holds="this deck"
    )
    use = (
        "Import deck.apkg into Anki, or print worksheet.html. Read the sentences first: no filter knows what "
        "suits your class. To change or remove cards, edit cards.tsv and give it to wuglab deck."
    )
    sections = [Section("The cards", use, table, *map(for_caller, without_card(deck)))]
    if deck.choice:
        sections.append(Section("What the forms cover", _coverage(deck.choice)))
    return Page(f"A deck from {deck.name}", finding(deck), sections, subject=deck.name)


def _coverage(choice: Choice) -> "Chart":
    import altair as alt

    from wuglab.report.page import Chart

    curve = choice.curve.select("deck", "cards", share=pl.col("covered") / choice.tokens)
    # Thinned, as the eye cannot tell more points apart.
    step = (pl.len().over("deck") // 200).clip(1)
    curve = curve.filter((pl.int_range(pl.len(), 0, -1).over("deck") - 1) % step == 0)
    chart = (
        alt.Chart(curve, width=WIDTH - 120, height=300)
        .mark_line()
        .encode(
            x=alt.X("cards:Q", title="forms learned"),
            y=alt.Y("share:Q", title="tokens covered", axis=alt.Axis(format="%")),
            color=alt.Color("deck:N", title=None),
            strokeDash=alt.StrokeDash("deck:N", title=None),
            tooltip=["deck:N", "cards:Q", alt.Tooltip("share:Q", format=".1%")],
        )
    )
    caption = (
        "Both sets of forms are chosen from this treebank and measured on it. Other texts are covered less."
    )
    return Chart("deck-coverage", chart, caption)
