import json

import numpy as np
import polars as pl
import pytest
from toy_learner import toy_language

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon


@pytest.fixture(scope="module")
def example():
    return read_lexicon("example")


def past(result, form):
    return result.forms.row(by_predicate=(pl.col("tags") == "V;PST") & (pl.col("form") == form), named=True)


def test_swung_is_backed_by_cling_and_fling_and_went_by_nothing(example):
    swung, went = past(wuglab.explain(example, "swing"), "swung"), past(wuglab.explain(example, "go"), "went")
    assert swung["supporters"].startswith("cling, fling") and "swing" not in swung["supporters"]
    assert (went["support"], went["supporters"], went["attested"]) == (0, "", True)
    assert went["irregularity"] > swung["irregularity"] + 10


def test_the_scores_are_those_of_irregularity(example):
    cells = wuglab.irregularity(example, model="analogy", jobs=1).cells
    for lemma in ("swing", "understand"):
        result = wuglab.explain(example, lemma)
        both = cells.filter(lemma=lemma).join(result.forms, on=["tags", "form"])
        assert both.height == 5
        np.testing.assert_allclose(both["irregularity"], both["irregularity_right"], rtol=1e-9)
    assert "without “stand”" in result.describe()


def test_a_derived_verb_is_explained_without_its_root_and_the_noun_of_its_lemma(tmp_path):
    derived = toy_language().filter(lemma="gop").with_columns(pl.col("lemma", "form").str.replace("^", "re"))
    noun = pl.DataFrame({"lemma": "regop", "form": ["regop", "rewint"], "tags": ["N;SG", "N;PL"]})
    rows = pl.concat([toy_language(), derived, noun])
    cells = wuglab.irregularity(rows, model="analogy", out=tmp_path / "out").cells.filter(lemma="regop")
    result = wuglab.explain(rows, "regop")
    both = cells.join(result.forms, on=["tags", "form"])
    assert both.height == 6 and result.summary["left_out"] == ["gop", "regop"]
    np.testing.assert_allclose(both["irregularity"], both["irregularity_right"], rtol=1e-9)


def test_a_wug_word_gets_a_paradigm_and_near_spellings(example):
    result = wuglab.explain(example, "spling")
    assert not result.known and not result.forms["attested"].any()
    assert result.forms["tags"].n_unique() == 5
    assert past(result, "splung")["rule"] == "…iC⁺ → …uC⁺"
    assert {"sling", "spring"} <= set(result.near)
    assert "splung" in result.report()


def test_a_form_points_to_its_lemma(example):
    assert wuglab.explain(example, "went").near[0] == "go"


def test_phonemes_come_back_as_written():
    stems = ["tʃ a t", "dʒ a m", "p aɪ p", "tʃ aɪ m"]
    rows = pl.DataFrame({"lemma": stems, "form": [f"{stem} əz" for stem in stems], "tags": "N;PL"})
    best = wuglab.explain(rows, "tʃ a t", segments=True).forms.row(0, named=True)
    assert (best["form"], best["supporters"]) == ("tʃ a t əz", "p aɪ p, dʒ a m, tʃ aɪ m")
    assert best["rule"] == "… → … əz"
    assert wuglab.classes(rows, segments=True).classes["exemplars"].item().startswith("p aɪ p, ")


def test_the_command_prints_json_and_names_mistakes(cli):
    run = cli("explain", "example", "go", "--json", "--top", "1")
    assert {"went", "gone"} <= {row["form"] for row in json.loads(run.out)["forms"]}
    run = cli("explain", "example", "go", "--pos", "N")
    assert run.status == 2 and "It has: V" in run.err
    assert cli("explain", "example", " ").status == 2
