"""Messages for someone who has a form in front of them, and no command line.

>>> plain("There are only 3 lemmas. Use `--folds 3`. Choose another --out.")
'There are only 3 lemmas. Use “Folds: 3”.'
"""

import re
import time
from pathlib import Path

from wuglab.messages import Mention, Message

# The workbench decides where results go, and that the work is done on this computer.
NOT_OFFERED = {"out", "scheduler", "device"}
_LABELS = {
    "analysis": "Paralex analysis",
    "by": "Group by",
    "count": "Number of words",
    "cover": "Share to cover",
    "decimal": "Decimal mark",
    "derived": "Related words",
    "exclude": "Words to leave out",
    "frequency": "Word list",
    "frequency_columns": "Columns of the word list",
    "frequency_encoding": "Encoding of the word list",
    "frequency_of": "Frequencies count",
    "holes": "Gaps to fill",
    "items_encoding": "Encoding of the items",
    "jobs": "Processes",
    "known": "Also known",
    "lemma_cell": "Cell of the lemma",
    "lemma": "Words to compare",
    "lemmas": "Your own words",
    "lexemes": "Number of words",
    "list_encoding": "Encoding of the lists",
    "max_cells": "Most cells",
    "max_words": "Longest sentence",
    "min_count": "Least count",
    "min_frequency": "Least frequency",
    "plain": "No marks",
    "pos": "Part of speech",
    "rivals": "Marks between alternative forms",
    "segments": "Phonemes",
    "tag_case": "Case of tags",
    "tags": "Cell",
    "top": "How many",
    "train": "Lexicon to learn from",
    "train_encoding": "Encoding of that lexicon",
    "where": "Groups",
    "words": "Only these words",
    "xlsx": "Excel workbook",
}
_SENTENCE = re.compile(r"(?<=[.?!]) (?=[A-Z`-])")


def label(option: str) -> str:
    return _LABELS.get(option) or option.replace("_", " ").capitalize()


def plain(text: str, folder: Path | None = None) -> str:
    """Options go by the labels of their fields, and files in `folder` by their own names.

    Advice on an option that has no field is left out. So is advice on columns, which the preview replaces.
    """
    if folder:
        inside = r"[/\\][^/\\]+[/\\](original|(files|edited)[/\\]\d+)[/\\]"
        text = re.sub(re.escape(str(folder)) + inside, "", text)
    first, *others = _SENTENCE.split(text)
    kept = [first]
    for sentence in others:
        named = {option.name for option in Message(sentence).options}
        if "columns" in named:
            break
        if not named & NOT_OFFERED:
            kept.append(sentence)
    return Message(" ".join(kept)).worded(_as_field)


def _as_field(option: Mention) -> str:
    value = "" if option.value is None else ": " + option.value.strip("'\"")
    return f"“{label(option.name)}{value}”"


def moment(seconds: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)).lstrip("0")


def duration(seconds: float) -> str:
    """
    >>> duration(4.2), duration(135)
    ('4 s', '2 min 15 s')
    """
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def percent(probability: float) -> str:
    """A guess is never shown as certain."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"
