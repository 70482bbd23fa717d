import numpy as np
from pytest import approx
from scipy.stats import chi2_contingency

from wuglab.studies.usage.correspondence import correspondence_analysis

COUNTS = np.array(
    [[30, 12, 5, 3], [4, 20, 9, 17], [10, 10, 25, 0], [0, 3, 2, 45], [22, 1, 14, 8], [7, 7, 7, 7]]
)
SHARES = COUNTS / COUNTS.sum(axis=1, keepdims=True)


def close(values):
    return approx(np.array(values), abs=1e-6)


def test_it_agrees_with_prince():
    """The values are from prince 0.23.0: `CA(n_components=3, engine="scipy").fit(SHARES)`."""
    found = correspondence_analysis(SHARES)
    assert found.inertia == close([0.444783, 0.135557, 0.084612])
    assert found.rows.coordinates.T[:2] == close(
        [
            [-0.551349, 0.247105, -0.61078, 1.338585, -0.368446, -0.055115],
            [0.499889, -0.379494, -0.512146, 0.13652, 0.357761, -0.102531],
        ]
    )
    assert found.columns.coordinates.T[:2] == close(
        [[-0.585366, -0.139169, -0.443401, 1.020907], [0.504839, -0.352741, -0.400251, 0.097154]]
    )
    assert found.rows.contributions[:, 0] == close(
        [0.113908, 0.02288, 0.139788, 0.671417, 0.050868, 0.001138]
    )
    assert found.columns.contributions[:, 1] == close([0.514246, 0.182728, 0.282975, 0.020051])
    assert found.rows.quality == close([0.839477, 0.563592, 0.885376, 0.985209, 0.675741, 0.660347])


def test_the_inertia_is_chi_squared_over_n():
    assert correspondence_analysis(COUNTS).inertia.sum() == approx(
        chi2_contingency(COUNTS).statistic / COUNTS.sum()
    )


def test_the_cell_farthest_out_is_positive():
    for table in np.random.default_rng(0).random((20, 7, 5)):
        cells = correspondence_analysis(table).columns.coordinates
        assert cells.max(axis=0) == approx(np.abs(cells).max(axis=0))
