from dataclasses import replace

import numpy as np
from toy_transducer import rows, stems

from wuglab.models.neural.augmentation import augmented
from wuglab.models.transducer.presets import compact


def test_made_up_stems_inflect_as_the_real_ones_do():
    train = rows(*[(f"{stem}len", "V.PTCP", f"ge{stem}lt") for stem in stems(50)])
    recipe = replace(compact(train).recipe, strangers=1, swaps=2)
    made = augmented(train, recipe, np.random.default_rng(0))[len(train) :]
    assert made["form"].to_list() == [f"ge{lemma[:-2]}t" for lemma in made["lemma"]]
    assert made["lemma"].str.contains("[\ufde0-\ufdef]").sum() == 50
    assert made.join(train, on="lemma", how="anti").height > 100
