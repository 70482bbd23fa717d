"""The options of `learn`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.running import Running
from wuglab.options.saving import Saving
from wuglab.scoring.options import MODEL

if TYPE_CHECKING:
    from wuglab.models.protocol import Learner


class LearnOptions(Running, Saving, ReadKeywords, total=False):
    model: Annotated["str | Learner", replace(MODEL, default="seq2seq")]
    rounds: Annotated[int, Option(54, "N", "Run at most this many rounds.", least=1)]
    step: Annotated[int, Option(100, "N", "How many lexemes each round adds, and tests on.", least=1)]
    arms: Annotated[
        str | Sequence[str],
        Option(
            "single,full,random,cut", "LIST", "The paper's arms are single and full; the others are controls."
        ),
    ]
    seeds: Annotated[int, Option(1, "N", "Run with this many seeds, counting up from the first.", least=1)]
    every: Annotated[
        int, Option(1, "N", "Run the controls and further seeds only in every Nth round.", least=1)
    ]
    treebank_encoding: Annotated[str, Option("utf-8", "NAME", "The encoding of the treebank.")]
