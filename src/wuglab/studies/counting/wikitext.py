"""The running text of a wiki page.

mwparserfromhell recognises the markup. Only its tokenizer runs, since building its tree takes
four times as long again; this file chooses which parts a reader sees as prose.
"""

import html
import re
from collections.abc import Collection, Iterator
from typing import Any

from mwparserfromhell.parser import CTokenizer  # type: ignore[attr-defined]
from mwparserfromhell.parser import tokens as t

_DEPTH = dict.fromkeys(
    (t.TemplateOpen, t.ArgumentOpen, t.WikilinkOpen, t.ExternalLinkOpen, t.CommentStart, t.TagOpenOpen), 1
) | dict.fromkeys(
    (
        *(t.TemplateClose, t.ArgumentClose, t.WikilinkClose, t.ExternalLinkClose, t.CommentEnd),
        *(t.TagCloseClose, t.TagCloseSelfclose),
    ),
    -1,
)
_NOT_PROSE = re.compile(
    "ref|references|table|gallery|imagemap|timeline|graph|mapframe|maplink|math|chem|ce|score|hiero"
    "|code|pre|source|syntaxhighlight|templatedata|inputbox|categorytree|includeonly"
)
_INLINE = re.compile("a|abbr|b|big|em|font|i|nowiki|s|small|span|strong|u")  # May stand inside a word.
_QUOTES_AND_SWITCHES = re.compile(r"''+|__[^\W_]+(?:_[^\W_]+)*__")  # '''bold''', __NOTOC__
_MEDIA = re.compile(r":.*\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|djvu|wav|mp3|midi?)\s*$", re.I)
_PREFIXED = re.compile(r"[^\s:]+:\S")  # [[fr:Chat]], but not the title [[Alien: Covenant]].


def prose(wikitext: str, hidden_namespaces: Collection[str]) -> str:
    """What is left without templates, tables, footnotes, formulas, pictures and categories.

    `hidden_namespaces` has the wiki's lower-case names for File and Category. A line break
    stands wherever words were taken out, so that no phrase is read across the gap.

    >>> prose("'''Two''' [[goose|geese]]<ref>Ibid.</ref> met [[cat]]s.[[Category:Birds]]", {"category"})
    'Two geese  met cats.'
    """
    tokens = iter(CTokenizer().tokenize(wikitext, 0, True))
    return _QUOTES_AND_SWITCHES.sub("", _read(tokens, hidden_namespaces)[0])


def _read(tokens: Iterator[Any], hidden: Collection[str]) -> tuple[str, type | None]:
    """The text up to the next separator or closing token at this level, and that token's kind."""
    parts = []
    for token in tokens:
        kind = type(token)
        if kind is t.Text:
            parts.append(token["text"])
        elif kind is t.WikilinkOpen:
            parts.append(_link(tokens, hidden))
        elif kind is t.TagOpenOpen:
            parts.append(_tag(tokens, hidden))
        elif kind is t.ExternalLinkOpen:
            labelled = _skip(tokens, t.ExternalLinkSeparator) is t.ExternalLinkSeparator
            parts.append(_read(tokens, hidden)[0] if labelled else "\n")
        elif kind is t.HTMLEntityStart:
            parts.append(_entity(tokens))
        elif _DEPTH.get(kind) == 1:
            _skip(tokens)
            parts.append("" if kind is t.CommentStart else "\n")
        elif kind is not t.HeadingStart and kind is not t.HeadingEnd:
            return "".join(parts), kind
    return "".join(parts), None


def _skip(tokens: Iterator[Any], stop: type | None = None) -> type | None:
    """Pass over tokens until the open element closes, or has a `stop` of its own; say which."""
    depth = 0
    for kind in map(type, tokens):
        depth += _DEPTH.get(kind, 0)
        if depth < 0 or (kind is stop and depth == 0):
            return kind
    return None


def _link(tokens: Iterator[Any], hidden: Collection[str]) -> str:
    target, end = _read(tokens, hidden)
    labelled = end is t.WikilinkSeparator
    text = _read(tokens, hidden)[0] if labelled else target
    namespace, colon, _ = target.partition(":")
    # A dump does not list the aliases of File (German Bild), so the file's ending counts too.
    if colon and (namespace.strip().lower() in hidden or _MEDIA.search(target)):
        return ""
    return "" if not labelled and _PREFIXED.match(target) else text


def _tag(tokens: Iterator[Any], hidden: Collection[str]) -> str:
    name = next(tokens).get("text", "").lower()
    gap = "" if _INLINE.fullmatch(name) else " " if name == "ref" else "\n"
    if _skip(tokens, t.TagCloseOpen) is not t.TagCloseOpen:
        return gap
    text = "" if _NOT_PROSE.fullmatch(name) else _read(tokens, hidden)[0]
    _skip(tokens)
    return gap + text + gap if text else gap


def _entity(tokens: Iterator[Any]) -> str:
    signs = {t.HTMLEntityNumeric: "#", t.HTMLEntityHex: "x"}
    name = ""
    while (kind := type(token := next(tokens))) is not t.HTMLEntityEnd:
        name += signs.get(kind) or token["text"]
    return html.unescape(f"&{name};")
