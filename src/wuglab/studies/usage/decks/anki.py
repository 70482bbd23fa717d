"""A deck as an Anki package. The front is a sentence with a gap, and the back fills it."""

import hashlib
import html
import itertools
import re
import sqlite3
import time
import zipfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import genanki
import polars as pl

from wuglab.data.matching.language import lower_case
from wuglab.studies.usage.decks.cards import GAP, Deck, fronts
from wuglab.studies.usage.decks.report import finding

_FIELDS = ["Key", "Lemma", "Cell", "Form", "Before", "Word", "After", "Construction", "Share"]
_SENTENCE = '<p class="sentence" dir="auto">{{Before}}<b>%s</b>{{After}}</p>'
_PROMPT = '<p><bdi class="lemma">{{Lemma}}</bdi> <span class="note">{{Cell}}</span></p>'
_ANSWER = (
    '<hr id="answer"><p class="form" dir="auto">{{Form}}</p>'
    '{{#Construction}}<p dir="auto">{{Construction}}</p>{{/Construction}}'
    '{{#Share}}<p class="note">{{Share}} of the uses of this word</p>{{/Share}}'
)
_STYLE = """
.card { font: 20px/1.5 system-ui, sans-serif; text-align: center; max-width: 36em; margin: 1em auto }
.lemma { font-style: italic }
.form { font-size: 1.5em; font-weight: bold }
.note { font-size: 0.8em; opacity: 0.7 }
"""


def write_anki(deck: Deck, path: Path) -> None:
    """New cards come in order of frequency. Importing a later deck of the same treebank updates its cards."""
    template = {
        "name": "Produce the form",
        "qfmt": _PROMPT + _SENTENCE % GAP,
        "afmt": _PROMPT + _SENTENCE % "{{Word}}" + _ANSWER,
    }
    # Anki updates a note only if its type has the same number and fields, so those must not change.
    name = "wuglab word form 1"
    model = genanki.Model(_number(name), name, [{"name": field} for field in _FIELDS], [template], _STYLE)
    title = f"wuglab::{deck.name.replace('::', ':')}"
    cards = genanki.Deck(_number(title), title, as_text(finding(deck)))
    notes = deck.cards.hstack(fronts(deck)).with_columns(
        identity=pl.concat_list(
            "deck",
            lower_case(pl.col("lemma"), deck.language),
            "pos",
            lower_case(pl.col("form"), deck.language),
            pl.coalesce("anki_cell", "cell"),
        )
    )
    copies: Counter[str] = Counter()
    for rank, card in enumerate(notes.iter_rows(named=True), 1):
        fields = [
            f"{card['form']} ({': '.join(filter(None, [card['lemma'], card['asked']]))})",
            " ".join(filter(None, [card["prompt"], card["meaning"] and f"“{card['meaning']}”"])),
            *(card[name] for name in ("asked", "form", "before", "word", "after")),
            " + ".join(filter(None, [card["construction"], card["construction"] and card["takes"]])),
            "" if card["share"] is None else f"{card['share']:.0%}",
        ]
        guid = genanki.guid_for(*card["identity"])
        copies[guid] += 1  # A teacher may copy a row, to drill its form in a second sentence.
        guid = guid if copies[guid] == 1 else genanki.guid_for(guid, copies[guid])
        cards.add_note(genanki.Note(model, list(map(as_text, fields)), guid=guid, due=rank))
    _write_package(genanki.Package(cards), path)


def _write_package(package: genanki.Package, path: Path) -> None:
    """genanki would build the database in a temporary file, and leave the cards behind in it."""
    with closing(sqlite3.connect(":memory:")) as database, zipfile.ZipFile(path, "w") as archive:
        now = time.time()
        package.write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        database.commit()
        archive.writestr("collection.anki2", database.serialize())
        archive.writestr("media", "{}")


def as_text(text: str) -> str:
    r"""Escape HTML, and what Anki itself reads in a field: `{{x}}`, `[sound:x]`, `[latex]` and `\(x\)`.

    >>> as_text("<b>{{x}}")
    '&lt;b&gt;&#123;&#123;x&#125;&#125;'
    """
    text = html.escape(re.sub(r"[\x00-\x1f]", " ", text))  # 0x1f separates Anki's fields.
    text = re.sub(r"[{}\[\]]", lambda match: f"&#{ord(match[0])};", text)
    return text.replace("\\", "<span>&#92;</span>")  # MathJax reads the page's text, so break up its marks.


def _number(name: str) -> int:
    return 2**30 + int.from_bytes(hashlib.sha256(name.encode()).digest()[:4]) % 2**30
