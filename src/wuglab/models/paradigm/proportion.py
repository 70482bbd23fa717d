"""Solve a proportion: *Bach* is to *Bäche* as *Sohn* is to what? All words are decomposed."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from wuglab.models.paradigm.words import CONSONANT, MARK, VOWEL, letter_class
from wuglab.models.strings.alignment import longest_stretch

# The ways to solve one. The first three differ in how they find a place inside the word.
WAYS = FROM_END, FROM_START, BY_LETTERS, ECHO, FIRST_WORDS, OTHER_HEAD = range(6)
_PLACES = WAYS[:3]


Edit = tuple[int, str, str]  # A place, the letters there, and what replaces them.


class Solution(NamedTuple):
    form: str
    way: int
    moved: int  # Edits that fitted only at another place.
    forced: int  # Edits that replaced other letters than they name.
    skipped: int  # Edits that fitted nowhere.
    wrong_edge: int  # Edits at an edge of the word that replaced other letters than they name.


@lru_cache(maxsize=1 << 16)
def edits(old: str, new: str) -> tuple[Edit, ...]:
    """What must change, around the longest stretches that the two words share.

    >>> edits("singen", "gesungen")
    ((0, '', 'ge'), (1, 'i', 'u'))
    """
    if old == new:
        return ()
    at_old, at_new, size = longest_stretch(old, new) if old and new else (0, 0, 0)
    if not size:
        return ((0, old, new),)
    skip = at_old + size
    later = [(at + skip, lost, gained) for at, lost, gained in edits(old[skip:], new[at_new + size :])]
    return (*edits(old[:at_old], new[:at_new]), *later) if at_old or at_new else tuple(later)


def solve(old: str, new: str, word: str) -> list[Solution]:
    """What `word` may become if it changes as `old` does to `new`.

    >>> solve("sing", "sang", "swim")[0].form
    'swam'
    >>> [solution.form for solution in solve("stop", "stopped", "grab")]
    ['grabped', 'grabbed']
    """
    changes = edits(old, new)
    if not changes:
        return [Solution(word, FROM_END, 0, 0, 0, 0)]
    kept, found = changes[0][0], list[Solution | None]()
    if kept > 1 and len(word) > len(old) - kept and word.endswith(old[kept:]):
        found.append(Solution(word[: len(word) - len(old) + kept] + new[kept:], FROM_END, 0, 0, 0, 0))
    else:
        inside = any(at and at + len(lost) < len(old) for at, lost, _ in changes)
        found += [_apply(changes, old, word, way) for way in (_PLACES if inside else _PLACES[:1])]
    at, ending, added = changes[-1]
    if at and added and at + len(ending) == len(old) and len(word) > len(ending):
        echo = _echo(old[:at], word[: len(word) - len(ending)], added)
        if echo != added and (solved := _apply((*changes[:-1], (at, ending, echo)), old, word, FROM_END)):
            found.append(solved._replace(way=ECHO))
    if " " in word and word.count(" ") > old.count(
        " "
    ):  # The words beyond the model's may stay as they are: *gave up*.
        head = " ".join(word.split(" ")[: old.count(" ") + 1])
        if solved := _apply(changes, old, head, FROM_END):
            found.append(solved._replace(form=solved.form + word[len(head) :], way=FIRST_WORDS))
    distinct: dict[str, Solution] = {}
    for solution in found:
        if solution and solution.form:
            distinct.setdefault(solution.form, solution)
    return list(distinct.values())


@lru_cache(maxsize=1 << 16)
def head_change(old: str, new: str) -> tuple[str, str]:
    """What stands before the stem in both words: *bád* and *a bháid* have *b* and *a bh*."""
    growth = reach = 0
    for at, lost, gained in edits(old, new):
        early = at == 0 or (not lost and at <= old.rfind(" ") + 2)
        if not early or at + len(lost) == len(old):
            break
        growth, reach = growth + len(gained) - len(lost), at + len(lost)
    return old[:reach], new[: reach + growth]


def with_head_of(other: tuple[str, str], old: str, new: str, word: str) -> Solution | None:
    """Change the end of `word` as `old` does, and its start as the `other` pair does."""
    (lost, gained), own = other, head_change(old, new)
    if other == own or not word.startswith(lost):
        return None
    solved = solve(old[len(own[0]) :], new[len(own[1]) :], word[len(lost) :]) if len(word) > len(lost) else []
    return solved[0]._replace(form=gained + solved[0].form, way=OTHER_HEAD) if solved else None


def _echo(model: str, stem: str, ending: str) -> str:
    """An ending that repeats the model's last consonant or vowel may repeat the stem's instead."""
    if ending[0] == model[-1] and letter_class(ending[0]) == letter_class(stem[-1]) == CONSONANT:
        ending = stem[-1] + ending[1:]
    theirs, mine = _last_vowel(model), _last_vowel(stem)
    if theirs == mine or not (theirs and mine) or theirs[0] not in ending:
        return ending
    return re.sub(f"{theirs}(?![\u0300-\u036f])", mine, ending)


@lru_cache(maxsize=1 << 16)
def _last_vowel(word: str) -> str:
    """With its accents."""
    classes = _classes(word)
    start = classes.rfind(VOWEL)
    return word[start : len(word) - len(classes[start + 1 :].lstrip(MARK))] if start >= 0 else ""


def _apply(changes: tuple[Edit, ...], model: str, word: str, way: int) -> Solution | None:
    moved = forced = skipped = wrong_edge = 0
    form, done = "", 0
    for at, old, new in changes:
        size = len(old)
        if at + size == len(model):
            start = len(word) - size
            wrong_edge += not word.endswith(old)
        elif at == 0:
            start = 0
            if not word.startswith(old):
                if way != FROM_END:
                    skipped += 1
                    continue
                wrong_edge += 1
        else:
            start = _place(model, word, at, way)
            if start < 0 or not word.startswith(old, start):
                near = _nearest(word, old, start if start >= 0 else at, done) if old else -1
                if way == FROM_END and start >= 0 and _classes(word)[start : start + size] == _classes(old):
                    forced += 1
                elif near >= 0:
                    start, moved = near, moved + 1
                else:
                    skipped += 1
                    continue
        if start < done:
            return None
        form, done = form + word[done:start] + new, start + size
    return Solution(form + word[done:], way, moved, forced, skipped, wrong_edge)


def _nearest(word: str, old: str, place: int, first: int) -> int:
    """Where `old` stands nearest to a place. Any accent will do for an accent."""
    if old not in word and _classes(old) == MARK:
        word, old = _classes(word), MARK
    left, right = word.rfind(old, first, place + len(old)), word.find(old, max(place, first))
    return left if right < 0 or (left >= 0 and place - left <= right - place) else right


@lru_cache(maxsize=1 << 16)
def _classes(word: str) -> str:
    return "".join(map(letter_class, word))


@lru_cache(maxsize=1 << 16)
def _runs(text: str) -> list[list[tuple[int, int]]]:
    """For each word of a phrase, where its runs of consonants and of vowels start and stop.

    The first and the last run are consonants, if need be none, so that two words' runs correspond.
    """
    words, start = [], 0
    for word in text.split(" "):
        classes = _classes(word).replace("CM", "CC")
        runs = [] if classes.startswith(CONSONANT) else [(start, start)]
        for _, letters in groupby(classes, CONSONANT.__eq__):
            runs.append((start, start := start + len(list(letters))))
        words.append(runs if len(runs) % 2 else [*runs, (start, start)])
        start += 1
    return words


@lru_cache(maxsize=1 << 16)
def _address(model: str, at: int, from_end: bool) -> tuple[int, int, int, bool]:
    """A place as its word, its run, its distance from an edge of the run, and whether that is the start."""
    words = _runs(model)
    number = next(number for number, runs in enumerate(words) if at <= runs[-1][1])
    runs = words[number]
    word = number - len(words) if from_end else number
    if at == runs[0][0] or at == runs[-1][1]:
        return (word, 0, 0, True) if at == runs[0][0] else (word, -1, 0, False)
    run = next(run for run, (_, stop) in enumerate(runs) if at < stop)
    start, stop = runs[run]
    if from_end:
        return (word, run - len(runs), 0, True) if at == start else (word, run - len(runs), stop - at, False)
    return word, run, at - start, True


def _place(model: str, word: str, at: int, way: int) -> int:
    """The place in `word` that answers to `at` in the model, or -1."""
    if way == BY_LETTERS:
        return at + len(word) - len(model)
    number, run, distance, from_start = _address(model, at, way == FROM_END)
    try:
        start, stop = _runs(word)[number][run]
    except IndexError:
        return -1
    return start + distance if from_start else stop - distance
