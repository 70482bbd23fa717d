"""A scored language to draw reports of, with no model: four frequent verbs have an irregular past."""

import numpy as np
import polars as pl

from wuglab.data.matching.frequency import Frequencies
from wuglab.scoring.scores import analyse

IRREGULAR = ["</script>", "كتب", "{{x}}", "लिखना"]


def toy_language(name, seed=0, known=1000):
    """`known` is how many forms have a frequency; None means that there is no frequency list."""
    random = np.random.default_rng(seed)
    rows = []
    for rank, lemma in enumerate([*IRREGULAR, *(f"verb{number}" for number in range(46))]):
        irregular = lemma in IRREGULAR
        past = (f"o{lemma}", 3.0 * rank - 20) if irregular else (f"{lemma}ed", -random.uniform(0.01, 0.1))
        frequency = 10_000 // (rank + 1)
        rows += [(lemma, "V;PST", *past, f"{lemma}ed", frequency)]
        rows += [(lemma, "V;PRS", f"{lemma}s", -0.01, f"{lemma}s", frequency)]
    schema = ["lemma", "tags", "form", "log_prob", "prediction", "frequency"]
    scored = pl.DataFrame(rows, schema=schema, orient="row").with_columns(
        pos=pl.lit("V"),
        homonym=1,
        prediction_log_prob=-0.01,
        fold=1,
        repeat=1,
        derived_from=pl.lit(None, pl.String),
        family="lemma",
    )
    counts = scored.select("form", pl.col("frequency").cast(pl.Float64)).head(known or 0)
    frequencies = None if known is None else Frequencies.of("a list", counts, None, exact=True)
    return analyse(name, scored.drop("frequency"), frequencies)
