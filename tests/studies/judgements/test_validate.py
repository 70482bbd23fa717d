import json

import polars as pl
import pytest
from toy_learner import EXCEPTIONS, SuffixLearner, toy_language

import wuglab

ROWS = toy_language()
PAST = ROWS.filter(tags="V;PST").tail(10)
GOLD = PAST.select(
    "lemma", "form", label=pl.Series(["irreg" if v in EXCEPTIONS else "reg" for v in PAST["lemma"]])
)


@pytest.mark.parametrize("model", ["analogy", SuffixLearner(fails_on="gop")])
def test_planted_exceptions_are_found_by_a_model_that_never_saw_them(model):
    result = wuglab.validate(ROWS, GOLD, tags="PST;V", model=model)
    assert result.auc == 1 and result.pearson > 0.9
    assert result.summary["training_lemmas"] == ROWS["lemma"].n_unique() - 10


@pytest.mark.parametrize(
    ("gold", "tags", "message"),
    [
        (GOLD, "v;past", "such as 'V;NFIN' or"),
        (GOLD.head(5), "V;PST", "labelled regular"),
        (
            ROWS.filter(tags="V;PST").with_columns(label=pl.Series(["irreg"] + ["reg"] * 42)),
            None,
            "too little",
        ),
    ],
)
def test_mistakes_are_named(gold, tags, message):
    with pytest.raises(wuglab.WuglabError, match=message):
        wuglab.validate(ROWS, gold, tags=tags, model="analogy")


def test_albright_and_hayes_verbs(cli, data):
    files = data / "unimorph" / "eng.tsv.gz", data / "gold" / "english_merged.txt"
    found = json.loads(cli("validate", *files, "--tags", "V;PST", "--model", "analogy", "--json").out)
    assert (found["forms"], found["irregular"], found["training_lemmas"]) == (4039, 168, 12739)
    assert found["auc"] >= 0.95
