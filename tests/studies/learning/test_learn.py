import json
import logging

import polars as pl
import pytest
from rapidfuzz.distance import Levenshtein
from toy_treebanks import with_paradigms

import wuglab

QUICK = {"model": "analogy", "step": 10, "jobs": 1}


@pytest.fixture
def inputs(tmp_path):
    return with_paradigms(tmp_path)


def test_the_command_writes_rounds_that_follow_from_its_predictions(cli, inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = cli("learn", inputs[0], "--paradigms", inputs[1], "--model", "analogy", "--step", 10, "--json")
    folder = tmp_path / "toy-learn"
    assert json.loads(done.out) == json.loads((folder / "summary.json").read_bytes())
    rounds, predictions = (
        pl.read_csv(folder / f"{name}.tsv", separator="\t") for name in ("rounds", "predictions")
    )
    assert {"train_forms", "steps", "passes"} < set(rounds.columns)
    assert len(rounds) == 5 * 4
    for row in rounds.to_dicts():
        own = predictions.filter(round=row["round"], arm=row["arm"])
        errors = [
            Levenshtein.distance(*pair)
            for pair in own.select("form", "prediction").rows()
            if len(set(pair)) > 1
        ]
        assert own["rank"].to_list() == list(range(10 * row["round"] + 1, 10 * row["round"] + 11))
        assert row["accuracy"] == pytest.approx(1 - len(errors) / 10)
        assert row["error_distance"] == (pytest.approx(sum(errors) / len(errors)) if errors else None)
    assert rounds.filter(arm="full", round=5)["accuracy"].item() == 1 > rounds["accuracy"].min()


def test_a_longer_run_goes_on_from_the_fits_of_a_shorter_one(inputs, tmp_path, caplog):
    wuglab.learn(*inputs, out=tmp_path / "out", rounds=2, arms="single, full", **QUICK)
    with caplog.at_level(logging.INFO, "wuglab"):
        resumed = wuglab.learn(*inputs, out=tmp_path / "out", rounds=3, seeds=2, **QUICK)
    assert "Reusing 4 of 24 fits" in caplog.text
    fresh = wuglab.learn(*inputs, rounds=3, seeds=2, **QUICK | {"jobs": 2})
    assert resumed.predictions.equals(fresh.predictions)


def test_paradigms_that_disagree_with_the_treebank_are_called_out_in_the_finding(inputs):
    result = wuglab.learn(*inputs, rounds=1, arms=["single"], **QUICK)
    assert result.agreement.filter(pos="NOUN")["agreement"].item() < 0.95
    assert "not comparable for NOUN" in result.page().finding


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"step": 31}, "One round needs 62 lexemes with a paradigm, and there are 60. Use step=30"),
        ({"arms": "single,ful"}, "choose among single, full, random, cut"),
        ({"seeds": 0}, "`seeds` must be at least 1"),
    ],
)
def test_a_design_that_cannot_run_is_refused(inputs, settings, message):
    with pytest.raises(wuglab.WuglabError, match=message):
        wuglab.learn(*inputs, **QUICK | settings)


def test_a_byte_order_mark_says_what_the_treebank_is_in(inputs):
    plain = wuglab.learn(*inputs, rounds=1, **QUICK)
    inputs[0].write_bytes(inputs[0].read_text("utf-8").encode("utf-16"))
    assert wuglab.learn(*inputs, rounds=1, **QUICK).predictions.equals(plain.predictions)


@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1252"])
def test_a_treebank_in_another_encoding_is_told_the_option_that_works(inputs, encoding):
    inputs[0].write_bytes(f"# café\n{inputs[0].read_text('utf-8')}".encode(encoding))
    with pytest.raises(wuglab.WuglabError, match="`treebank_encoding`"):
        wuglab.learn(*inputs, **QUICK)
    assert len(wuglab.learn(*inputs, rounds=1, treebank_encoding=encoding, **QUICK).rounds) == 4
