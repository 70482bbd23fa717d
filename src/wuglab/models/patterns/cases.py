"""Each prediction of one form from another, with its pattern and its class (Bonami & Beniamine 2016).

A form's class is the set of patterns that could apply to it.
"""

from dataclasses import dataclass

import numpy as np

from wuglab.models.patterns.alignment import align
from wuglab.models.patterns.contexts import Patterns, generalise
from wuglab.models.patterns.keys import Bools, distinct, mix, run_starts, starts
from wuglab.models.patterns.matching import Automata
from wuglab.models.patterns.paradigms import Couples, Paradigms
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Floats, Ints


@dataclass(frozen=True)
class Cases:
    """A case is a lexeme's form to predict from, with a form to predict. They come question by question.

    A question is an ordered pair of cells. Classes and outcomes are numbered across all the questions.
    """

    question: Ints
    lexeme: Ints
    share: Floats
    """The case's part of its lexeme: 1, unless there are rival forms."""
    given: Ints
    """Equal for the cases of a question that predict from the same form of the same lexeme."""
    kind: Ints
    """The class."""
    outcome: Ints
    """The pattern."""
    covered: Bools
    """Whether the pattern would apply if it had been learned without this lexeme."""
    fallback: Bools
    """Whether the case is got right where the other lexemes of its class do not decide it."""


@dataclass(frozen=True)
class Analysis:
    """Some pairs of cells. `directions` has the cases from the first cell, and those from the second."""

    pairs: Ints
    couples: Couples
    patterns: Patterns
    directions: tuple[Cases, Cases]


def analyse(paradigms: Paradigms, pairs: Ints) -> Analysis:
    """Find the patterns and classes of (pair, 2) pairs of cells, each of which some lexeme has."""
    couples = paradigms.couples(pairs)
    aligned, pattern = align(paradigms.words, couples.forms, couples.pair)
    patterns, covered = generalise(paradigms.words, aligned, pattern, couples.lexeme)
    one, other = (_cases(paradigms, pairs, couples, patterns, pattern, covered, side) for side in (0, 1))
    return Analysis(pairs, couples, patterns, (one, other))


def _cases(
    paradigms: Paradigms,
    pairs: Ints,
    couples: Couples,
    patterns: Patterns,
    pattern: Ints,
    covered: Bools,
    side: int,
) -> Cases:
    endings, cell, source = paradigms.endings, pairs[:, side], couples.forms[side]
    pair_of = np.empty(len(patterns), np.int64)
    pair_of[pattern] = couples.pair
    # Each question has a row for every word of its cell. A set of patterns is the sum of their codes.
    shift = starts(endings.per_cell[cell]) - starts(endings.per_cell)[cell]
    codes, sets = mix(np.arange(len(patterns))), np.zeros(endings.per_cell[cell].sum(), np.uint64)
    automata, shifts = Automata(patterns, side), shift[pair_of]
    for applying, word in automata.matches(endings, cell[pair_of]):
        np.add.at(sets, shifts[applying] + word, codes[applying])
    row = shift[couples.pair] + endings.rank[source]
    too_long = np.flatnonzero(~automata.usable[pattern])
    too_long = too_long[distinct(row[too_long], pattern[too_long])[1]]
    np.add.at(sets, row[too_long], codes[pattern[too_long]])

    # If only the lexeme itself makes its pattern apply, any other pattern that applies is a wrong answer.
    misled = ~covered & (sets[row] != codes[pattern])
    fallback = _like_its_neighbour(paradigms.words, couples, source, row, pattern, -1)
    if patterns.examples.changes[patterns.examples.first].any():  # Prefixes may be the better guide.
        place = couples.pair * len(paradigms.alphabetical) + paradigms.alphabetical[source]
        by_start = _like_its_neighbour(paradigms.words, couples, source, place, pattern, 1)
        better = np.bincount(couples.pair, by_start) > np.bincount(couples.pair, fallback)
        fallback = np.where(better[couples.pair], by_start, fallback)
    fallback &= ~misled
    given = distinct(couples.pair, source)[0] if couples.share.min() < 1 else np.arange(len(source))
    kind, _ = distinct(sets[row])
    return Cases(couples.pair, couples.lexeme, couples.share, given, kind, pattern, covered, fallback)


def _like_its_neighbour(
    words: Words, couples: Couples, source: Ints, row: Ints, pattern: Ints, step: int
) -> Bools:
    """Whether a case has the pattern of the other lexeme whose form is most like its own.

    Forms are read from their end if `step` is -1, and from their beginning if it is 1. `row` sorts them so.
    """
    order = np.sort(row * len(row) + np.arange(len(row))) % len(row)
    pair, source, pattern = couples.pair[order], source[order], pattern[order]
    first = run_starts(pair << 32 | couples.lexeme[order])
    sizes = np.diff(first, append=len(order))
    beside = np.array([first - 1, first + sizes]).repeat(sizes, axis=1)  # (before or after, case)
    exists = np.append(pair, -1)[beside] == pair
    agrees = exists & (np.append(pattern, -1)[beside] == pattern)
    right = agrees[0] | agrees[1]
    torn = np.flatnonzero((agrees[0] != agrees[1]) & exists[0] & exists[1])
    own, edge = source[torn], words.start if step == 1 else words.stop - 1
    before, after = (
        words.agreement(edge[own], edge[near], np.minimum(*words.size[[own, near]]), step)
        for near in source[beside[:, torn]]
    )
    popularity = np.bincount(pattern)[pattern[beside[:, torn]]] - agrees[:, torn]
    first_wins = (before > after) | ((before == after) & (popularity[0] >= popularity[1]))
    right[torn] = first_wins == agrees[0, torn]
    found = np.empty(len(right), bool)
    found[order] = right
    return found
