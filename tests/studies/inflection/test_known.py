import math

import polars as pl
import pytest
from toy_paradigms import CELLS, cell, nouns
from toy_transducer import Brief

import wuglab
from wuglab import WuglabError

WHOLE = nouns()


@pytest.fixture(scope="module")
def model():
    return wuglab.train(WHOLE, model="analogy")


@pytest.mark.parametrize(("plural", "dative"), [("wuganet", "wuganetul"), ("wuganomu", "wuganomul")])
def test_a_known_plural_tells_the_class(model, plural, dative):
    alone = wuglab.inflect(model, "wugan", CELLS[6], top=3).forms.filter(form=dative)["log_prob"]
    told = wuglab.inflect(model, "wugan", CELLS[6], known={CELLS[4]: plural}, top=5).forms
    assert told["form"][0] == dative
    assert told["log_prob"][0] > max(math.log(0.9), *alone)
    assert told["log_prob"].exp().sum() <= 1 + 1e-9


def test_the_command_gives_the_paradigm_with_the_known_forms_in_it(model, cli, tmp_path):
    known = ["--known", "PL;NOM;N=ljudomu", "--known", f"{CELLS[5]}=ljudomus"]
    run = cli("inflect", model.save(tmp_path / "m"), "wugan", *known)
    forms = {cell(tags): form for _, tags, form, _ in (line.split("\t") for line in run.out.splitlines()[1:])}
    assert [forms[cell(CELLS[place])] for place in (1, 4, 6)] == ["wuganis", "ljudomu", "ljudomul"]


def test_a_neural_model_needs_paradigms_to_compare_with(monkeypatch):
    monkeypatch.setattr("wuglab.models.transducer.TransducerLearner", Brief)
    network, known = wuglab.train(WHOLE.head(80), jobs=1), f"{CELLS[4]}=wuganomu"
    with pytest.raises(WuglabError, match="train"):
        wuglab.inflect(network, "wugan", CELLS[6], known=known)
    assert (
        wuglab.inflect(network, "wugan", CELLS[6], known=known, train=WHOLE).forms["form"][0] == "wuganomul"
    )


@pytest.mark.parametrize(
    ("known", "cause"),
    [("wuganet", "after its tags"), ("N;NOM;PL=", "after its tags"), ("N;NOM;PLL=x", "'PL'")],
)
def test_a_mistyped_known_form(model, known, cause):
    with pytest.raises(WuglabError, match=cause):
        wuglab.inflect(model, "wugan", known=known)


def test_a_table_of_known_forms_is_for_fill(model):
    with pytest.raises(WuglabError, match="fill"):
        wuglab.inflect(model, input=pl.DataFrame({"lemma": ["wugan"], "tags": CELLS[:1]}), known="N;NOM;PL=x")
