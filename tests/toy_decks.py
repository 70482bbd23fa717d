"""A small Spanish treebank for decks, and a way to read Anki packages."""

import sqlite3
import zipfile
from contextlib import closing

from toy_treebanks import sentence, word

VERB = "Mood=Ind|Number=Sing|Person=3|Tense={}|VerbForm=Fin".format
WORDS = {
    "año": ("año", "NOUN", "Number=Sing"),
    "años": ("año", "NOUN", "Number=Plur"),
    "vez": ("vez", "NOUN", "Number=Sing"),
    "veces": ("vez", "NOUN", "Number=Plur"),
    "hotel": ("hotel", "NOUN", "Number=Sing"),
    "hoteles": ("hotel", "NOUN", "Number=Plur"),
    "idiota": ("idiota", "NOUN", "Number=Sing"),
    "idiotas": ("idiota", "NOUN", "Number=Plur"),
    "casas": ("casa", "NOUN", "Number=Plur"),
    "es": ("ser", "AUX", VERB("Pres")),
    "era": ("ser", "AUX", VERB("Imp")),
    "tiene": ("tener", "VERB", VERB("Pres")),
    "tenía": ("tener", "VERB", VERB("Imp")),
    **dict.fromkeys(("el", "la", "los", "las", "un", "una"), ("el", "DET", "PronType=Art")),
}
TEXT = 3 * [
    "El año es muy largo .",
    "Ella tiene muchos años .",
    "Era la última vez .",
    "Ella tenía miedo a veces .",
    "El hotel es muy bonito .",
    "Los hoteles no son para todos .",
]


def spanish(*more):
    """The treebank, with these sentences too. It has no syntax."""

    def line(form):
        lemma, upos, feats = WORDS.get(form.lower(), (form.lower(), "ADV", "_"))
        upos = "PUNCT" if form in ".,-" else "PROPN" if form == "Mayor" else upos
        return word(form, lemma, upos, feats)

    return "".join(sentence(*map(line, text.split())) for text in [*TEXT, *more])


def notes(package):
    """Each note's identity and fields, in the order in which Anki will show its card."""
    with closing(sqlite3.connect(":memory:")) as database, zipfile.ZipFile(package) as archive:
        database.deserialize(archive.read("collection.anki2"))
        rows = database.execute("select guid, flds from notes join cards on nid = notes.id order by due")
        return [(guid, fields.split("\x1f")) for guid, fields in rows]
