import json
import random

import polars as pl

import wuglab

ENDINGS = {"ar": ["o", "a", "amos", "ó"], "er": ["o", "e", "emos", "ió"], "ir": ["o", "e", "imos", "ió"]}


def class_of(result, lemma):
    return result.lexemes.filter(lemma=lemma)["class"].item()


def test_three_conjugations_emerge_from_paradigms_with_gaps():
    chance = random.Random(0)
    stems = [a + b + c for a in "bdg" for b in "aiou" for c in "lmnps"]
    rows = [
        (stem + kind, stem + ending, f"V;C{cell}")
        for stem, kind in zip(stems, ["ar", "ar", "ar", "er", "er", "ir"] * 10, strict=True)
        for cell, ending in chance.sample(list(enumerate(ENDINGS[kind])), 3)
    ]
    found = wuglab.classes(pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row")).classes
    assert found.select("ending", "size").rows() == [("ar", 30), ("er", 20), ("ir", 10)]


def test_the_command_finds_sing_and_ring_and_saves_its_tables(cli, tmp_path):
    run = cli("classes", "example", "--out", tmp_path / "out")
    (line,) = [line for line in run.out.splitlines() if "sing, ring" in line]
    assert "V;PST: …iC⁺ → …aC⁺" in line and "swing" not in line
    summary = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))
    classes = pl.read_csv(tmp_path / "out" / "classes.tsv", separator="\t")
    assert classes["size"].sum() == summary["lexemes"] and classes.height == summary["classes"]


def test_spanish_conjugations(data):
    result = wuglab.classes(data / "unimorph" / "spa.tsv.gz")
    assert {"ar", "er", "ir"} <= set(result.classes.head(10)["ending"])
    assert class_of(result, "beber") == class_of(result, "vender") != class_of(result, "batir")
