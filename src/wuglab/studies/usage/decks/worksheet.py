"""A deck as sheets of exercises to print, with the key on pages of its own."""

from importlib.resources import files
from typing import Any

import polars as pl
from jinja2 import Environment, StrictUndefined

from wuglab.studies.usage.decks.cards import Deck, fronts

EXERCISES = 10  # On one sheet, which then fits A4 and US Letter.
Card = dict[str, Any]


def worksheet(deck: Deck) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string((files(__package__) / "worksheet.html").read_text("utf-8"))
    cards = deck.cards.hstack(fronts(deck)).with_columns(
        answer=pl.col("form").str.to_lowercase(),
        printed=pl.concat_str("prompt", "before", "after", separator=" ")
        .str.to_lowercase()
        .str.extract_all(r"\w+"),
    )
    return template.render(name=deck.name, sheets=_sheets(cards.to_dicts()))


def _sheets(cards: list[Card]) -> list[list[Card]]:
    """In the deck's order, but two cards that would give each other away go on different sheets."""
    sheets: list[list[Card]] = []
    unfilled: list[list[Card]] = []
    for card in cards:
        free = (own for own in unfilled if not any(_tell_on(card, other) for other in own))
        if (sheet := next(free, None)) is None:
            sheets.append(sheet := [])
            unfilled.append(sheet)
        sheet.append(card)
        unfilled = [own for own in unfilled if len(own) < EXERCISES]
    return sheets


def _tell_on(card: Card, other: Card) -> bool:
    """Whether they share a sentence, or one's answer is printed in the other."""
    return bool(card["example"] and card["example"] == other["example"]) or any(
        one["answer"] in two["printed"] for one, two in ((card, other), (other, card))
    )
