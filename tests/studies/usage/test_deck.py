import html
import json
import sqlite3
import zipfile
from contextlib import closing

import polars as pl
import pytest
from toy_treebanks import NOUNS, conjugated, declined, saved

import wuglab


def notes(package):
    """Each note's identity and fields, in the order in which Anki will show its card."""
    with zipfile.ZipFile(package) as archive:
        collection = archive.extract("collection.anki2", package.parent)
    with closing(sqlite3.connect(collection)) as database:
        rows = database.execute("select guid, flds from notes join cards on nid = notes.id order by due")
        return [(guid, fields.split("\x1f")) for guid, fields in rows]


def test_the_deck_against_full_paradigms(tmp_path):
    found = wuglab.deck(saved(tmp_path, declined()), lexemes=3)
    # 70% of dom takes 2 cards (15 tokens), of kot 3 (9) and of sol 5 (10). Ten cards of full paradigms
    # reach all of dom (20) and the four commonest forms of kot (10).
    assert found.cards["form"].head(4).to_list() == ["dom", "doma", "kot", "kota"]
    assert (found.summary["cards"], found.summary["coverage"]) == (10, 34 / 75)
    assert found.summary["full_paradigms"] == {"lexemes": 1, "coverage": 30 / 75, "word_coverage": 30 / 225}


def test_a_verbs_full_paradigm_is_not_charged_for_syncretic_cells(tmp_path):
    found = wuglab.deck(saved(tmp_path, conjugated()), cover=1)
    # 5 + 4 + 2 attested forms. A full paradigm is 5 forms, not 6 bundles, so 11 cards reach two verbs.
    assert (found.summary["cards"], found.summary["coverage"]) == (11, 1)
    assert found.summary["full_paradigms"]["lexemes"] == 2
    assert found.summary["full_paradigms"]["coverage"] == (24 + 10 + 5) / 40


def test_the_package_and_the_table_hold_the_same_cards(cli, tmp_path):
    toy = saved(tmp_path, declined())
    run = cli("deck", toy, "--out", tmp_path / "deck.apkg")
    table = pl.read_csv(run.out.encode(), separator="\t")
    cards = notes(tmp_path / "deck.apkg")
    assert [fields[3] for _, fields in cards] == table["form"].to_list()
    assert ["".join(fields[4:7]) for _, fields in cards] == table["example"].to_list()
    assert (table["example"][0], "of full paradigms" in run.err) == ("see dom.", True)

    cli("deck", toy, "--out", tmp_path / "deck.tsv")
    assert (tmp_path / "deck.tsv").read_text("utf-8") == run.out
    summary = json.loads(cli("deck", toy, "--out", tmp_path / "folder", "--lexemes", 1, "--json").out)
    assert notes(tmp_path / "folder" / "deck.apkg") == [cards[0], cards[3]] and summary["cards"] == 2


@pytest.mark.parametrize("lemma", ["<script>x</script>", "{{x}}", "[sound:x.mp3]", "a&amp;b", "../up"])
def test_words_stay_text_on_cards(tmp_path, lemma):
    wuglab.deck(
        saved(tmp_path, declined(NOUNS | {lemma: ("Fem", [30, 1, 0, 0, 0, 0])})), out=tmp_path / "d.apkg"
    )
    fields = notes(tmp_path / "d.apkg")[0][1]
    assert html.unescape(fields[3]) == lemma
    assert not set("<>{}[]") & set("".join(fields))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "toy.conllu"], "ending in .apkg"),
        (["--min-count", 99], "the commonest has 20"),
        (["--cover", 70], "such as 0.7"),
        (["--pos", "NOUN,ADV"], "no word tagged ADV"),
        (["--features", "Case"], "--pos NOUN"),
    ],
)
def test_mistakes(cli, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    run = cli("deck", saved(tmp_path, declined()), *options)
    assert (run.status, message in run.err) == (2, True)


@pytest.mark.parametrize("name", ["d.apkg", "d.tsv", "d.xlsx"])
def test_only_an_earlier_deck_is_replaced(cli, tmp_path, name):
    toy, out = saved(tmp_path, declined()), tmp_path / name
    assert [cli("deck", toy, "--out", out).status for _ in range(2)] == [0, 0]
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mine", "years of work")
    before = out.read_bytes()
    assert (cli("deck", toy, "--out", out).status, out.read_bytes()) == (2, before)
