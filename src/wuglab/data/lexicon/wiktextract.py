"""Wiktionary as Wiktextract publishes it at kaikki.org: one JSON object on each line, one for each word.

The files run to gigabytes and may hold every language, so they are read a line at a time.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from wuglab.data.io import files, limits
from wuglab.data.matching.language import guess_language
from wuglab.data.options import ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tags import standard_pos
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

# Items of `forms` that describe the table or the word, or that are other words.
_NO_FORM = {
    "table-tags", "inflection-template", "class", "canonical", "romanization", "transliteration", "auxiliary",
    "classifier", "counter", "abbreviation", "multiword-construction", "misspelling", "root", "stem",
    "accent-paradigm", "conjugation-type", "mutation", "phonetic",
}  # fmt: skip
# The line of the headword also lists related words, such as a noun's diminutive or a verb's perfective.
_RELATED = {
    "alternative", "diminutive", "augmentative", "pejorative", "perfective", "imperfective", "relational",
    "adjective", "adverb", "noun", "abstract-noun", "demonym", "Cyrillic", "Latin", "Roman", "Arabic",
    "hanja", "Urdu", "Hindi", "Jawi", "Baybayin", "hiragana", "katakana", "kanji",
}  # fmt: skip
_GENDERS = {"masculine", "feminine", "neuter"}
# These say who uses a form, not which cell it fills. So do names with a capital, such as UK.
_MARKED = {
    "archaic",
    "obsolete",
    "dated",
    "rare",
    "uncommon",
    "nonstandard",
    "dialectal",
    "proscribed",
    "poetic",
}
_ASIDES = {
    "also",
    "alternative",
    "usually",
    "often",
    "sometimes",
    "common",
    "standard",
    "irregular",
    "regular",
}
_SCHEMA = {"line": pl.UInt32, "in_table": pl.Boolean, "marked": pl.Boolean} | dict.fromkeys(
    ["lemma", "pos", "tags", "form"], pl.String
)
_BATCH = 200_000
_LANGUAGE = re.compile(r'"lang(?:_code)?": ?"([^"]*)"')


def is_wiktextract(path: Path, encoding: str) -> bool:
    """A Paralex descriptor is JSON too, but it lists `resources`."""
    if files.suffix(path) in (".jsonl", ".ndjson"):
        return True
    if files.suffix(path) not in (".json", ".txt", ""):
        return False
    with files.open_text(path, encoding) as text:
        start = text.read(limits.LINE_LENGTH).lstrip().partition("\n")[0]
    return (
        start.startswith('{"') and '"resources"' not in start and bool(re.search('"(word|redirect)":', start))
    )


def read_wiktextract(path: Path, options: ReadOptions, findings: Findings) -> tuple[pl.DataFrame, str | None]:
    """Rows of `line`, `lexeme`, `lemma`, `pos`, `tags` and `form`, and their language's ISO 639-3 code."""
    batch: list[tuple[Any, ...]] = []
    frames, language, size = [], None, 0
    for line, entry in _entries(path, options):
        language = entry.get("lang_code")
        try:
            batch += _rows(line, entry)
        except (TypeError, AttributeError, KeyError) as error:
            raise WuglabError(
                f"{path}, line {line}: this is not an entry as Wiktextract writes it."
            ) from error
        if len(batch) > _BATCH:
            frames.append(pl.DataFrame(batch, _SCHEMA, orient="row"))
            batch, size = [], size + len(batch)
            limits.refuse_past(limits.LINES, size, str(path), "forms", "Use a part of the file.")
    rows = pl.concat([*frames, pl.DataFrame(batch, _SCHEMA, orient="row")])
    if rows.is_empty():
        raise WuglabError(f"{path} has no inflected forms. Wiktextract lists them under each word's `forms`.")
    rows = rows.with_columns(pl.col("lemma", "form").str.strip_chars().str.normalize("NFC"))
    plain = (~pl.col("marked")).any().over("line", "tags")
    rows = _from_usual_place(rows)
    what = "with an archaic, rare or nonstandard form beside a plain one"
    rows = findings.drop(rows, pl.col("marked") & plain, "marked_variants", what, fault=False)
    return _with_lexemes(rows).drop("in_table", "marked"), guess_language(language or "")


def _entries(path: Path, options: ReadOptions) -> Iterator[tuple[int, dict[str, Any]]]:
    """The entries that have forms, in the one language that is wanted."""
    wanted, seen = options.wiktionary_language, Counter[tuple[str, str]]()
    is_wanted: dict[str, bool] = {}

    def fits(name: str) -> bool:
        if name not in is_wanted:
            same_code = len(name) < 4 and guess_language(name) == (guess_language(wanted) or wanted)
            is_wanted[name] = same_code or name.casefold() == wanted.casefold()
        return is_wanted[name]

    with files.open_text(path, options.encoding) as stream:
        for line, text in enumerate(iter(lambda: stream.readline(limits.ENTRY_LENGTH + 1), ""), 1):
            where = f"{path}, line {line}"
            limits.refuse_past(limits.ENTRY_LENGTH, len(text), where, "characters", "Is it from Wiktextract?")
            # Most lines of a full dump can be passed over unparsed.
            whole = text.rstrip().endswith("}")
            if not text.strip() or (whole and '"forms"' not in text):
                continue
            if whole and wanted and line > 1000 and not any(map(fits, _LANGUAGE.findall(text))):
                continue
            entry = _parsed(text, where)
            language = str(entry.get("lang", "")), str(entry.get("lang_code", ""))
            seen[language] += 1
            if not wanted and len(seen) > 1:
                raise _choose(f"{path} holds several languages", seen)
            if not wanted or any(map(fits, language)):
                yield line, entry
    if wanted and seen and not any(fits(name) for language in seen for name in language):
        raise _choose(f"{path} has no words in the language {wanted}", seen)


def _parsed(text: str, where: str) -> dict[str, Any]:
    try:
        entry = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        entry = None
    if not isinstance(entry, dict):
        raise WuglabError(
            f"{where}: this is not a whole JSON object. Wiktextract writes one on each line. "
            "If the download was cut off, fetch the file again."
        )
    return entry


def _choose(problem: str, seen: Counter[tuple[str, str]]) -> WuglabError:
    languages = [language for language, _ in seen.most_common(5)]
    return WuglabError(
        f"{problem}. It has {', '.join(f'{name} ({code})' for name, code in languages)} among others. "
        f"Choose one by its name or its code, as in `--wiktionary-language {languages[0][1]}`."
    )


def _rows(line: int, entry: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    senses = entry.get("senses") or []
    if senses and all("form_of" in sense or "form-of" in sense.get("tags", ()) for sense in senses):
        return  # The page of an inflected form, such as *went*.
    forms, pos = entry.get("forms") or [], standard_pos(entry.get("pos", ""))
    lemma = _lemma(entry["word"], forms)
    for item in forms:
        tags, in_table = {*item.get("tags", ()), *item.get("raw_tags", ())}, "source" in item
        if tags & _NO_FORM or item.get("source") == "mutation" or any(t.startswith("error-") for t in tags):
            continue
        regions = {tag for tag in item.get("tags", ()) if tag[:1].isupper()}
        cell = tags - _MARKED - _ASIDES - regions
        is_related = tags & _RELATED - _ASIDES or (pos == "N" and cell & _GENDERS)
        if cell and (in_table or not is_related):
            spelt = ";".join(sorted(re.sub(r"[;()\s]+", " ", tag).strip() for tag in cell))
            yield line, in_table, bool(tags & _MARKED), lemma, pos, spelt, item.get("form", "").strip()


def _lemma(word: str, forms: list[dict[str, Any]]) -> str:
    """Page titles lack the stress and length marks that tables have. The canonical form has them too."""
    canonical = (item.get("form", "") for item in forms if "canonical" in item.get("tags", ()))
    return next((form for form in canonical if _letters(form) == _letters(word)), word.strip())


def _letters(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def _from_usual_place(rows: pl.DataFrame) -> pl.DataFrame:
    """Forms stand in a table, in the line of the headword, or in both under different tags.

    Each part of speech is read from where most of its words have them, so that its words share their cells.
    A word that has nothing there gives those of its other forms that fill the same cells.
    """
    words = rows.group_by("line", "pos").agg(pl.col("in_table").any())
    usual = words.group_by("pos").agg(usual=pl.col("in_table").mean() >= 0.25)
    rows = rows.join(usual, on="pos", maintain_order="left").with_columns(
        usual=pl.col("in_table") == pl.col("usual")
    )
    fills_in = ~pl.col("usual").any().over("line") & pl.col("usual").any().over("pos", "tags")
    return rows.filter(pl.col("usual") | fills_in).drop("usual")


def _with_lexemes(rows: pl.DataFrame) -> pl.DataFrame:
    """A word has an entry for each etymology. Those that inflect alike are one lexeme."""
    paradigm = pl.struct("tags", "form").hash().unique().sum()
    entries = rows.group_by("line", "lemma", "pos").agg(paradigm=paradigm).sort("line")
    entries = entries.unique(["lemma", "pos", "paradigm"], keep="first", maintain_order=True)
    number = pl.col("line").cum_count().over("lemma", "pos")
    lexeme = pl.when(number > 1).then(pl.format("{}_{}", "lemma", number)).otherwise("lemma")
    return rows.join(entries.select("line", lexeme=lexeme), on="line", maintain_order="left")
