"""The one way to open a file that may be compressed, and to hash it."""

import codecs
import hashlib
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

import webencodings
from xopen import xopen

from wuglab.errors import WuglabError

_COMPRESSED = re.compile(r"\.(gz|bz2|xz|zst)$", re.IGNORECASE)
_READS_MARK = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16"}


@contextmanager
def open_bytes(path: Path | str) -> Iterator[BinaryIO]:
    """The bytes of a plain, gzip, bzip2, xz or Zstandard file."""
    with Path(path).open("rb") as packed:
        try:
            with xopen(packed, "rb", threads=0) as stream:
                yield stream
        except Exception as error:
            if not _is_damage(error):
                raise
            raise WuglabError(f"{path} is damaged or cut off ({error}). Fetch or copy it again.") from error


@contextmanager
def open_text(path: Path | str, encoding: str = "utf-8") -> Iterator[TextIO]:
    """The text of a plain or compressed file, without a byte-order mark and with `\\n` line ends."""
    with open_bytes(path) as stream, decoded(stream, str(path), encoding) as text:
        yield text


@contextmanager
def decoded(stream: BinaryIO, name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
    """The text of a stream that is open already. A byte-order mark counts for more than `encoding`."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    try:
        named = webencodings.Encoding("named", codecs.lookup(encoding))
        _, found = webencodings.decode(buffered.peek(4)[:4], named, errors="ignore")
        marked = found is not named and named.codec_info.name != "utf-32"
        text = io.TextIOWrapper(buffered, _READS_MARK[found.name] if marked else encoding)
    except LookupError as error:
        raise WuglabError(f"`--encoding {encoding}` is unknown. Try utf-8, utf-16 or cp1252.") from error
    except UnicodeError as error:
        raise not_text(name, encoding) from error
    try:
        with text:
            yield text
    except UnicodeError as error:
        raise not_text(name, encoding) from error


def not_text(name: str, encoding: str) -> WuglabError:
    return WuglabError(
        f"{name} is not {encoding.upper()} text. Save it as UTF-8, or name its encoding with --encoding "
        "(Windows often writes cp1252 or cp1251)."
    )


def digest(*paths: Path | str) -> str:
    """The SHA-256 of these files' bytes, one after the other."""
    total = hashlib.sha256()
    for path in paths:
        with Path(path).open("rb") as file:
            hashlib.file_digest(file, lambda: total)
    return total.hexdigest()


def suffix(path: Path | str) -> str:
    """`.tsv` for `deu.TSV.gz`."""
    return Path(_COMPRESSED.sub("", Path(path).name)).suffix.lower()


def stem(path: Path | str) -> str:
    """`deu` for `deu.tsv.gz`. An ending that names no format stays: `deu.dev` is not `deu`."""
    name = _COMPRESSED.sub("", Path(path).name)
    return re.sub(r"(?i)(?<=.)(\.package)?\.(tsv|csv|txt|tab|xlsx|xls|ods|jsonl?|conllu)$", "", name)


def _is_damage(error: Exception) -> bool:
    """Each decompressor has an exception of its own, and bzip2's is an `OSError` with no number."""
    if isinstance(error, OSError):
        return error.errno is None
    foreign = type(error).__name__ in ("IsalError", "ZstdError") or type(error).__module__.startswith("zlib")
    return foreign or isinstance(error, EOFError | lzma.LZMAError | zlib.error)
