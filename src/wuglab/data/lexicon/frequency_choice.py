"""Finds the frequencies that belong to a lexicon."""

import re
from collections.abc import Sequence
from pathlib import Path

from wuglab.data.io import files
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.matching.frequency import Frequencies, morphemes_only, read_frequencies, wordfreq_has
from wuglab.data.matching.language import MORPHEME_LISTS, guess_language
from wuglab.data.matching.naming import is_plain_name
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import TableSource
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

WORDFREQ = "wordfreq"
FrequencySource = TableSource | Frequencies


def frequencies_for(
    lexicon: Lexicon,
    source: FrequencySource | None,
    options: ReadOptions,
    columns: str | None = None,
    encoding: str | None = None,
) -> Frequencies | None:
    """Read `source`. Without one, take the lexicon's own frequencies, or else wordfreq's if it has any.

    `columns` and `encoding` are the word list's. It never takes the lexicon's encoding from `options`.
    """
    if source is None:
        if not lexicon.frequencies and lexicon.language in MORPHEME_LISTS:
            log.info(morphemes_only(lexicon.language))
        if lexicon.frequencies or lexicon.spelling.segments or not wordfreq_has(lexicon.language):
            return lexicon.frequencies
        source = WORDFREQ
    with options.other_file(encoding, "--frequency-encoding") as reading:
        found = read_frequencies(source, lexicon.language, reading, columns)
    if not lexicon.spelling.segments or found.exact:
        return found
    # Look phonemes up as the user writes them: /r a t/ must not get the count of the spelling "rat".
    forms = lexicon.rows.select("form").unique()
    counts = found.lookup(lexicon.spelling.decode(forms, ["form"])["form"])
    return Frequencies.of(found.name, forms.with_columns(counts["frequency"]), None, exact=True)


def check_places(places: Sequence[str | Path]) -> None:
    for place in places:
        if place != WORDFREQ and not Path(place).expanduser().exists():
            raise WuglabError(
                f"`--frequency {place}`: there is no such folder or file. Give a folder of word lists "
                f"(`wuglab count` makes one from a corpus), or {WORDFREQ}."
            )


def first_match(lexicon: Lexicon, places: Sequence[str | Path]) -> str | Path | None:
    """The first list for this lexicon among folders, files and `wordfreq`.

    In a folder, a file named like the lexicon comes before one that is named after its language. So
    `deu.tsv` gets `de_50k.txt`, even if its words are too unusual for wordfreq to know them for German.
    """
    language = lexicon.language or (guess_language(lexicon.name) if is_plain_name(lexicon.name) else None)
    for place in places:
        if place == WORDFREQ:
            if wordfreq_has(lexicon.language):
                return WORDFREQ
            continue
        path = Path(place).expanduser()
        lists = sorted(file for file in path.iterdir() if file.is_file()) if path.is_dir() else [path]
        matches = [file for file in lists if files.stem(file) == lexicon.name] or [
            file for file in lists if language and _language_of(file) == language
        ]
        if len(matches) > 1:
            names = ", ".join(file.name for file in matches)
            raise WuglabError(f"{path} has several lists for it: {names}. Give --frequency the one to use.")
        if matches:
            return matches[0]
    return None


def _language_of(word_list: Path) -> str | None:
    """Word lists are published as `deu.txt`, `de_50k.txt`, `german.tsv` and `dewiki-frequency.tsv`."""
    return guess_language(re.split(r"[^a-z]|wiki", word_list.name.lower())[0])
