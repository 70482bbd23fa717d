"""`wuglab fill`: guess every hole of a lexicon from the known cells of its lexeme."""

from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.errors import WuglabError
from wuglab.models.cells import sort_tags
from wuglab.notes import Notes
from wuglab.report.wording import counted
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.inflection.filling.answers import no_answers, read_answers
from wuglab.studies.inflection.filling.completed import BANDS, Original
from wuglab.studies.inflection.filling.elicit import questions
from wuglab.studies.inflection.filling.holes import CELL, find_holes
from wuglab.studies.inflection.filling.task import Filling, Task
from wuglab.studies.inflection.options import FillOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)

_NO_GUESS = "nothing is known of the lexeme, or every guess was rejected"


class FillResult(Result):
    """`filled` has the known forms and the guesses, and `elicit` the forms to ask for next.

    `unfilled` lists the absent cells that were not filled, with the reason. `table` is the user's own table
    with the best guesses written in. `lexicon` has the known forms alone, for any other function.
    """

    def __init__(self, filling: Filling) -> None:
        task, best, trial = filling.task, filling.best["probability"], filling.found.trial
        self._filling, self.lexicon = filling, filling.lexicon
        blank = filling.holes.join(filling.best, on=CELL, how="anti").with_columns(reason=pl.lit(_NO_GUESS))
        unfilled = pl.concat([filling.unfilled, blank]).sort(CELL)
        tables = {
            "filled": filling.filled(),
            "elicit": _elicit(filling),
            "unfilled": self.lexicon.spelling.decode(unfilled, ["lemma"]),
        }
        summary = {
            "lexicon": self.lexicon.name,
            "given": len(self.lexicon.rows),
            "holes": len(best),
            "sure": int((best >= BANDS["sure"]).sum()),
            "unfilled": len(unfilled),
            "expected_accuracy": best.mean(),
            "hidden": len(trial),
            "hidden_accuracy": trial["right"].mean(),
            "table": task.original.name(),
        }
        inputs = {"lexicon": task.lexicon.digest, "asked": frame_digest(task.holes)}
        inputs |= {"train": task.train.digest} if task.train else {}
        inputs |= {"answers": frame_digest(filling.answers)} if len(filling.answers) else {}
        super().__init__("fill", tables, summary, signature({"top": task.top, "seed": task.seed}, inputs))
        self.filled, self.elicit, self.unfilled = (self.tables[name] for name in tables)

    def with_answers(self, answers: TableSource) -> "FillResult":
        """The result after these answers, which replace any earlier ones. This result stays as it is.

        It is quick, because it guesses again only the lexemes whose answers changed, and the least certain
        holes of those cells. `fill` with `answers` guesses every hole again.
        """
        task = self._filling.task
        result = FillResult(Filling(task, read_answers(answers, task.lexicon, task.holes), self._filling))
        result.notes, result.origin = self.notes, self.origin
        return result

    @cached_property
    def table(self) -> pl.DataFrame:
        return self._filling.completed().frame()

    def headline(self) -> str:
        holes, sure = self.summary["holes"], self.summary["sure"]
        if not holes:
            return "The lexicon has no holes to fill."
        return (
            f"Filled {counted(holes, 'hole')}. Expect about {self.summary['expected_accuracy']:.0%} of the "
            f"guesses to be right; the probability is {BANDS['sure']:.0%} or more for {sure:,} of them."
        )

    def page(self) -> "Page":
        from wuglab.studies.inflection.filling.report import fill_page

        return fill_page(self.headline(), self.summary, self.tables, self._filling.found.trial)

    def _write(self, folder: Path, xlsx: bool, figures: str | None) -> None:
        super()._write(folder, xlsx, figures)
        self._filling.completed().write(folder, xlsx)


@command
def fill(lexicon: LexiconSource, **options: Unpack[FillOptions]) -> FillResult:
    """Guess up to `top` forms for every hole, and say which forms to ask a speaker for next.

    The model learns from `train` if that is given, and otherwise from the lexicon itself.
    """
    reading, source = ReadOptions.of(options), options["train"]
    words = read_lexicon(lexicon, reading, need_forms=source is None, need_lemmas=False, expect_holes=True)
    words = replace(words, spelling=deepcopy(words.spelling))
    train = None
    # The options that describe a file's layout are the lexicon's.
    plain = replace(reading, columns=None, sheet=None)
    if source is not None:
        with plain.other_file(options["train_encoding"], "--train-encoding") as own:
            train = read_lexicon(source, own, words.spelling, need_lemmas=False, expect_holes=True)
        _check_shared_cells(words, train)
    holes, unfilled = find_holes(words, [train] if train else [], options["holes"])
    answers = no_answers(words)
    if options["answers"] is not None:
        with plain.other_file(options["answers_encoding"], "--answers-encoding") as own:
            answers = read_answers(options["answers"], words, holes, own)
    task = Task(
        words, Original.of(words), train, holes, unfilled, options["top"], options["plain"], options["seed"]
    )
    filling = Filling(task, answers)
    if len(filling.unfilled):
        log.info(
            "Left %s unfilled, since the lexemes seem not to have them. unfilled.tsv gives the reasons, and "
            "`--holes all` fills them too.",
            counted(len(filling.unfilled), "absent cell"),
        )
    if len(words.defective):
        log.info("The table marks %s as having no form.", counted(len(words.defective), "cell"))
    if blank := len(filling.holes) - len(filling.best):
        log.warning("No guess for %s: %s.", counted(blank, "hole"), _NO_GUESS)
    return FillResult(filling)


def _check_shared_cells(words: Lexicon, train: Lexicon) -> None:
    mine, theirs = words.cells["tags"], train.cells["tags"]
    if not set(sort_tags(mine)) & set(sort_tags(theirs)):
        raise WuglabError(
            f"{words.name} and {train.name} have no cell in common: one has {mine[0]}, and the other "
            f"{theirs[0]}. Write the tags in the same way in both, or leave out --train."
        )


def _elicit(filling: Filling) -> pl.DataFrame:
    """The questions, with an empty `form` for the answer, and the lexemes' own columns such as a gloss."""
    best = filling.best.select(*CELL, "probability", guess="form")
    holes = filling.holes.join(best, on=CELL, how="left", maintain_order="left")
    hole, gain = questions(filling.found, 1 - holes["probability"].fill_null(0).to_numpy())
    asked = holes[hole].select(
        *CELL, pl.Series("gain", gain), "guess", "probability", form=pl.lit(None, pl.String)
    )
    about = filling.lexicon.lexemes.drop("identifier", "label", *asked.columns[len(LEXEME) :], strict=False)
    asked = asked.join(about, on=LEXEME, maintain_order="left")
    return filling.lexicon.spelling.decode(asked, ["lemma", "guess"])
