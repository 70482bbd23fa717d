"""A folder with a small stand-in for each file, UniMorph code and treebank that the examples name."""

import bz2
import csv
import shutil

import polars as pl
import pytest
import toy_treebanks
from manual_pages import ROOT

import wuglab
from wuglab.results.writers import write_xlsx

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="de">
<page><title>Verben</title><ns>0</ns><revision><text>{}</text></revision></page></mediawiki>"""


def russian_treebank():
    """The toy nouns, with the groups and the lemmas that the examples ask for."""
    usual = [9, 8, 1, 2, 1, 0]
    things = {
        "страх": ("Masc", usual),
        "окно": ("Neut", usual),
        "вода": ("Fem", usual),
        "ночь": ("Fem", usual),
    }
    nouns = {"Inan": toy_treebanks.NOUNS | things, "Anim": {"солдат": ("Masc", usual[::-1])}}
    return "".join(
        toy_treebanks.declined(some).replace("Case=", f"Animacy={animacy}|Case=")
        for animacy, some in nouns.items()
    )


@pytest.fixture(scope="session")
def stand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    shutil.copy(ROOT / "docs" / "german-verbs.csv", folder)
    shutil.copy(ROOT / "docs" / "turkish-nouns.csv", folder)
    with (folder / "german-verbs.csv").open(encoding="utf-8", newline="") as file:
        table = list(csv.reader(file))
    header, *few = table[:41]
    rows = [(row[0], form, tags) for row in few for tags, form in zip(header[2:], row[2:], strict=True)]
    lexicon = "".join("\t".join(row) + "\n" for row in rows)
    words = "".join(f"{form} {1000 // len(form)}\n" for _, form, _ in rows)
    past = [(row[0], row[3]) for row in few[::4]]

    files = {
        "gold.tsv": "".join(
            f"{lemma}\t{form}\t{'reg' if form.endswith('te') else 'irreg'}\n" for lemma, form in past
        ),
        "eng": lexicon.replace("V;PST;3;SG", "V;PST"),
        "deu-words.txt": words,
        "loans.txt": few[0][0],
        "UD_English-EWT/toy.conllu": toy_treebanks.declined(),
        "UD_Russian-SynTagRus/toy.conllu": russian_treebank(),
    }
    for code in ("deu", "nld", "swe"):
        files |= dict.fromkeys([code, f"{code}.tsv", f"lexicons/{code}.tsv"], lexicon)
        files |= dict.fromkeys([f"opensubtitles/{code}.txt", f"unilex/{code}.txt"], words)
    for name, text in files.items():
        toy_treebanks.saved(folder, text, name)
    (folder / "dewiki-latest-pages-articles.xml.bz2").write_bytes(bz2.compress(DUMP.format(words).encode()))
    write_xlsx({"verbs": pl.DataFrame(few, header, orient="row")}, folder / "my-lexicon.xlsx")
    wuglab.irregularity(folder / "my-lexicon.xlsx", model="analogy", out=folder / "out")
    return folder


@pytest.fixture
def folder(stand_ins, tmp_path, monkeypatch):
    """Work among the stand-ins."""
    monkeypatch.chdir(shutil.copytree(stand_ins, tmp_path / "work"))
    return tmp_path / "work"
