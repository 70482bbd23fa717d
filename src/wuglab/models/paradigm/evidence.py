"""All that speaks for each guess, as figures for the network to weigh.

An *example* is another lexeme with both cells of a route. Examples that change alike form a *change*, and a
change applied to the known form is a *vote* for a *guess*.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.paradigm.examples import Examples, heaviest, likeliest_changes, nearest
from wuglab.models.paradigm.network import Inputs
from wuglab.models.paradigm.phonotactics import Phonotactics
from wuglab.models.paradigm.proportion import WAYS, Solution
from wuglab.models.paradigm.sources import BORROWED, PARALLEL, Routes, Sources
from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.models.paradigm.votes import cast_votes, describe_changes
from wuglab.models.paradigm.words import shared
from wuglab.models.strings.arrays import Ints

_EXAMPLES = 140  # For each question, shared among its routes.
_GUESSES = 16


@dataclass(frozen=True)
class Evidence:
    inputs: Inputs[np.ndarray]
    forms: pl.Series  # Of the guesses.
    routes: Routes
    examples: Examples


def gather(table: Table, sources: Sources, phonotactics: Phonotactics, lexeme: Ints, cell: Ints) -> Evidence:
    words = table.words
    known, likeness = sources.nearest(lexeme, cell)
    routes = sources.routes(lexeme, cell, known, likeness)
    count = np.bincount(routes.question, minlength=len(lexeme))
    examples = nearest(table, routes, lexeme, (_EXAMPLES // count[routes.question]).clip(16, 64))
    word = table.word[lexeme[routes.question], routes.source].astype(np.int64)

    rhyme = words.rhyme(word[examples.route], examples.old).astype(np.float32)
    longest = np.zeros(len(word), np.float32)
    np.maximum.at(longest, examples.route, rhyme)
    likenesses = _likenesses(table, routes, examples, lexeme, known, word)
    weight = np.exp((rhyme - longest[examples.route]).clip(min=-5) + likenesses.pop(), dtype=np.float64)
    floor = (count[routes.question].clip(max=8) / 32) ** 2  # With many routes, each need try less.
    change, best = likeliest_changes(table, examples, weight, floor)
    route = examples.route[best]
    of_route = _route_features(table, routes, examples, change, longest)
    # A known form that is irregular itself says more than the regular ones do.
    usual = phonotactics.usualness(words.bag[word], lexeme[routes.question], routes.source)
    oddest = np.zeros(len(lexeme))
    np.minimum.at(oddest, routes.question, usual)
    unlike = np.log(1.02 - routes.likeness)
    closest = np.log(1.02 - likeness.max(axis=1))[routes.question]
    rivalry = [
        usual,
        usual - oddest[routes.question],
        unlike / 2,
        unlike - closest,
        usual * (unlike <= closest),
    ]
    of_route = np.column_stack([of_route, *rivalry])
    # After an article or a particle, only the lemma shows how the stem begins.
    onset = likenesses[-1]
    start = shared(words.start[word[examples.route]], words.start[examples.old]) + 3 * onset
    lender = heaviest(examples.route, start + weight / (1 + weight), len(word))[route]
    alike = examples[lender]
    votes = cast_votes(words, examples[best], alike, word[route])
    of_change = describe_changes(words, examples[best])
    starts = [shared(words.start[word[route]], words.start[old]) for old in (examples.old[best], alike.old)]
    votes = votes.with_columns(question=routes.question[route[votes["change"].to_numpy()]])

    tried = change >= 0
    share = np.bincount(change[tried], weight[tried], len(best)) / np.bincount(examples.route, weight)[route]
    votes, guesses = _guesses(votes, share)
    examples, change, rhyme = examples[tried], change[tried], rhyme[tried]
    cut = of_change[change, 0]
    of_example = [
        np.log1p(rhyme),
        (rhyme - longest[examples.route]).clip(min=-6) / 3,
        (rhyme - cut).clip(-3, 6) / 3,
        rhyme >= cut,
        rhyme > cut,
        *(feature[tried] for feature in likenesses),
        of_change[change, 1],
        of_change[change, 2],
        routes.source[examples.route] == LEMMA,
    ]
    of_change[:, 0] = np.log1p(of_change[:, 0])
    voted, way = votes["change"].to_numpy(), votes["way"].to_numpy()
    of_vote = [
        *(votes[name].to_numpy().clip(max=3) for name in Solution._fields[2:]),
        *(way == other for other in WAYS[1:]),
        *(np.log1p(letters[voted]) for letters in starts),
        *(onset[example[voted]] for example in (best, lender)),
        np.log(np.bincount(change)[voted]) / 2,
        np.log(np.bincount(voted)[voted]),
        *of_change[voted].T,
        *of_route[route[voted]].T,
    ]
    question = guesses["question"].to_numpy()
    own = table.word[lexeme[:, None], known] * (known >= 0)
    of_guess = _guess_features(table, phonotactics, guesses, own[question], lexeme[question], cell[question])
    of_question = [np.log1p((known >= 0).sum(axis=1)), np.log1p(table.teachers.size[cell].clip(max=200)) / 3]
    of_question.append(oddest)
    matrices = _matrix(of_example), _matrix(of_vote), _matrix(of_guess), _matrix(of_question)
    owners = change, route, routes.question, voted, votes["guess"].to_numpy(), question
    inputs = Inputs[np.ndarray](*matrices, *owners)
    return Evidence(inputs, guesses["form"], routes, examples)


def _matrix(features: list[np.ndarray]) -> NDArray[np.float32]:
    return np.array(features, np.float32).T


def _likenesses(
    table: Table, routes: Routes, examples: Examples, lexeme: Ints, known: Ints, word: Ints
) -> list[np.ndarray]:
    """How each example resembles the lexeme that is asked about.

    The last but one is how alike their stems begin, and the last is a rough sum of the others.
    """
    words, size = table.words, len(table.teaches)
    pairs, pair = np.unique(routes.question[examples.route] * size + examples.lexeme, return_inverse=True)
    question, model = np.divmod(pairs, size)
    own = table.word[lexeme[:, None], known] * (known >= 0)
    mine, theirs = own[question], table.word[model[:, None], known[question]]
    both = (mine > 0) & (theirs > 0)
    anchor, every = both.argmax(axis=1), np.arange(len(pairs))
    my_first, their_first = mine[every, anchor], theirs[every, anchor]
    both[every, anchor] = False
    # Two lexemes agree in a cell if it differs from their first cell in the same way.
    difference = words.bag[own][question] - words.bag[theirs]
    base = difference[every, anchor]
    compared = both.sum(axis=1, dtype=np.float32)
    differ = both & (difference != base[:, None])
    agree = compared - differ.sum(axis=1, dtype=np.float32)
    last_two = (words.end & np.uint64(0xFFFF)).astype(np.uint16)
    rhyme = (both & (last_two[mine] == last_two[theirs])).sum(axis=1, dtype=np.float32)
    of_pair = [
        np.log1p(agree),
        np.log1p(compared - agree),
        (agree == compared) & (agree > 0),
        np.log1p(rhyme),
        np.log1p(compared - rhyme),
        np.log1p(shared(words.end[my_first], words.end[their_first]), dtype=np.float32),
        np.log1p(shared(words.vowels[my_first], words.vowels[their_first]), dtype=np.float32),
        model == lexeme[question],
        differ[:, 1],  # The cell that is most like the asked one.
        both[:, 1] & ~differ[:, 1],
    ]
    source, old = word[examples.route], examples.old
    vowels, shape, start = (
        np.log1p(shared(code[source], code[old]), dtype=np.float32)
        for code in (words.vowels, words.shape, words.start)
    )
    features = [feature[pair] for feature in of_pair]
    return [
        *features,
        vowels,
        shape,
        start,
        np.log1p(np.abs(words.length[source] - words.length[old]), dtype=np.float32),
        words.bag[source] - words.bag[old] == base[pair],
        np.log1p(shared(words.start[my_first], words.start[their_first]), dtype=np.float32)[pair],
        features[0] - features[1] + vowels + shape / 2 + start / 2,
    ]


def _route_features(
    table: Table, routes: Routes, examples: Examples, change: Ints, longest: np.ndarray
) -> NDArray[np.float32]:
    size = len(longest)
    count = np.bincount(examples.route, minlength=size)
    tried = change >= 0
    company = np.bincount(change[tried])[change[tried]]
    alike, repeated = (np.bincount(examples.route[tried], part, size) for part in (company - 1, company > 1))
    return _matrix(
        [
            np.log1p(count) / 2,
            (alike + 0.5) / (count * (count - 1) + 1),  # The chance that two examples change alike.
            (repeated + 0.5) / (count + 1),
            np.log1p(longest),
            routes.likeness,
            routes.source == LEMMA,
            routes.kind == PARALLEL,
            routes.kind == BORROWED,
            np.log1p(routes.distance),
            table.rival[routes.source] > 0,
        ]
    )


def _guesses(votes: pl.DataFrame, share: np.ndarray) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The likelier guesses by a rough count, and the votes for them."""
    faults = pl.col("moved") + pl.col("forced") + pl.col("skipped") + 2 * pl.col("wrong_edge")
    rough = votes.with_columns(mass=pl.Series(share[votes["change"].to_numpy()]) * (-faults).exp())
    guesses = rough.group_by("question", "form").agg(pl.col("mass").sum().round(9))
    guesses = guesses.sort("question", -pl.col("mass"), "form")
    guesses = guesses.filter(pl.int_range(pl.len()).over("question") < _GUESSES)
    guesses = guesses.with_columns(guess=pl.int_range(pl.len()))
    return votes.join(guesses, on=["question", "form"], maintain_order="left"), guesses


def _guess_features(
    table: Table, phonotactics: Phonotactics, guesses: pl.DataFrame, own: Ints, lexeme: Ints, cell: Ints
) -> list[np.ndarray]:
    """Each is measured against the mean of the question's guesses, so that the stem does not count."""
    spelt = table.words.alike(guesses["form"])
    features = phonotactics.features(guesses["form"], spelt, cell, table.origin[lexeme])
    stems = shared(spelt.start[:, None], table.words.start[own]) * (own > 0)
    features += [stems.max(axis=1) / 4, stems.sum(axis=1) / (own > 0).sum(axis=1) / 4, spelt.length / 4]
    question, weight = guesses["question"].to_numpy(), guesses["mass"].to_numpy() + 1e-6
    total = np.bincount(question, weight)[question]
    centred = [
        (part - np.bincount(question, part * weight)[question] / total).clip(-4, 4) for part in features
    ]
    usual = phonotactics.usualness(spelt.bag, lexeme, cell)
    repeats = ((spelt.bag[:, None] == table.words.bag[own]) & (own > 0)).any(axis=1)
    return [*centred, repeats, features[0].clip(max=2), features[10], features[11], usual]
