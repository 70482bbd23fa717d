"""The archive holds what wuglab 0.2.0 wrote from made-up words, less one large report. Never rewrite it."""

import json
import shutil
from pathlib import Path

import pytest

import wuglab

FOLDER = Path("verbs-irregularity")
TABLES = ["cells.tsv", "forms.tsv", "lexemes.tsv", "summary.json"]


@pytest.fixture(autouse=True)
def unpacked(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("written-by-0.2.0.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("other.csv").write_text(Path("verbs.csv").read_text().replace("ta,", "ko,"))


def tables(folder):
    return [(folder / name).read_bytes() for name in TABLES]


def test_its_folder_takes_a_new_run_on_the_same_lexicon():
    assert json.loads((FOLDER / "summary.json").read_bytes())["signature"].startswith("wuglab:0.2.0|")
    (FOLDER / "cells.tsv").write_text("my notes")
    result = wuglab.irregularity("verbs.csv", model="analogy", seed=1, out=FOLDER)
    assert json.loads((FOLDER / "summary.json").read_bytes())["signature"] == result.signature
    assert [file.read_text() for file in FOLDER.glob("cells.edited-*")] == ["my notes"]
    assert not (FOLDER / "earlier-1").exists()


def test_its_results_are_kept_whole_when_another_lexicon_is_saved_there():
    before = tables(FOLDER)
    result = wuglab.irregularity("other.csv", model="analogy", out=FOLDER)
    assert tables(FOLDER / "earlier-1") == before
    assert "baluko" in (FOLDER / "forms.tsv").read_text()
    assert "earlier-1" in result.notes[-1].text


def test_its_folder_is_not_taken_by_default(cli):
    before = tables(FOLDER)
    shutil.move("other.csv", "verbs.csv")
    assert "verbs-irregularity-2" in cli("irregularity", "verbs.csv", "--model", "analogy").err
    assert tables(FOLDER) == before


def test_its_model_inflects_and_knows_its_lexemes():
    assert wuglab.inflect("verbs.model", "wugi").forms["form"].to_list() == ["wugin", "wugita"]
    assert wuglab.evaluate("verbs.model", "verbs.csv").summary["seen_rows"] == 12


def test_its_deck_is_kept_and_its_list_is_left_alone(cli):
    deck, counts = Path("deck.apkg").read_bytes(), Path("list.tsv").read_bytes()
    assert cli("deck", "toy.conllu", "--out", "deck.apkg").status == 0
    assert [file.read_bytes() for file in Path().glob("deck.earlier-*.apkg")] == [deck]
    assert cli("count", "other.csv", "--out", "list.tsv").status == 2
    assert Path("list.tsv").read_bytes() == counts
