"""Training examples a second on one core, beside Yoyodyne's hard monotonic model.

    python benchmarks/training_speed.py $DATA PYTHON_OF_YOYODYNE

Our time includes encoding the lexicon and building the network. Yoyodyne's has only its steps.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.models.neural.recipe import Cooling
from wuglab.models.transducer import TransducerLearner
from wuglab.models.transducer.presets import PRESETS

STEPS = {"transducer": 200, "paper": 60}
# Embedding, encoder, encoder layers, decoder, tag vector, batch.
PEER = {
    "small": (24, 32, 1, 64, 16, 128),
    "published": (200, 400, 2, 400, 40, 20),
    "its defaults": (128, 512, 1, 512, 512, 32),
}


def ours(name, rows):
    preset = PRESETS[name](rows)
    for steps in (3, STEPS[name]):  # The first fit loads PyTorch.
        recipe = replace(preset.recipe, schedule=Cooling(steps))
        start = time.perf_counter()
        model = TransducerLearner(name).fit_with(replace(preset, recipe=recipe), rows, rows[:1], seed=0).model
    rate = steps * recipe.batch / (time.perf_counter() - start)
    # The table of endings is only looked up, so it adds no arithmetic.
    return sum(array.size for key, array in model.state().arrays.items() if "endings" not in key), rate


def theirs(python, path, sizes):
    command = [python, Path(__file__).with_name("peer_yoyodyne.py"), path, json.dumps(sizes)]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "WANDB_MODE": "disabled"}
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    return next(json.loads(line) for line in output.splitlines() if line.startswith("["))


def main(data, python):
    rows = read_lexicon(Path(data) / "wu2019/eng.tsv.gz").rows
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "eng.tsv"
        rows.select("lemma", "form", "tags").write_csv(path, separator="\t", include_header=False)
        figures = {f"wuglab, {name}": ours(name, rows) for name in STEPS}
        figures |= {f"Yoyodyne, {name}": theirs(python, path, sizes) for name, sizes in PEER.items()}
    for name, (weights, rate) in figures.items():
        print(f"{name}: {weights:,} weights, {rate:,.1f} examples/s")


if __name__ == "__main__":
    main(*sys.argv[1:])
