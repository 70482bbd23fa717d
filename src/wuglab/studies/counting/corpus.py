"""Corpora of any size as a stream of small batches: Wikipedia dumps, treebanks and plain text."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any, Literal

import polars as pl

from wuglab.data.io import files
from wuglab.data.io.limits import LINE_LENGTH, refuse_past
from wuglab.data.matching.language import guess_language
from wuglab.data.treebank.conllu import SENTENCE_STARTS, parse_conllu
from wuglab.data.treebank.files import (
    archive_members,
    is_ignored,
    is_treebank,
    locate,
    refuse_twins,
    with_text,
)
from wuglab.data.treebank.treebank import read_chunks
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.studies.counting.tokens import language_of_spelling
from wuglab.studies.counting.wikipedia import Articles, read_articles

log = Notes(__name__)

BATCH_CHARACTERS = 250_000
_TEXT = (".txt", ".text", ".md", "")
_PAPERS = re.compile(
    r"(readme|licen[cs]e|contributing|copying|changelog)\b|stats\.xml|eval\.log", re.IGNORECASE
)
_HEAD = 100_000
_DUMP = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<mediawiki\b([^>]*)")
_CONLLU = re.compile(r"(?:\s*#.*\n)*\s*1(?:-\d+)?(?:\t[^\t\n]*){9}")
_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|%pdf|\{\\rtf)", re.IGNORECASE)


@dataclass(frozen=True)
class Corpus:
    """One file, and its language if it tells. An archive holds a treebank."""

    path: Path
    kind: Literal["wikipedia", "conllu", "archive", "text"]
    language: str | None


@dataclass(frozen=True)
class Sentences:
    """Part of a treebank: its own tokens, and its text with a sentence on each line."""

    tokens: pl.Series
    text: str


Batch = str | Articles | Sentences


def find_corpora(sources: Iterable[str | PathLike[str]], encoding: str) -> list[Corpus]:
    """The files that these files, folders and UD names stand for, each once."""
    found: dict[Path, Corpus] = {}
    for source in sources:
        for corpus in _corpora(source, encoding):
            found.setdefault(corpus.path.resolve(), corpus)
    return list(found.values())


def _corpora(source: str | PathLike[str], encoding: str) -> list[Corpus]:
    path = Path(source).expanduser()
    if path.is_dir():
        return _in_folder(path, encoding)
    if is_treebank(source):
        treebank = locate(source)
        if treebank.members and path.exists():
            _tell_of_packed_texts(path)
        return [Corpus(treebank.path, "archive" if treebank.members else "conllu", treebank.language)]
    if not path.is_file():
        raise WuglabError(
            f"{source}: no such file or folder. A corpus is a Wikipedia dump, plain text or CoNLL-U."
        )
    return [_recognise(path, encoding)]


def _in_folder(folder: Path, encoding: str) -> list[Corpus]:
    """Every file. But a treebank comes with papers, tools and copies of its text, which are no corpus."""
    inside = sorted(file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    paths = [folder / file for file in inside if not is_ignored(file)]
    parsed = [path for path in paths if files.suffix(path) == ".conllu"]
    if not parsed:
        return [_recognise(path, encoding) for path in paths]
    refuse_twins(folder, (path.relative_to(folder) for path in parsed))
    found, skipped = [], []
    for path in paths:
        if path in parsed:
            language = guess_language(path.name) or guess_language(folder.resolve().name)
            found.append(Corpus(path, "conllu", language))
        elif _PAPERS.match(path.name):
            continue
        elif corpus := _beside_treebank(path, parsed, encoding):
            found.append(corpus)
        else:
            skipped.append(path.name)
    if skipped:
        log.info(
            f"{folder}: left out {len(skipped):,} file(s) that repeat a CoNLL-U file or seem not to be "
            f"running text ({', '.join(skipped[:3])}). To count one, name it as well as the folder."
        )
    return found


def _beside_treebank(path: Path, parsed: list[Path], encoding: str) -> Corpus | None:
    is_text = files.suffix(path) in _TEXT
    try:
        corpus = _recognise(path, encoding)
    except WuglabError:
        if is_text:
            raise
        return None
    if corpus.kind != "text":
        return corpus
    twins = (Corpus(other, "conllu", None) for other in parsed if files.stem(other) == files.stem(path))
    copy = any(_opening(twin, encoding) == _opening(corpus, encoding) for twin in twins)
    return corpus if is_text and not copy else None


def _opening(corpus: Corpus, encoding: str) -> str:
    """The first letters of a text or a treebank."""
    batches = islice(read_batches(corpus, encoding, lambda _: None), 2)
    text = "".join(batch.text if isinstance(batch, Sentences) else str(batch) for batch in batches)
    return re.sub(r"\W", "", unicodedata.normalize("NFC", text[:2000]))[:200]


def _tell_of_packed_texts(archive: Path) -> None:
    names = [member.name for member in archive_members(archive) if not _PAPERS.match(member.name)]
    parsed = {files.stem(name) for name in names if files.suffix(name) == ".conllu"}
    if texts := [name for name in names if files.suffix(name) == ".txt" and files.stem(name) not in parsed]:
        log.warning(
            f"{archive}: only its CoNLL-U files are counted. To count its {len(texts):,} text file(s) too "
            f"({', '.join(texts[:3])}), unpack it and give the folder."
        )


def _recognise(path: Path, encoding: str) -> Corpus:
    """By content, since the parts of a Wikipedia dump end in `.xml-p1p41242.bz2`."""
    with files.open_bytes(path) as packed:
        start = packed.read(1000)
    if dump := _DUMP.match(start):
        language = re.search(r'xml:lang="([a-z]+)', dump[1].decode("ascii", "ignore"))
        return Corpus(path, "wikipedia", guess_language(language[1]) if language else None)
    if start.startswith(b"PK\x03\x04") or start[257:262] == b"ustar":
        raise WuglabError(f"{path} is an archive or an office document. Unpack it, or save it as plain text.")
    with files.open_text(path, encoding) as stream:
        head = stream.read(_HEAD)
    if "\0" in head:
        raise files.not_text(str(path), encoding)
    if _MARKUP.match(head):
        raise WuglabError(
            f"{path} is HTML, XML, PDF or RTF, and not a Wikipedia dump. Save it as plain text."
        )
    return Corpus(path, "conllu" if _CONLLU.match(head) else "text", language_of_spelling(head))


def read_batches(corpus: Corpus, encoding: str, advance: Callable[[float], None]) -> Iterator[Batch]:
    """The whole corpus, bit by bit. `advance` hears how many bytes of the file each bit took."""
    path, name = corpus.path, str(corpus.path)
    if corpus.kind == "archive":
        yield from _sentences(read_chunks(path, encoding))
        advance(path.stat().st_size)
    elif corpus.kind == "wikipedia":
        with files.open_bytes(path) as dump:  # XML names its own encoding.
            yield from _reporting(read_articles(dump, name, BATCH_CHARACTERS), dump, advance)
    else:
        with files.open_text(path, encoding) as text:
            batches = (
                _lines(text, name)
                if corpus.kind == "text"
                else _sentences(with_text(parse_conllu(text, name), name))
            )
            yield from _reporting(batches, text, advance)


def _reporting(
    batches: Iterator[Batch], stream: IO[Any], advance: Callable[[float], None]
) -> Iterator[Batch]:
    done = 0
    for batch in batches:
        position = os.lseek(stream.fileno(), 0, os.SEEK_CUR)  # In the file on disk, compressed or not.
        advance(position - done)
        done = position
        yield batch


def _lines(stream: IO[str], name: str) -> Iterator[str]:
    """Whole lines. A line longer than a batch is cut after a sentence, or failing that after a word."""
    rest = ""
    while len(block := stream.read(BATCH_CHARACTERS)) == BATCH_CHARACTERS:
        text = rest + block
        cut = next((end + 1 for mark in ("\n", ". ", " ", "\t") if (end := text.rfind(mark)) >= 0), 0)
        rest = text[cut:]
        refuse_past(LINE_LENGTH, len(rest), name, "characters without a space", "Is it running text?")
        yield text[:cut]
    yield rest + block


def _sentences(chunks: Iterator[pl.DataFrame]) -> Iterator[Sentences]:
    """Whole sentences: the last one of a chunk waits for the next."""
    rest: list[pl.DataFrame] = []
    for chunk in chunks:
        rows = pl.concat([*rest, chunk.select("id", "last", pl.col("form").cast(pl.String), "space")])
        cut = rows.select(SENTENCE_STARTS.arg_true().last()).item() or 0
        rest = [rows[cut:]]
        yield _as_written(rows[:cut])
    yield from map(_as_written, rest)


def _as_written(rows: pl.DataFrame) -> Sentences:
    """Spanish *dámelo* is one token, as in a lexicon, though a treebank parses it as three words."""
    rows = rows.with_columns(starts=SENTENCE_STARTS)
    last = pl.col("last")
    contracted_until = pl.when(last.is_not_null()).then(last).when("starts").then(0).forward_fill()
    rows = rows.filter(last.is_not_null() | (pl.col("id") > contracted_until.fill_null(0)))
    before, after = pl.when("starts").then(pl.lit("\n")), pl.when("space").then(pl.lit(" "))
    text = rows.select(pl.concat_str(before, "form", after, ignore_nulls=True).str.join()).item()
    return Sentences(rows["form"], text)
