"""Fit the judge of `audit`: python benchmarks/audit_weights.py $DATA

It learns to tell planted errors from the lexicons' own unexpected forms, in tables of several sizes that are
cut from the languages of `paradigm_data.py`. It overwrites the package's weights. Run it after
`paradigm_weights.py`, since it weighs that model's probabilities.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import torch
from paradigm_data import KINDS, spoil, training_lexicons, varied
from safetensors.numpy import save_file

from wuglab.data.lexicon.lexemes import with_homonym
from wuglab.scoring.suspects import misfits
from wuglab.scoring.suspects.find import numbered, plain_errors
from wuglab.scoring.suspects.signs import figures, unexpected

# The most rows, the share of the cells that is known, whether only some cells are kept, and with lemmas.
TABLES = [
    (9000, 1.0, False, True),
    (9000, 1.0, True, True),
    (5000, 1.0, True, True),
    (2500, 0.5, False, True),
    (1500, 0.9, True, True),
    (600, 0.8, True, True),
    (1200, 0.8, True, False),
]
PLANTED, ASSUMED = 80, 200  # One form in so many is an error: in training, and in a user's lexicon.
HIDDEN = 24


def cases(data: Path) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each table, the figures of its unexpected forms, and which of them were planted."""
    random = np.random.default_rng(0)
    for whole in training_lexicons(data):
        for size, share, some_cells, cited in TABLES:
            rows = (varied(whole, random) if some_cells else whole).unique().sort(pl.all())
            lexemes = rows.group_by("lemma", "pos").len().sort("lemma", "pos")
            lexemes = lexemes[random.permutation(len(lexemes))].filter(
                pl.col("len").cum_sum() <= size / share
            )
            rows = rows.join(lexemes, on=["lemma", "pos"], how="semi", maintain_order="left")
            rows = rows.filter(random.random(len(rows)) < share)
            if not cited:
                rows = rows.with_columns(pl.col("lemma").rank("dense").cast(pl.String))
            if len(rows) < PLANTED:
                continue
            rows = spoil(rows, PLANTED, int(random.integers(1 << 30)), (*KINDS, "human typo"))
            model, rows = numbered(with_homonym(rows))
            own_errors = plain_errors(model, rows, rows).join(
                rows.drop_nulls("planted"), on="row", how="anti"
            )
            asked = misfits.doubtful(
                model, rows.join(own_errors, on="row", how="anti", maintain_order="left")
            )
            signs = unexpected(model, rows, asked)
            yield figures(signs), rows["planted"].is_not_null().gather(signs["row"]).to_numpy()


def fit(tables: list[tuple[np.ndarray, np.ndarray]]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    signs, planted = (torch.tensor(np.concatenate(part)).float() for part in zip(*tables, strict=True))
    count = signs.shape[1]
    weights = {
        "in": torch.randn(count, HIDDEN) / count**0.5,
        "bias": torch.zeros(HIDDEN),
        "out": torch.randn(HIDDEN) / HIDDEN**0.5,
        "direct": torch.zeros(count),
        "offset": torch.zeros(1),
    }
    optimiser = torch.optim.Adam([weight.requires_grad_() for weight in weights.values()])
    steps = 3000
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(signs), (1024,))
        odds = misfits.log_odds(signs[batch], weights) + np.log(ASSUMED / PLANTED)
        cost = torch.nn.functional.binary_cross_entropy_with_logits(odds, planted[batch])
        cost = cost + 5e-5 * sum(weights[name].square().sum() for name in ("in", "out", "direct"))
        optimiser.zero_grad()
        cost.backward()
        optimiser.step()
        schedule.step()
    print(f"{len(signs):,} unexpected forms, {int(planted.sum()):,} of them planted")
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def main(data: str) -> None:
    save_file(fit(list(cases(Path(data)))), Path(misfits.__file__).with_name(misfits.WEIGHTS))


if __name__ == "__main__":
    main(*sys.argv[1:])
