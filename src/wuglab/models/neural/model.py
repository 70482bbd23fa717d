"""Fitted networks behind the model protocol."""

from dataclasses import asdict, dataclass

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray

from wuglab.models.ensemble import Ensemble
from wuglab.models.neural.examples import Examples
from wuglab.models.neural.network import Network
from wuglab.models.neural.runtime import infer
from wuglab.models.neural.search import beam_search
from wuglab.models.neural.vocabulary import END_CODE, Integers, Vocabulary
from wuglab.models.protocol import CELL, State

_NARROWEST_BEAM = 5  # When several guesses are wanted.
_SPARE_CHARACTERS = 8  # A guess may outgrow its lemma by this much more than any training form did.
_GUESSES = {"cell": pl.Int64, "form": pl.String, "log_prob": pl.Float64}


@dataclass(frozen=True)
class NeuralModel:
    vocabulary: Vocabulary
    network: Network

    def examples(self, rows: pl.DataFrame) -> Examples:
        return Examples(rows, self.vocabulary, self.network.codes.device)

    def log_prob(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        log_probs = np.empty(len(rows))
        if rows.is_empty():
            return log_probs
        examples = self.examples(rows)

        def score(group: Integers) -> None:
            log_probs[group] = self.network.log_prob(examples.batch(group)).cpu().numpy()

        infer(score, examples.by_length(self.network.lattice_cells))
        return log_probs

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        if cells.is_empty():
            return pl.DataFrame(schema=_GUESSES)
        examples = self.examples(cells.select(CELL))
        width = 1 if top == 1 else max(top, _NARROWEST_BEAM)

        def guess(group: Integers) -> pl.DataFrame:
            batch = examples.batch(group)
            limits = (batch.lemmas < END_CODE).sum(1) + self.vocabulary.growth + _SPARE_CHARACTERS
            codes, log_probs = beam_search(self.network.begin(batch), limits, width)
            forms = self.vocabulary.text(codes.flatten(0, 1).cpu().numpy())
            return pl.DataFrame([group.repeat(width), forms, log_probs.flatten().cpu().numpy()], _GUESSES)

        return (
            pl.concat(infer(guess, examples.by_length(2 * self.network.lattice_cells // width)))
            .filter(pl.col("log_prob").is_finite())
            .unique(["cell", "form"], keep="first", maintain_order=True)  # Accents in another order.
            .filter(pl.int_range(pl.len()).over("cell") < top)
            .sort("cell", maintain_order=True)
        )


@dataclass(frozen=True)
class NeuralModels(Ensemble):
    """One network, or several of one size and one vocabulary."""

    members: list[NeuralModel]
    sizes: dict[str, int]

    def _networks(self) -> torch.nn.ModuleList:
        return torch.nn.ModuleList(member.network for member in self.members)

    def state(self) -> State:
        vocabulary = asdict(self.members[0].vocabulary)
        weights = {name: value.cpu().numpy() for name, value in self._networks().state_dict().items()}
        return State({"networks": len(self.members), "sizes": self.sizes, "vocabulary": vocabulary}, weights)

    def inherit(self, state: State) -> None:
        """Take the weights of a model with another vocabulary. What that lacked keeps its own."""
        old, new = Vocabulary(**state.config["vocabulary"]), self.members[0].vocabulary
        rows = {kind: torch.tensor(pairs).T for kind, pairs in new.shared_numbers(old).items()}
        for number, member in enumerate(self.members):
            for name, weight in member.network.state_dict().items():
                theirs = torch.tensor(state.arrays[f"{number % state.config['networks']}.{name}"]).to(weight)
                if (kind := member.network.numbered.get(name.partition(".")[0])) is None:
                    weight.copy_(theirs)
                else:
                    weight[rows[kind][0]] = theirs[rows[kind][1]]

    def load(self, state: State) -> None:
        self._networks().load_state_dict({name: torch.tensor(array) for name, array in state.arrays.items()})
