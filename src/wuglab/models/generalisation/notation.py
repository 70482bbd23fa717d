"""A rule's context as a sketch of the words that it is for: `…[l r]ing`."""

from wuglab.models.analogy.patterns import WORDS, describe
from wuglab.models.generalisation.contexts import Context
from wuglab.models.generalisation.grammar import Derivation
from wuglab.models.generalisation.side import Change
from wuglab.models.generalisation.sounds import EDGE, Sounds


def change_of(way: Derivation, sounds: Sounds) -> str:
    """Such as `…iC⁺ → …uC⁺`."""
    return sounds.outward(describe(way.head.rule, way.tail.rule))


def written_change(way: Derivation, sounds: Sounds) -> str:
    """`change_of`, with phonemes as the user writes them."""
    change = describe(way.head.rule, way.tail.rule)
    if not sounds.inventory.phonemes:
        return change
    return " ".join(map(sounds.name, change.replace(" ", ""))).replace(" ⁺", "⁺")


def context_of(way: Derivation, sounds: Sounds) -> str:
    """The context of the main end's rule, which is the one that the hits and the scope belong to."""
    return _sketch(way.main, sounds, backwards=way.main is way.head)


def _sketch(change: Change, sounds: Sounds, backwards: bool) -> str:
    if change.best is None:
        return ""
    outer = _spelt(change.best.outer, sounds, "…")
    kept: list[str] | None = _spelt(change.best.inner, sounds, "C*")
    ending = []
    for token in change.rule.old:
        if len(token) == 1:
            ending.append(sounds.name(token))
        else:
            ending += kept if kept and kept != ["C*"] and token != WORDS else [token[1:-1]]
            if ending[-1] == "C*" and token == "<C>":
                ending.pop()
            kept = None
    parts = (outer if change.far else outer[::-1]) + ending
    return sounds.inventory.write(parts[::-1] if backwards else parts)


def _spelt(context: Context, sounds: Sounds, rest: str) -> list[str]:
    """From the change outward. `rest` stands for whatever may follow."""
    names = [sounds.name(symbol) for symbol in context.symbols.removesuffix(EDGE)]
    if context.symbols.endswith(EDGE):
        return names
    return [*names, sounds.describe(context.features), rest] if context.features else [*names, rest]
