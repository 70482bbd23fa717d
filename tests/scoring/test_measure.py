from decimal import Decimal, localcontext

import numpy as np
import pytest

from wuglab.scoring.measure import irregularity, syncretic_irregularity


def exactly(*log_probs):
    with localcontext(prec=400):
        p = sum(Decimal(value).exp() for value in log_probs) / len(log_probs)
        return float(((1 - p) / p).ln())


@pytest.mark.parametrize("log_prob", [-1e-300, -1e-17, -1e-9, -1e-5, -0.7, -3.0, -50.0, -5000.0])
def test_irregularity_is_accurate_from_near_certain_to_near_impossible(log_prob):
    assert irregularity(np.array([log_prob]))[0] == pytest.approx(exactly(log_prob), rel=1e-13)


def test_a_syncretic_form_has_the_mean_probability_of_its_cells():
    forms = [(-1e-20, -3e-20), (-2.0,), (-1e-9, -0.5, -40.0), (-900.0, -901.0)]
    scores = syncretic_irregularity(np.concatenate(forms), np.array([0, 2, 3, 6]))
    assert scores == pytest.approx([exactly(*cells) for cells in forms], rel=1e-13)
