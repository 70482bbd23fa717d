import json
from dataclasses import replace

import polars as pl
import pytest

import wuglab
from wuglab.models.storage import ModelFile


def lexicon(*rows):
    return pl.DataFrame([row.split() for row in rows], ["lemma", "form", "tags"], orient="row")


TRAIN = lexicon(
    *(f"{v} {v}ed V;PST" for v in ("walk", "kick", "jump", "mend")), "go went V;PST", "cat cats N;PL"
)
TEST = lexicon(
    "go went V;PST", "kick kicked V;PST", "wug wugged V;PST", "zick zicked V;PST", "walk walks N;PL"
)


@pytest.fixture
def model(tmp_path):
    wuglab.train(TRAIN, tmp_path / "m", model="analogy")
    return tmp_path / "m"


def test_score_marks_the_lexemes_of_training_and_a_noun_is_not_its_verb(model):
    result = wuglab.score(model, TEST)
    assert result.cells.filter("seen")["lemma"].to_list() == ["go", "kick"]
    assert (result.summary["seen_rows"], result.summary["unseen_rows"]) == (2, 3)
    assert "trained on 2 of these 5 lexemes" in result.notes[-1].text
    assert "trained on 2 of these 5 lexemes" in result.report()


def test_evaluate_gives_each_group_the_figures_that_it_would_have_alone(cli, model, tmp_path):
    groups = {row.pop("lexemes"): row for row in wuglab.evaluate(model, TEST).groups.to_dicts()}
    for name, rows in {"all": TEST, "seen": TEST[:2], "unseen": TEST[2:]}.items():
        assert groups[name].items() <= wuglab.evaluate(model, rows).summary.items()
    TEST.write_csv(tmp_path / "test.csv")
    run = cli("evaluate", model, tmp_path / "test.csv", "--json")
    assert json.loads(run.out)["unseen_accuracy"] == pytest.approx(2 / 3)
    assert "2 of these 5" in run.err


def test_the_training_data_is_called_no_test_and_new_words_get_no_warning(model):
    own = wuglab.evaluate(model, TRAIN)
    assert (own.summary["unseen_rows"], own.summary["unseen_accuracy"]) == (0, None)
    assert own.notes[-1].warning
    assert "Every lexeme" in own.notes[-1].text
    assert wuglab.evaluate(model, TEST[2:]).notes == []


def test_without_a_part_of_speech_the_lemma_decides(model):
    assert wuglab.score(model, lexicon("cat cats PL", "dog dogs PL")).cells["seen"].to_list() == [True, False]


def test_phonemes_that_are_new_to_the_model_do_not_hide_a_seen_lexeme():
    rows = pl.DataFrame({"lemma": ["t͡ʃ a", "aː k"], "form": ["t͡ʃ a s", "aː k s"], "tags": "N;PL"})
    trained = wuglab.train(rows[:1], model="analogy", segments=True)
    assert dict(wuglab.score(trained, rows).cells.select("lemma", "seen").rows()) == {
        "t͡ʃ a": True,
        "aː k": False,
    }


def without_its_lexemes(path):
    file = ModelFile.read(path)
    old = path.with_name("old")
    replace(file, about={key: value for key, value in file.about.items() if key != "lexemes"}).write(old)
    return old


def test_an_analogy_model_without_the_list_still_knows_its_lexemes(model):
    assert wuglab.score(without_its_lexemes(model), TEST).cells.equals(wuglab.score(model, TEST).cells)


def test_a_neural_model_without_the_list_says_that_it_cannot_tell(tmp_path):
    wuglab.train(TRAIN, tmp_path / "m", model="seq2seq", jobs=1)
    assert b"walk" not in (tmp_path / "m").read_bytes()
    assert wuglab.evaluate(tmp_path / "m", TEST).summary["seen_rows"] == 2
    old = without_its_lexemes(tmp_path / "m")
    result = wuglab.evaluate(old, TEST)
    assert [result.summary[f"{name}_rows"] for name in ("seen", "unseen")] == [None, None]
    assert result.groups["lexemes"].to_list() == ["all"]
    assert "does not record" in result.notes[-1].text
    assert wuglab.score(old, TRAIN).cells["seen"].all(ignore_nulls=False)
