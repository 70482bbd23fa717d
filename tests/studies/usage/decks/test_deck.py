import json
import zipfile

import genanki
import polars as pl
import pytest
from toy_decks import notes
from toy_treebanks import conjugated, declined, saved, sentence, word

import wuglab


def test_the_chosen_forms_against_full_paradigms(tmp_path):
    found = wuglab.deck(saved(tmp_path, declined()), lexemes=3)
    # 70% of dom takes 2 forms (15 tokens), of kot 3 (9) and of sol 5 (10). Ten forms in full paradigms
    # reach all of dom (20) and the four commonest forms of kot (10).
    assert found.summary["chosen"] == {"forms": 10, "coverage": 34 / 75, "word_coverage": 34 / 225}
    assert found.summary["full_paradigms"] == {"lexemes": 1, "coverage": 30 / 75, "word_coverage": 30 / 225}
    # Dom, kot and sol themselves (16 tokens) would be on the fronts of their own cards.
    assert found.cards["form"].head(2).to_list() == ["doma", "kota"]
    assert (found.summary["cards"], found.summary["coverage"]) == (7, 18 / 75)
    assert found.summary["without_card"]["needs_gloss"] == 3


def test_a_verbs_full_paradigm_is_not_charged_for_syncretic_cells(tmp_path):
    found = wuglab.deck(saved(tmp_path, conjugated()), cover=1)
    # 5 + 4 + 2 attested forms. A full paradigm is 5 forms, not 6 bundles, so 11 forms reach two verbs.
    assert (found.summary["chosen"]["forms"], found.summary["chosen"]["coverage"]) == (11, 1)
    assert found.summary["full_paradigms"]["lexemes"] == 2
    assert found.summary["full_paradigms"]["coverage"] == (24 + 10 + 5) / 40


def test_the_package_and_the_table_hold_the_same_cards(cli, tmp_path):
    toy = saved(tmp_path, declined())
    run = cli("deck", toy, "--out", tmp_path / "deck.apkg")
    table = pl.read_csv(run.out.encode(), separator="\t")
    cards = notes(tmp_path / "deck.apkg")
    assert [fields[3] for _, fields in cards] == table["form"].to_list()
    assert ["".join(fields[4:7]) for _, fields in cards] == table["example"].to_list()
    assert ("see doma." in table["example"], "in full paradigms" in run.err) == (True, True)

    summary = json.loads(cli("deck", toy, "--out", tmp_path / "folder", "--lexemes", 1, "--json").out)
    assert notes(tmp_path / "folder" / "deck.apkg") == [card for card in cards if card[1][3] == "doma"]
    assert summary["cards"] == 1 and (tmp_path / "folder" / "worksheet.html").exists()


@pytest.mark.parametrize("name", ["UD_Toy-A", "UD_Toy-A@r2.14", "UD_Toy-A-r2.15"])
def test_a_note_keeps_the_identity_that_0_2_0_gave_it_without_a_release(tmp_path, name):
    wuglab.deck(saved(tmp_path, declined(), f"{name}.conllu"), lexemes=1, out=tmp_path / "d.apkg")
    [(guid, fields)] = notes(tmp_path / "d.apkg")
    assert (guid, len(fields)) == (
        genanki.guid_for("UD_Toy-A", "dom", "NOUN", "doma", "Case=Gen|Number=Sing"),
        9,
    )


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


@pytest.mark.parametrize("name", ["d.apkg", "d.tsv", "d.xlsx", "d.html"])
def test_only_an_earlier_deck_is_replaced(cli, tmp_path, name):
    toy, out = saved(tmp_path, declined()), tmp_path / name
    assert [cli("deck", toy, "--out", out).status for _ in range(2)] == [0, 0]
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mine", "years of work")
    before = out.read_bytes()
    assert (cli("deck", toy, "--out", out).status, out.read_bytes()) == (2, before)


def test_a_feature_that_0_2_0_left_out_of_the_cell_is_no_part_of_a_note_s_identity(tmp_path):
    possessed = 12 * sentence(
        word("see", upos="X"),
        word("domam", "dom", feats="Case=Gen|Number=Sing|Person[psor]=1", misc="SpaceAfter=No"),
        word(".", upos="PUNCT"),
    )
    treebank = saved(tmp_path, declined() + possessed, "Toy.conllu")
    found = wuglab.deck(treebank, cover=1, out=tmp_path / "cards.tsv")
    assert "Person[psor]=1" in found.cards.filter(form="domam")["cell"].item()
    wuglab.deck(tmp_path / "cards.tsv", out=tmp_path / "d.apkg")
    guids = {fields[3]: guid for guid, fields in notes(tmp_path / "d.apkg")}
    assert guids["domam"] == genanki.guid_for("Toy", "dom", "NOUN", "domam", "Case=Gen|Number=Sing")
