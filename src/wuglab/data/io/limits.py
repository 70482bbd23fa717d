"""How large an input may be. Each limit lies above anything real, and docs/formats.md lists them."""

from wuglab.errors import WuglabError

WORD_LENGTH = 300  # Symbols in a lemma or a form.
TAGS_LENGTH = 300  # Characters in the tags of one cell.
DISTINCT_TAGS = 5_000
DISTINCT_SYMBOLS = 20_000
LINE_LENGTH = 1_000_000
ENTRY_LENGTH = 50_000_000  # Characters on a line of Wiktextract, which holds a whole dictionary entry.
COLUMNS = 16_384  # As many as a spreadsheet has.
LINES = 60_000_000  # UniMorph's largest lexicon, ces.xz, has about 50 million.
FIELDS = 100_000_000  # After the fourth column. Even an empty one takes 16 bytes.
UNPACKED_SIZE = 5_000_000_000  # Characters of a table's text.
WORKBOOK_SIZE = 1_000_000_000  # Bytes, unpacked.
EMPTY_CELLS = 5_000_000  # In a sheet that is nearly all empty.


def refuse_past(limit: int, found: int, where: str, what: str, cure: str) -> None:
    if found > limit:
        raise WuglabError(f"{where}: more than {limit:,} {what}, which is the limit. {cure}")
