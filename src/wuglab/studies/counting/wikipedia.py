"""The articles of a MediaWiki XML dump, read as a stream."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import ParseError, iterparse

from wuglab.errors import WuglabError

_ARTICLE, _FILE_AND_CATEGORY = "0", {"6", "14"}  # MediaWiki's numbers for these namespaces.


@dataclass(frozen=True)
class Articles:
    """Some articles as wikitext, and the names by which their wiki links to files and categories."""

    wikitexts: list[str]
    hidden_namespaces: frozenset[str]


def read_articles(stream: IO[bytes], name: str, characters: int) -> Iterator[Articles]:
    """The last revision of every article that is no redirect, in batches of about so many characters."""
    hidden = {"file", "image", "category"}  # The English names work on every wiki.
    batch: list[str] = []
    size, text = 0, ""
    events = iterparse(stream, ("start", "end"))
    try:
        _, root = next(events)
        for event, element in events:
            kind = element.tag.rpartition("}")[2] if event == "end" else None
            if kind == "namespace" and element.get("key") in _FILE_AND_CATEGORY:
                hidden.add((element.text or "").lower())
            elif kind == "revision":
                text = element.findtext("{*}text", "")
                element.clear()
            elif kind == "page":
                if element.findtext("{*}ns") == _ARTICLE and element.find("{*}redirect") is None:
                    batch.append(text)
                    size += len(text)
                text = ""
                root.clear()
                if size >= characters:
                    yield Articles(batch, frozenset(hidden))
                    batch, size = [], 0
    except ParseError as error:
        raise WuglabError(f"{name}: the dump is cut short or damaged ({error}). Download it again.") from None
    if batch:
        yield Articles(batch, frozenset(hidden))
