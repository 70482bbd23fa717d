"""A teacher's own lists: the words of a course, their translations, and words to keep out."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from wuglab.data.matching.language import matching_keys
from wuglab.data.options import DEFAULTS
from wuglab.data.tables.table import heading, read_table, tidy
from wuglab.data.treebank.treebank import Treebank
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.options.saving import Place

log = Notes(__name__)

_WORD_HEADINGS = {"lemma", "lexeme", "word", "words", "headword", "vocabulary"}
_GLOSS_HEADINGS = {"gloss", "translation", "meaning", "english", "definition"}
_FUNCTION_WORDS = ["DET", "PRON", "PART", "ADP"]


@dataclass(frozen=True)
class Lookup:
    """Finds the lemmas that a line of a textbook's list stands for. `spellings` has lemma and form."""

    treebank: Treebank
    spellings: pl.DataFrame

    @cached_property
    def _lemmas(self) -> dict[str, list[str]]:
        """A word that is a lemma means that lexeme, even if it is also a form of another."""
        found: dict[str, list[str]] = {}
        for column in ("form", "lemma"):
            keys = self.spellings.select(
                "lemma", key=matching_keys(self.spellings[column], self.treebank.language)
            )
            found |= dict(keys.group_by("key").agg(pl.col("lemma").unique().sort()).rows())
        return found

    @cached_property
    def _small_words(self) -> set[str]:
        words = self.treebank.words.group_by("form").agg(small=pl.col("upos").is_in(_FUNCTION_WORDS).mean())
        return set(
            matching_keys(words.filter(pl.col("small") > 0.5)["form"].cast(pl.String), self.treebank.language)
        )

    def lemmas(self, lines: list[str]) -> list[list[str]]:
        """*das Jahr*, *Jahr (n.)*, *to go* and *делать/сделать* all work. A phrase stands for nothing."""
        keys = matching_keys(pl.Series(lines, dtype=pl.String), self.treebank.language)
        return [self._lemmas.get(key) or self._within(key) for key in keys]

    def _within(self, line: str) -> list[str]:
        found = []
        for place, part in enumerate(re.split(r"[,;/]", re.sub(r"\(.*?\)|^\d+[.)]\s|^[-•*]\s", "", line))):
            words = [word for word in re.findall(r"[^\s']+'?", part) if word not in self._small_words]
            # After the first part come endings and abbreviations too: *rojo/a*, *Jahr, n*.
            if len(words) == 1 and (not place or len(words[0]) > 2):
                found += self._lemmas.get(words[0], [])
        return found


def read_words(path: Place, encoding: str | None) -> list[str]:
    """The entries of a list that has a word on each line, or all its words on one."""
    rows, _ = _rows(path, encoding)
    if len(rows) == 1:
        return list(filter(None, rows[0]))
    column = _headed(rows[0], _WORD_HEADINGS)
    return [row[column or 0] for row in rows[column is not None :] if "".join(row[column or 0 :][:1])]


def course_lemmas(path: Place, encoding: str | None, lookup: Lookup) -> list[str]:
    rows, _ = _rows(path, encoding)
    if len(rows) == 1 or _headed(rows[0], _WORD_HEADINGS) is not None:
        lines = read_words(path, encoding)
    else:
        column = _best_column(rows, lookup)
        lines = [line for line in _column(rows, column) if line]
    found = lookup.lemmas(lines)
    missing = [line for line, lemmas in zip(lines, found, strict=True) if not lemmas]
    if len(missing) == len(lines):
        raise _no_match(path, lookup, "Write one word on each line.")
    if missing:
        some = ", ".join(missing[:10]) + ", …" * (len(missing) > 10)
        log.warning(
            f"{Path(path).name}: {len(missing):,} of {len(lines):,} words get no card, because the treebank "
            f"does not have them in the deck's parts of speech: {some}"
        )
    return sorted({lemma for lemmas in found for lemma in lemmas})


def read_glosses(path: Place, encoding: str | None, lookup: Lookup) -> dict[str, str]:
    """The translation of each lemma. Several lines for one word are joined."""
    rows, separator = _rows(path, encoding)
    word, gloss = _headed(rows[0], _WORD_HEADINGS), _headed(rows[0], _GLOSS_HEADINGS)
    headed = word is not None and gloss is not None
    word = word if word is not None and headed else _best_column(rows, lookup)
    if gloss is None or gloss == word:
        gloss = next((at for at in (word + 1, word - 1) if at >= 0 and any(_column(rows, at))), None)
    if gloss is None:
        raise WuglabError(f"{path} has no translations. Give each word its meaning, in a second column.")
    rows = rows[headed:]
    meanings = _column(rows, gloss)
    if separator == "," and gloss > word and len({len(row) for row in rows}) > 1:  # Typed with no quotes.
        meanings = [", ".join(filter(None, row[gloss:])) for row in rows]
    found: dict[str, dict[str, None]] = {}
    for lemmas, meaning in zip(lookup.lemmas(_column(rows, word)), meanings, strict=True):
        for lemma in lemmas if meaning else ():
            found.setdefault(lemma, {})[meaning] = None
    if not found:
        raise _no_match(path, lookup, "Write a word and its meaning on each line.")
    return {lemma: "; ".join(own) for lemma, own in found.items()}


def _rows(path: Place, encoding: str | None) -> tuple[list[list[str]], str]:
    with DEFAULTS.other_file(encoding, "--list-encoding") as reading:
        table = read_table(Path(path), reading)
    rows = table.rows["fields"].list.eval(tidy(pl.element())).to_list()
    lines = [re.split(r"\s+[-–—]\s+|\s*=\s*|:\s+", table.separator.join(row), maxsplit=1) for row in rows]
    typed = table.separator != "\t" or all(len(row) == 1 for row in rows)
    if typed and 2 * sum(len(line) == 2 and table.separator not in line[0] for line in lines) > len(lines):
        return [
            [part.replace(",", ", ").replace(",  ", ", ") for part in line] for line in lines
        ], "="  # `año = year`
    return rows, table.separator


def _headed(row: list[str], headings: set[str]) -> int | None:
    return next((place for place, text in enumerate(row) if heading(text) in headings), None)


def _column(rows: list[list[str]], place: int) -> list[str]:
    return ["".join(row[place:][:1]) for row in rows]


def _best_column(rows: list[list[str]], lookup: Lookup) -> int:
    """Of the first three columns, the one with most words of the treebank."""
    return max(range(3), key=lambda place: len({*map(tuple, lookup.lemmas(_column(rows, place)))} - {()}))


def _no_match(path: Place, lookup: Lookup, cure: str) -> WuglabError:
    return WuglabError(f"{lookup.treebank.name} has none of the words of {path}. {cure}")
