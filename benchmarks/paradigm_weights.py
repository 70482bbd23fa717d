"""Fit the paradigm model's network: python benchmarks/paradigm_weights.py $DATA [EPOCHS]

It learns from tables with holes that are cut at random from lexicons of seventeen languages. No benchmark of
`fill` or `audit` uses any of these languages. It overwrites the package's weights.
"""

import sys
from collections.abc import Iterator
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np
import polars as pl
import torch
from paradigm_data import spoil, training_lexicons, varied
from safetensors.numpy import save_file

from wuglab.models.paradigm import network
from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.network import Inputs
from wuglab.models.paradigm.table import Table
from wuglab.models.paradigm.words import Words

# Full paradigms, other lexemes, the share of their cells that is known, whether they teach, and lemmas.
SITUATIONS = [
    *[(10, 100, 0.2, False, True)] * 3,
    (25, 100, 0.1, False, True),
    (50, 100, 0.2, False, True),
    (140, 60, 0.2, False, True),
    (140, 60, 0.3, False, True),
    (0, 60, 0.2, True, True),
    (3, 150, 0.3, True, True),
    (0, 80, 0.5, True, False),
    (0, 60, 0.85, True, True),
    (0, 2000, 0.9, True, True),
    (1500, 2000, 0.3, False, True),
]
QUESTIONS = 150
HEADS, CHANNELS = 4, 6


def exercise(rows: pl.DataFrame, situation: tuple, random: np.random.Generator) -> tuple[Inputs, np.ndarray]:
    """The evidence for some hidden forms, and which guesses are right."""
    full, others, share, teach, cited = situation
    lexemes = rows.select("lemma", "pos").unique().sort("lemma", "pos")
    full = min(full, len(lexemes) * 2 // 3)
    lexemes = lexemes[random.permutation(len(lexemes))[: full + others]].with_row_index("lexeme")
    rows = rows.join(lexemes, on=["lemma", "pos"]).sort("lexeme", "tags", "form")
    rows = rows.unique(["lexeme", "tags"], keep="first", maintain_order=True)
    known = (rows["lexeme"] < full) | pl.Series(random.random(len(rows)) < share)
    hidden = rows.filter(~known)
    # Each lexeme is asked about equally often, so that the largest paradigms do not crowd out the others.
    # Those with an irregular known form are asked about more often, since they are few and matter most.
    shown = rows.filter(known)
    bags = [Words(shown[name]).bag for name in ("form", "lemma")]
    shown = shown.with_columns(change=bags[0] - bags[1])
    odd = shown.filter(pl.len().over("tags", "change") <= 0.02 * pl.len().over("tags"))["lexeme"]
    chance = hidden.select(pl.len().over("lexeme") ** -0.5 * (1 + 8 * pl.col("lexeme").is_in(odd.implode())))
    chance = chance.to_series().to_numpy()
    hidden = hidden[random.choice(len(hidden), min(QUESTIONS, len(hidden)), False, chance / chance.sum())]
    lexemes = lexemes.select(
        pl.when(pl.lit(cited)).then("lemma"), teaches=(pl.col("lexeme") < full) | teach, origin="lexeme"
    )
    given = rows.filter(known)
    if teach and random.random() < 0.5:  # A field table has slips, which must not spread.
        given = spoil(given, 40, int(random.integers(1 << 30)))
    table = Table(lexemes, given, hidden["tags"])
    lexeme = hidden["lexeme"].cast(pl.Int64).to_numpy()
    evidence = ParadigmModel(table).evidence(lexeme, table.cells(hidden["tags"]))
    right = evidence.forms == hidden["form"].gather(evidence.inputs.question_of_guess)
    return evidence.inputs, right.to_numpy(writable=True)


def exercises(data: Path) -> Iterator[tuple[Inputs, np.ndarray]]:
    random = np.random.default_rng(0)
    for rows in training_lexicons(data):
        for situation in SITUATIONS:
            yield exercise(rows, situation, random)
            yield exercise(varied(rows, random), situation, random)


def sum_by(values: torch.Tensor, owner: torch.Tensor, size: int) -> torch.Tensor:
    return values.new_zeros(size, values.shape[1]).index_add(0, owner, values)


def loss(given: Inputs, right: torch.Tensor, weights: dict) -> torch.Tensor:
    """Minus the log probability of the right guess, or of none, summed over the questions."""
    weighed = network.weigh(given, weights, torch, sum_by)
    odds, none = weighed.guesses.double().exp(), weighed.none.double().exp()
    sums = sum_by(torch.stack([odds, odds * right], 1), given.question_of_guess, len(none))
    return ((sums[:, 0] + none).log() - torch.where(sums[:, 1] > 0, sums[:, 1], none).log()).sum()


def fit(batches: list[tuple[Inputs, np.ndarray]], epochs: int) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    tensors = [
        (
            Inputs(*(torch.tensor(np.ascontiguousarray(getattr(given, f.name))) for f in fields(given))),
            torch.tensor(right),
        )
        for given, right in batches
        if len(right)
    ]
    example, vote, guess, question = (part.shape[1] for part in astuple(batches[0][0])[:4])
    sizes = {
        "example": (example, 24, HEADS),
        "vote": (vote + 3 * HEADS, 48, CHANNELS),
        "guess": (guess + question + 3 * CHANNELS, 48, 1),
        "none": (question + CHANNELS, 16, 1),
    }
    weights = {}
    for name, (inputs, hidden, outputs) in sizes.items():
        weights[f"{name}.in"] = torch.randn(inputs, hidden) / inputs**0.5
        weights[f"{name}.bias"] = torch.zeros(hidden)
        weights[f"{name}.out"] = torch.randn(hidden, outputs) * 0.3 / hidden**0.5
    optimiser = torch.optim.AdamW(
        [w.requires_grad_() for w in weights.values()], weight_decay=0.05, fused=True
    )
    together = 3  # Tables in one step.
    steps = epochs * (len(tensors) // together)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=steps, pct_start=0.1)
    for epoch in range(epochs):
        order, total = torch.randperm(len(tensors)).tolist(), 0.0
        for step in range(len(tensors) // together):
            optimiser.zero_grad()
            for number in order[step * together : (step + 1) * together]:
                cost = loss(*tensors[number], weights) / QUESTIONS
                cost.backward()
                total += cost.item()
            torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1}: loss {total / len(tensors):.4f}", flush=True)
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def main(data: str, epochs: str = "12") -> None:
    weights = fit(list(exercises(Path(data))), int(epochs))
    save_file(weights, Path(network.__file__).with_name(network.WEIGHTS))


if __name__ == "__main__":
    main(*sys.argv[1:])
