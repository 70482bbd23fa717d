"""Text files as rows of fields: which mark separates the fields, and what the quotes mean."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from wuglab.data.io import files, limits
from wuglab.data.tables.frames import SCHEMA
from wuglab.errors import WuglabError

PART_SIZE = 1 << 26  # The characters that are split into fields at one time.
_BLOCK = 1 << 22
_QUOTED = r'"(?:[^"]|"")*"'
_OPENS = r'(^|\t)"([^"\t]|"")+$'
_GOES_ON = r'([^"\t]|"")*($|"(\t|$))'
_LINES_OF_A_ROW = 50
_TEXT = pl.col("text")
_SMALLER = "Use a part of the file."


def read_lines(path: Path, encoding: str, blank: bool) -> Iterator[pl.DataFrame]:
    """The `line` and `text` of a file, in parts, so that a large one is never held whole."""
    size = count = held = 0
    blocks = [pl.DataFrame(schema={"line": pl.UInt32, "text": pl.String})]
    with files.open_text(path, encoding) as stream:
        while block := stream.read(_BLOCK) + stream.readline(limits.LINE_LENGTH + 1):
            if "\0" in block:
                raise files.not_text(str(path), encoding)
            if held >= PART_SIZE:
                yield pl.concat(blocks, rechunk=True)
                blocks, held = blocks[:1], 0
            block = unicodedata.normalize("NFC", block)  # Unlike Polars, this skips text that is NFC already.
            texts = pl.Series("text", [block.removesuffix("\n")]).str.split("\n").explode()
            lengths = texts.str.len_chars()
            longest = lengths.arg_max() or 0
            where = f"{path}, line {count + longest + 1}"
            limits.refuse_past(limits.LINE_LENGTH, lengths[longest], where, "characters", "Is it a table?")
            lines = texts.to_frame().with_row_index("line", count + 1)
            size, count, held = size + len(block), count + len(texts), held + int(lengths.sum())
            limits.refuse_past(limits.UNPACKED_SIZE, size, str(path), "characters", _SMALLER)
            limits.refuse_past(limits.LINES, count, str(path), "lines", _SMALLER)
            blocks.append(lines if blank else lines.filter(lengths > 0))
    yield pl.concat(blocks, rechunk=True)


def find_separator(lines: pl.Series, spaces: bool) -> str:
    """Each line votes for a tab if it has one, or else for its first separator outside quotes.

    The line of a header counts as much as all the others, since no data can mislead there.
    """
    votes: Counter[str] = Counter()
    top = lines.filter(lines.str.contains(r"\S") & ~lines.str.starts_with("# ")).head(200)
    for line in top:
        bare = re.sub(_QUOTED, "x", line[:1000]).strip(" ")
        bare = re.sub(r"^[A-Z\d.]*[A-Z](;[A-Z\d.]+)+,(?=\D)", "x,", bare)  # V;PST,went
        first = re.search(r"[,;|]", bare)
        if "\t" in line.strip():
            votes["\t"] += 1
        elif spaces and (re.fullmatch(r"[^,;|]*[^,;| ] +[\d.,]+", bare) or not first):
            votes[" "] += 1
        elif first:
            names = {name.strip('" ').casefold() for name in line[:1000].split(first.group())}
            votes[first.group()] += len(top) if names & {"lemma", "lexeme", "frequency"} else 1
    best = max("\t,;| ", key=lambda separator: votes[separator])
    if best == ";" and len(top) > 1:  # The lines may begin with tags, under a header that has commas only.
        commas = top.str.replace_all(_QUOTED, "x").str.count_matches(",")
        even = top.filter((commas == commas.mode().max()) & (commas > 1))
        best = "," if len(even) >= 0.8 * len(top) and not even.str.contains(";").all() else best
    return "\t" if 4 * votes[best] < len(top) or 2 * votes["\t"] > len(top) else best


def quotes_its_words(lines: pl.Series, separator: str) -> bool:
    """Whether a bare NA can be told from the word. R quotes every word, and writes NA for a missing one."""
    return bool(lines.str.contains(_whole_field('"NA"', separator)).any()) or (
        len(lines) > 1 and lines.head(200).str.contains(f"^({_QUOTED}|NA|[0-9.e+-]*)([{separator}]|$)").all()
        and lines.head(200).str.contains('"', literal=True).sum() > 0.9 * min(len(lines), 200)
    )  # fmt: skip


def without_bare_na(lines: pl.DataFrame, separator: str) -> pl.DataFrame:
    pattern = _whole_field("NA", separator)  # Twice, since neighbours share a separator.
    return lines.with_columns(_TEXT.str.replace_all(pattern, "$1$2").str.replace_all(pattern, "$1$2"))


def _whole_field(text: str, separator: str) -> str:
    return f"(^|[{separator}]){text}([{separator}]|$)"


def split(lines: pl.DataFrame, separator: str, name: str) -> pl.DataFrame:
    """The `line` and the `fields` of each row."""
    has_quotes = lines["text"].str.contains('"', literal=True)
    if separator not in "\t " and has_quotes.any():
        return _csv_rows(lines, separator, name)
    if separator == "\t" and has_quotes.any():
        lines = _with_broken_fields_joined(lines)
        has_quotes = lines["text"].str.contains('"', literal=True)
    fields = _TEXT.str.extract_all(r"[^ ]+") if separator == " " else _TEXT.str.split(separator)
    rows = lines.select("line", fields=fields, has_quotes=has_quotes)
    if separator == " ":
        rows = rows.filter(~lines["text"].str.contains(r"^#+ \D"))
    if _writer_quoted(rows.filter("has_quotes"), rows):
        inner = pl.element().str.replace(r'(?s)^\s*"(.*)"\s*$', "$1").str.replace_all('""', '"', literal=True)
        rows = rows.with_columns(pl.col("fields").list.eval(inner))
    return rows.drop("has_quotes")


def _with_broken_fields_joined(lines: pl.DataFrame) -> pl.DataFrame:
    """A spreadsheet quotes a cell that has a line break in it, so that row runs over several lines."""
    texts, joined = lines["text"], {}
    gone: list[int] = []
    for start in texts.str.contains(_OPENS).arg_true():
        if gone and start <= gone[-1]:
            continue
        text = texts[start]
        for end in range(start + 1, min(start + _LINES_OF_A_ROW, len(texts))):
            if not re.match(_GOES_ON, texts[end]):
                break
            text += "\n" + texts[end]
            if not re.search(_OPENS, text):
                joined[start] = text
                gone += range(start + 1, end + 1)
                break
    if not joined:
        return lines
    lines = lines.with_columns(texts.clone().scatter(list(joined), list(joined.values())))
    return lines.filter(~pl.int_range(pl.len()).is_in(gone))


def _writer_quoted(with_quotes: pl.DataFrame, rows: pl.DataFrame) -> bool:
    """Whether the quotes of a TSV file come from R, pandas or a spreadsheet, rather than from its words.

    UniMorph never quotes, so its `"hello"` keeps the marks. A program quotes whole fields only, and
    either for a reason or on every line.
    """
    fields = with_quotes["fields"].explode().drop_nulls().str.strip_chars()
    quoted = fields.filter(fields.str.contains('"', literal=True))
    if quoted.is_empty() or not quoted.str.contains(f"^{_QUOTED}$").all():
        return False
    filled = int((rows["fields"].list.join("") != "").sum())
    return quoted.str.contains(r'(?s)^".*[",;\n].*"$').any() or len(with_quotes) > max(1, 0.9 * filled)


def _csv_rows(lines: pl.DataFrame, separator: str, name: str) -> pl.DataFrame:
    # Polars cannot read ragged rows, or say on which line a row starts.
    padded = re.compile(f'(?<=[^"{separator}]")[ ]+(?=[{separator}]|$)')
    texts = (padded.sub("", line) + "\n" if '" ' in line else line + "\n" for line in lines["text"])
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    starts, joined = [0], []
    try:
        for row in reader:
            joined.append("\0".join(row))
            starts.append(reader.line_num)
    except csv.Error as error:
        raise WuglabError(
            f'{name}, line {lines["line"][starts[-1]]}: a field opens with " and does not close with one. '
            'In CSV, the word "a is written """a". Correct the line, or use tabs, which need no quotes.'
        ) from error
    fields = pl.Series(joined, dtype=pl.String).str.split("\0")
    return pl.DataFrame({"line": lines["line"].gather(starts[:-1]), "fields": fields}, SCHEMA)
