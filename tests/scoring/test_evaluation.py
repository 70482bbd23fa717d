import polars as pl
import pytest
from toy_learner import EXCEPTIONS, SuffixLearner, toy_language

from wuglab.errors import WuglabError
from wuglab.scoring.evaluation import Evaluation, evaluate, guess
from wuglab.scoring.wug_test import judge


def test_rivals_cap_accuracy_but_not_cell_accuracy():
    rows = pl.DataFrame(
        [
            ("dream", "V;PST", "dreamed"),
            ("dream", "V;PST", "dreamt"),
            ("go", "V;PST", "went"),
            ("go", "V;PRS", "gos"),
        ],
        schema=["lemma", "tags", "form"],
        orient="row",
    )
    model = SuffixLearner().fit(toy_language(), None, 0)
    # dreamed is two edits from dreamt, and goed four from went.
    assert evaluate(guess(model, rows)) == Evaluation(4, 0.5, 2 / 3, edit_distance=1.5, error_distance=3)
    assert evaluate(guess(model, rows[:1])).error_distance is None


def test_only_doubtful_cells_are_decoded_and_the_guesses_are_those_of_decoding_all():
    rows = toy_language().sample(fraction=1, shuffle=True, seed=0)
    model = SuffixLearner().fit(rows, None, 0)
    judged = judge(model, rows)
    assert model.decoded == len(EXCEPTIONS)
    assert judged.drop("log_prob").rows() == model.predict(rows).drop("cell").rows()


@pytest.mark.parametrize("log_prob", [0.0, float("nan"), float("-inf")])
def test_a_model_that_breaks_down_never_yields_a_score(log_prob):
    model = SuffixLearner().fit(toy_language(), None, 0)
    model._log_prob = lambda *row: log_prob
    with pytest.raises(WuglabError, match="no probability between 0 and 1"):
        judge(model, toy_language())
