"""From counts to forms: a head rule and a tail rule, applied to the lemma, make a derivation."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from wuglab.models.analogy.beam import USUAL, Beam
from wuglab.models.analogy.cells import Cells
from wuglab.models.analogy.constants import Constants, Weights
from wuglab.models.analogy.junctions import Junctions
from wuglab.models.analogy.side import Questions, Side
from wuglab.models.cells import sort_tags
from wuglab.models.protocol import HELD_OUT
from wuglab.models.strings.alignment import split
from wuglab.models.strings.arrays import Counts, Floats, Ints, backwards, positions, ranges

# Questions are answered in batches that bound the memory. No answer depends on them.
_BATCH_RULES = 4_000_000  # The rules of the cells asked about, added up,
_OVERHEAD = 500  # with this many more for each question.
_THREADS = 4  # Batches at work at once.
_NO_RULE = 0.5  # The chance that an edge stays as it is, when no known rule applies to it.
_OVERLAP = 1e-9  # The weight of two rules that leave no core between them.


@dataclass(frozen=True)
class Batch:
    rows: Ints  # Which of the rows asked about these questions are.
    held: Ints
    derivations: pl.DataFrame  # question, form, mass, head, tail, source (the cell of the tail), together
    spare: Floats  # The mass that is left for the base distribution.

    def forms(self) -> pl.DataFrame:
        """Question, form and mass, best first. Rules that yield one string add up."""
        forms = _add_up(self.derivations, "question", "form")
        # Rounded, so that a tie is broken by spelling and not by the order in which floats were added.
        return forms.sort("question", -pl.col("mass").log().round(9), "form")


@dataclass(frozen=True)
class _Polls:
    """Each question put to its own cell, and then those of thin cells put to their neighbours."""

    questions: Questions
    asker: Ints
    weight: Floats  # Of each neighbour.


class Grammar:
    def __init__(self, train: pl.DataFrame, constants: Constants) -> None:
        """A row's `owner` is the lemma that it is held out with: *give up* owns the word *give*."""
        self.constants = constants
        owner = train.get_column("owner", default=train["lemma"])
        rows = train.select("lemma", owner=owner, tags=sort_tags(train["tags"]), form="form").unique()
        self.rows = rows.sort(pl.all())
        self._owned = self.rows.select("lemma", "owner").unique(maintain_order=True).with_row_index("number")
        self.lemmas = self._owned["lemma"]  # A word is here once for each of its owners.
        numbers = self.rows.select(pl.struct("lemma", "owner").rle_id().cast(pl.Int64))
        self.lemma_of_row = lemma = numbers.to_series().to_numpy()
        self.cells = Cells(self.rows["tags"], lemma)
        changes, cell = split(self.rows["lemma"], self.rows["form"]), self.cells.of_row
        meet = Junctions(self.rows["form"], lemma)
        self.head = Side(
            changes.select("head_old", "head_new"), backwards(self.lemmas), lemma, cell, meet.backwards
        )
        self.tail = Side(changes.select("tail_old", "tail_new"), self.lemmas, lemma, cell, meet.affinity)
        self._pairs = Counts(self._pair(cell, self.head.rule_of_row, self.tail.rule_of_row), lemma)
        # How many rules each cell has. An unseen one, at -1, may borrow from the broadest.
        owners = np.concatenate([side.entries.keys // len(side.rules) for side in (self.head, self.tail)])
        breadth = np.bincount(owners, minlength=1)
        self._breadth = np.append(breadth, breadth.max() * constants.neighbours)

    def _pair(self, cell: Ints, head: Ints, tail: Ints) -> Ints:
        return (cell * len(self.head.rules) + head) * len(self.tail.rules) + tail

    def derive(self, cells: pl.DataFrame, beam: Beam = USUAL) -> Iterator[Batch]:
        """The derivations of each lemma and tags, without the owner, or owners, in `held_out`."""
        held_out = self._numbers(cells.get_column(HELD_OUT, default=cells["lemma"].clear(len(cells))))
        asked = pl.DataFrame(
            {"lemma": cells["lemma"], "tags": sort_tags(cells["tags"]), "held_out": held_out}
        )
        asked = asked.with_row_index("row").with_columns(
            cell=positions(asked["tags"], self.cells.names), width=held_out.list.len().fill_null(1).clip(1)
        )
        # Words that end alike look up the same counts, so they are kept together.
        asked = asked.sort(backwards(asked["lemma"]), "cell")
        work = (self._breadth[asked["cell"].to_numpy()] + _OVERHEAD).cumsum()
        parts = asked.with_columns(batch=work // _BATCH_RULES).partition_by("batch", "width")
        threads = min(pl.thread_pool_size(), _THREADS)  # One in a worker, which has a core's share.
        with ThreadPoolExecutor(threads) as pool:
            yield from (pool.map if threads > 1 else map)(partial(self._derive, beam=beam), parts)

    def _numbers(self, owners: pl.Series) -> pl.Series:
        """For each owner or list of owners, where their words stand in `lemmas`."""
        rows = pl.select(owner=pl.concat_list(owners).cast(pl.List(pl.String))).with_row_index()
        found = (
            rows.explode("owner").join(self._owned, on="owner").group_by("index").agg(pl.col("number").sort())
        )
        return rows.join(found, on="index", how="left", maintain_order="left")["number"]

    def _derive(self, asked: pl.DataFrame, beam: Beam) -> Batch:
        numbers = [asked["held_out"].list.get(at, null_on_oob=True) for at in range(asked["width"][0])]
        held_out = [self.lemmas.gather(column) for column in numbers]
        lemmas = pl.concat([asked["lemma"], *held_out]).drop_nulls().unique(maintain_order=True)
        word, cell = positions(asked["lemma"], lemmas), asked["cell"].to_numpy()
        held = np.column_stack([column.cast(pl.Int64).fill_null(-1) for column in numbers])
        held_word = np.column_stack([positions(column, lemmas) for column in held_out])
        borrower, source, weight = self.cells.neighbours(asked["tags"], cell, held, self.constants)
        asker, source = np.append(np.arange(len(asked)), borrower), np.append(cell, source)
        size = self.cells.size(source, held[asker])
        polls = _Polls(Questions(word[asker], source, held[asker], held_word[asker], size), asker, weight)

        narrow = Beam(beam.floor, beam.width // 10)  # Every head will meet every tail.
        heads, no_head = self._choose(self.head, self.constants.head, backwards(lemmas), polls, narrow)
        tails, no_tail = self._choose(self.tail, self.constants.tail, lemmas, polls, beam)
        if len(borrower):
            heads = _add_up(heads, "question", "rule", "cut", "text")
        heads = heads.with_columns(backwards(heads["text"]))
        pairs, unpaired = _combine(heads.sort("question"), tails, len(asked), beam)
        question, mass = pairs["question"].to_numpy(), pairs["mass"].to_numpy()
        length = asked["lemma"].str.len_chars().to_numpy()[question]
        core = length - (pairs["cut"] + pairs["cut_head"]).to_numpy()
        together, lift = self._association(pairs, held[question])
        suppletive = (core == 0) & (together > 0) & (pairs["text"] != "").to_numpy()
        lifted = mass * lift * np.where((core > 0) | suppletive, 1, _OVERLAP)
        mass = lifted * (np.bincount(question, mass) / np.bincount(question, lifted))[question]
        kept, dropped = beam.prune(question, mass, len(asked))

        pairs = pairs.with_columns(mass=mass, together=together, core=core.clip(0)).filter(kept)
        lemma = pl.lit(asked["lemma"].gather(pairs["question"]))
        form = pl.concat_str("text_head", lemma.str.slice(pl.col("cut_head"), pl.col("core")), "text")
        form = form.str.strip_chars(" ")
        derivations = pairs.select(
            "question", "mass", "source", "together", form=form, head="rule_head", tail="rule"
        )
        spare = no_head + (1 - no_head) * no_tail + unpaired + dropped
        return Batch(asked["row"].cast(pl.Int64).to_numpy(), held, derivations, spare)

    def _choose(
        self, side: Side, weights: Weights, lemmas: pl.Series, polls: _Polls, beam: Beam
    ) -> tuple[pl.DataFrame, Floats]:
        """The rules of one side for each question, and the mass that none of them has."""
        size = len(polls.asker) - len(polls.weight)
        words, borrower = side.read(lemmas), polls.asker[size:]
        evidence = side.evidence(words, polls.questions, self.constants)
        mass, novel = evidence.probabilities(weights)
        lent = np.bincount(borrower, polls.weight * (1 - novel[size:]), size)
        passed = novel[:size] * np.where(lent > 0, self.constants.borrowed, 0)
        share = polls.weight * (passed / np.where(lent > 0, lent, 1))[borrower]
        mass *= np.append(np.ones(size), share)[evidence.question]

        question = polls.asker[evidence.question]
        source = polls.questions.cell[evidence.question]
        kept, dropped = beam.prune(question, mass, size, evidence.rule, source)
        rule, match = evidence.rule[kept], evidence.match[kept]
        found = pl.DataFrame(
            {
                "question": question[kept],
                "mass": mass[kept],
                "rule": rule,
                "source": source[kept],
                "cut": words.cut[match],
                "text": side.outcomes(words, rule, match),
            }
        )
        bare = np.bincount(question, minlength=size) == 0
        unchanged = pl.DataFrame({"question": np.flatnonzero(bare)}).with_columns(
            mass=_NO_RULE, rule=0, source=-1, cut=0, text=pl.lit("")
        )
        spare = np.where(bare, 1 - _NO_RULE, novel[:size] - passed + dropped)
        return pl.concat([found, unchanged], how="vertical_relaxed"), spare

    def _association(self, pairs: pl.DataFrame, held: Ints) -> tuple[Ints, Floats]:
        """How often two rules occur together in a cell, and how much more often that is than by chance.

        A prefix may go with one ending and not with another.
        """
        cell, head, tail = (pairs[name].to_numpy() for name in ("source", "rule_head", "rule"))
        together = self._pairs.without(self._pair(cell, head, tail), held)
        heads = self.head.entries.without(cell * len(self.head.rules) + head, held)
        tails = self.tail.entries.without(cell * len(self.tail.rules) + tail, held)
        expected = heads * tails / np.maximum(self.cells.size(cell, held), 1)
        return together, (together + self.constants.pairing) / (expected + self.constants.pairing)


def _add_up(table: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """The `mass` of each group. NumPy adds it in sorted order, so no digit depends on the threads."""
    table = table.select(*keys, "mass").sort(pl.all())
    first = table.select(pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()) for key in keys))
    starts = np.flatnonzero(first.to_series().to_numpy())
    return table[starts].with_columns(mass=np.add.reduceat(table["mass"].to_numpy(), starts))


def _combine(heads: pl.DataFrame, tails: pl.DataFrame, size: int, beam: Beam) -> tuple[pl.DataFrame, Floats]:
    """Each tail with each head of its question, if they are worth keeping, and the mass of the rest."""
    question = tails["question"].to_numpy()
    first = heads["question"].to_numpy().searchsorted(np.arange(size + 1))
    tail, head = ranges(first[question], first[question + 1])
    mass = tails["mass"].to_numpy()[tail] * heads["mass"].to_numpy()[head]
    ties = heads["rule"].to_numpy()[head], *(tails[name].to_numpy()[tail] for name in ("rule", "source"))
    kept, dropped = beam.prune(question[tail], mass, size, *ties)
    fronts = heads.select(pl.col("rule", "cut", "text").name.suffix("_head"))[head[kept]]
    return tails[tail[kept]].with_columns(*fronts, mass=mass[kept]), dropped
