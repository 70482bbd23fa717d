"""The list of real words that made-up ones must avoid."""

import re
from dataclasses import replace

import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.matching.frequency import Frequencies, read_frequencies, wordfreq_has
from wuglab.data.matching.language import language_code
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import field, read_table
from wuglab.notes import Notes
from wuglab.studies.judgements.options import NonceOptions

log = Notes(__name__)

_NUMBER = r"(^|\s)\d[\d.,e+-]*$|^\d+\s"
_NO_SOUND = r"[\s/\[\]ˈˌ.]"


def word_list(words: Lexicon, reading: ReadOptions, options: NonceOptions) -> Frequencies | None:
    """In a list without counts, every frequency is 0. A list of phonemes is kept `unspaced`."""
    source, segments = options["frequency"], words.spelling.segments
    language = language_code(options["language"]) if options["language"] else words.language
    if source is None and (segments or not wordfreq_has(language)):
        if options["lemmas"] is None:
            cure = "." if language else ", or name the language with --language."
            cure = " in the same phonemes." if segments else cure
            log.warning(
                "Only the lexicon's own words are avoided, so some items may be real words. "
                "Give --frequency a list of words%s",
                cure,
            )
        return None
    with reading.other_file(options["frequency_encoding"], "--frequency-encoding") as own:
        if source is None or (isinstance(source, str) and source == "wordfreq"):
            return read_frequencies("wordfreq", language)
        table = None if isinstance(source, Frequencies) else read_table(source, replace(own, sheet=None))
        if table and not any(re.search(_NUMBER, text) for row in table.top[-3:] for text in row):
            found = Frequencies.of(table.name, table.rows.select(form=field(0), frequency=0), language)
        else:
            found = read_frequencies(source, language, own, options["frequency_columns"])
    if segments:
        return Frequencies.of(
            found.name, found.table.with_columns(form=unspaced(found.table["key"])), language
        )
    return found


def unspaced(words: pl.Series) -> pl.Series:
    """/ˈspl.ɪŋ/ and `s p l ɪ ŋ` are one word."""
    return words.str.replace_all(_NO_SOUND, "").str.replace_all("ɡ", "g")
