import json
import random
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from toy_classes import language, pair

import wuglab


@pytest.fixture(scope="module")
def english():
    return wuglab.predictability("example")


def test_the_command_saves_its_tables(cli, tmp_path):
    language("a i", "a u").write_csv(tmp_path / "toy.tsv", separator="\t")
    run = cli("predictability", tmp_path / "toy.tsv", "--out", tmp_path / "out")
    assert run.status == 0 and "0.500 bits" in run.err
    pairs = pl.read_csv(tmp_path / "out" / "pairs.tsv", separator="\t")
    assert pairs.columns[:6] == ["predictor", "predicted", "n", "entropy", "p_success", "held_out_accuracy"]
    assert pairs["entropy"].to_list() == [1, 0]
    assert json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))["entropy"] == 0.5


def test_the_ing_form_is_the_worst_guide_to_the_english_infinitive(english):
    hardest = english.pairs.sort("entropy").row(-1, named=True)
    assert hardest["predictor"] == "V;V.PTCP;PRS"
    causes = english.uncertainty.filter(predictor="V;V.PTCP;PRS", predicted="V;NFIN")
    assert [pattern.split(" / ")[0] for pattern in causes["pattern"][:2]] == ["ing ⇌ ∅", "ing ⇌ e"]
    assert "bake (baking → bake)" in causes["examples"][1]
    listed = causes.unique("class")["bits"].sum()
    assert listed == pytest.approx(english.pairs.join(causes[0], on=["predictor", "predicted"])["entropy"][0])


def test_no_table_depends_on_row_order_or_jobs(english):
    rows = wuglab.data.lexicon.lexicon.read_lexicon("example").rows.select("lemma", "form", "tags")
    shuffled = wuglab.predictability(rows.sample(fraction=1, shuffle=True, seed=1), jobs=1)
    for name in ("pairs", "patterns", "uncertainty", "zones", "principal_parts", "curve"):
        assert_frame_equal(getattr(shuffled, name), getattr(english, name))


@pytest.mark.parametrize("seed", range(4))
def test_principal_parts_are_the_best_of_all_sets(seed):
    """Each ending belongs to one cell, so a set settles a class if it settles that class's endings."""
    chance, cells = random.Random(seed), "ABCDE"
    endings = ["aáà", "eéè", "iíì", "oóò", "uúù"]
    classes = sorted({tuple(map(chance.choice, endings)) for _ in range(12)})
    result = wuglab.predictability(language(*map(" ".join, classes), cells=cells))

    def share(known):
        seen = [[row[cell] for cell in known] for row in classes]
        return sum(seen.count(own) == 1 for own in seen) / len(classes)

    best = result.principal_parts.group_by("size").agg(pl.col("share").max()).sort("size")
    assert best["share"][-1] == 1
    for size, found in best.rows():
        assert found == pytest.approx(max(map(share, combinations(range(len(cells)), size))))


def test_a_word_list_has_its_own_columns_and_encoding(tmp_path):
    (tmp_path / "counts.txt").write_text("30 balé\n10 balü\n", "cp1252")
    options = {"frequency_columns": "count,word", "frequency_encoding": "cp1252"}
    words = language("a é", "a ü")
    result = wuglab.predictability(words, weight="token", frequency=tmp_path / "counts.txt", **options)
    assert pair(result, "A", "B")["p_success"] == (9 + 1) / 16


def test_parts_of_speech_are_measured_apart():
    words = pl.concat([language("a i", "a u"), language("a e", pos="V")])
    result = wuglab.predictability(words)
    assert [(part["pos"], part["entropy"]) for part in result.summary["parts_of_speech"]] == [
        ("N", 0.5),
        ("V", 0),
    ]
    assert wuglab.predictability(words, pos="v").pairs["pos"].to_list() == ["V", "V"]


def test_cells_are_chosen_by_their_tags_and_stand_in_the_order_of_a_grammar():
    cells = ["GEN;PL", "NOM;PL", "GEN;SG", "NOM;SG"]
    words = language("a i e o", "a u e y", cells=cells)
    assert wuglab.predictability(words).cells["cell"].to_list() == [f"N;{cell}" for cell in cells[::-1]]
    assert wuglab.predictability(words, cells="sg").cells["cell"].to_list() == ["N;NOM;SG", "N;GEN;SG"]
    assert len(wuglab.predictability(words, cells="pl.nom, N;GEN;SG").cells) == 2


def test_a_list_of_lemmas_and_one_form_is_predicted_from_the_lemma():
    rows = pl.DataFrame({"lemma": ["cat", "dog", "ox"], "form": ["cats", "dogs", "oxen"], "tags": "N;PL"})
    assert wuglab.predictability(rows).cells["cell"].to_list() == ["lemma", "N;PL"]


def test_sounds_generalise_to_natural_classes_and_letters_do_not():
    """p, s and k stand for all voiceless obstruents, and t and f for the front ones. So only k is certain."""
    endings = {"l a p": "u", "l a s": "u", "l a k": "u", "l a t": "i", "l a f": "i"}
    rows = [(stem, stem, "N;A") for stem in endings]
    rows += [(stem, f"{stem} {ending}", "N;B") for stem, ending in endings.items()]
    words = pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row")
    sounds, letters = (wuglab.predictability(words, segments=segments) for segments in (True, False))
    assert (sounds.summary["contexts"], letters.summary["contexts"]) == ("IPA", "letters")
    assert sounds.patterns["pattern"].to_list() == ["∅ ⇌ u / l a [f k p s t] _", "∅ ⇌ i / l a [f p s t] _"]
    assert [pair(result, "A", "B")["entropy"] for result in (sounds, letters)] == [4 / 5, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cells": "A,Z"}, "has no cell 'Z'"),
        ({"cells": "A"}, "Name at least two"),
        ({"pos": "V"}, "no part of speech 'V'"),
        ({"predictors": 2}, "at least 3 cells"),
        ({"known": "gender"}, "no column 'gender'"),
        ({"weight": "token"}, "needs frequencies"),
        ({"weight": "token", "frequency": {"elsewhere": 5}}, "No form"),
        ({"frequency": {"bala": 5}}, "only to weight"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(wuglab.WuglabError, match=message):
        wuglab.predictability(language("a i", "a u"), **options)


def test_too_many_sets_of_predictors_are_refused():
    cells = [f"C{number}" for number in range(60)]
    words = language(" ".join(f"a{number}" for number in range(60)), cells=cells)
    with pytest.raises(wuglab.WuglabError, match="would take too long"):
        wuglab.predictability(words, predictors=3)


@pytest.mark.parametrize("name", ["500x8", "2000x4"])
def test_french_agrees_with_qumin(data, name):
    result = wuglab.predictability(
        data / "paralex" / f"flexique-{name}" / "flexique.package.json", segments=True
    )
    qumin = pl.read_csv(data / "paralex" / "qumin-results" / f"{name}.tsv", separator="\t")
    both = qumin.join(result.pairs, on=["predictor", "predicted"], suffix="_own")
    assert len(both) == len(qumin) == len(result.pairs)
    assert np.corrcoef(both["entropy"], both["entropy_own"])[0, 1] >= 0.97
    assert both["entropy_own"].mean() == pytest.approx(both["entropy"].mean(), rel=0.1)
