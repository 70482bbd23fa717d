import json
from decimal import Decimal, localcontext

import numpy as np
import pytest
import torch
from toy_transducer import language, quick, rows, stems

from wuglab.models.neural.vocabulary import END
from wuglab.models.protocol import State
from wuglab.models.registry import learner
from wuglab.scoring.measure import irregularity

STEMS = stems(260)
TRAIN, TEST = language([s for i, s in enumerate(STEMS) if i % 5]), language(STEMS[::5])


@pytest.fixture(scope="module")
def trained():
    return learner("seq2seq").converge(TRAIN[40:], TRAIN[:40], seed=0)


def test_it_learns_to_write_unseen_stems_with_the_affix_that_the_tags_ask_for(trained):
    assert (trained.model.predict(TEST)["form"] == TEST["form"]).mean() > 0.95
    assert trained.rows_read == 32 * trained.steps


def test_it_cannot_copy_an_unseen_character_but_gives_it_a_finite_score(trained):
    table = rows(("café", "V;PST", "caféry"), ("ka " * 50, "V;NEW", "ж" * 150))
    assert "é" not in trained.model.predict(table)["form"][0]
    log_probs = trained.model.log_prob(table)
    assert np.isfinite(log_probs).all()
    assert (log_probs < -20).all()


def test_a_restored_model_gives_the_same_scores(trained):
    state = trained.model.state()
    restored = learner("seq2seq").restore(State(json.loads(json.dumps(state.config)), state.arrays))
    assert np.array_equal(restored.log_prob(TEST), trained.model.log_prob(TEST))


def test_irregularity_is_accurate_when_p_is_all_but_one():
    """With no weights only the bias counts, so p of the empty form is known in closed form."""
    model = quick("seq2seq").fit(TRAIN, None, seed=0)
    output = model.members[0].network.logits
    with torch.no_grad():
        output.weight.zero_()
        output.bias.zero_()[END] = 60
    with localcontext(prec=60):
        expected = float(((len(output.bias) - 1) / Decimal(60).exp()).ln())
    assert irregularity(model.log_prob(rows(("kalo", "V;PST", ""))))[0] == pytest.approx(expected, abs=1e-9)
