"""Using a trained model: guessing forms, scoring forms, and measuring accuracy."""

import unicodedata
from dataclasses import asdict
from difflib import get_close_matches
from typing import Any, Unpack

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_cells, read_lexicon
from wuglab.data.options import ReadKeywords, ReadOptions
from wuglab.data.tables.table import frame_digest
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError
from wuglab.models.protocol import ROW
from wuglab.notes import Notes
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring import evaluation
from wuglab.studies.inflection.options import InflectOptions, ScoreOptions
from wuglab.studies.inflection.train import ModelSource, TrainedModel, load_model

_WORDS = ["lemma", "form", "prediction"]

log = Notes(__name__)


class InflectResult(Result):
    """`forms` has lemma, tags, form and log_prob: the cells in the order asked, best guess first."""

    def __init__(self, forms: pl.DataFrame, signature: str) -> None:
        super().__init__("inflect", {"forms": forms}, {"guesses": forms.height}, signature)
        self.forms = forms


class ScoreResult(Result):
    """`cells` has lemma, tags, form, log_prob and irregularity."""

    def __init__(self, cells: pl.DataFrame, signature: str) -> None:
        super().__init__("score", {"cells": cells}, {"rows": cells.height}, signature)
        self.cells = cells

    def headline(self) -> str:
        expected = (self.cells["irregularity"] < 0).sum()
        return f"The model expected {expected:,} of the {self.cells.height:,} forms: their ι is below zero."


class EvaluateResult(Result):
    """Accuracies and edit distances, also as the one-row table `figures`; `errors` has the wrong guesses."""

    def __init__(self, figures: evaluation.Evaluation, errors: pl.DataFrame, signature: str) -> None:
        super().__init__("evaluate", {"errors": errors}, asdict(figures), signature)
        self.accuracy = figures.accuracy
        self.cell_accuracy = figures.cell_accuracy
        self.edit_distance = figures.edit_distance
        self.error_distance = figures.error_distance
        self.errors = errors
        self.figures = pl.DataFrame([figures])

    def headline(self) -> str:
        return f"The model's best guess is right for {self.accuracy:.1%} of the rows."


@command
def inflect(
    model: ModelSource, lemma: str | None = None, tags: str | None = None, **options: Unpack[InflectOptions]
) -> InflectResult:
    """Up to `top` guesses for one cell, or for each cell in `input`, a table of lemmas and tags.

    A lemma without tags gets every cell that the model was trained on, or those of the part of speech `pos`.
    """
    input, top = options["input"], options["top"]
    if (lemma is None) == (input is None):
        raise WuglabError("Give either a lemma, or --input with a table of lemmas and tags.")
    trained = load_model(model, options["device"])
    spelling = trained.spelling()
    if options["segments"] and not spelling.segments:
        raise WuglabError(
            "The model was trained without --segments. Leave that out, or train it again with it."
        )
    if input is None:
        cells = _typed_cell(trained, lemma or "", tags or "")
    else:
        cells = read_cells(input, ReadOptions.of({**options, "segments": spelling.segments}))
        _check_tags(trained, cells)
    cells = _with_paradigms(trained, cells, options["pos"])
    encoded = cells.with_columns(spelling.encode_all(cells["lemma"]))
    if encoded.select((pl.col("lemma").str.len_chars() > limits.WORD_LENGTH).any()).item():
        raise WuglabError(f"A lemma has more than {limits.WORD_LENGTH} symbols, which is the limit.")

    guesses = trained.fitted.predict(encoded, top)
    forms = cells[guesses["cell"]].hstack(spelling.decode(guesses.select("form", "log_prob"), ["form"]))
    return InflectResult(forms, _signature(trained, {"top": top}, cells=frame_digest(cells)))


@command
def score(model: ModelSource, lexicon: LexiconSource, **options: Unpack[ScoreOptions]) -> ScoreResult:
    """The log probability and the irregularity ι of each row of a lexicon.

    This is a wug test only for lexemes that the model was not trained on. `irregularity` sees to that.
    """
    trained = load_model(model, options["device"])
    words = _read_for(trained, lexicon, options)
    cells = evaluation.score(trained.fitted, words.rows.select(ROW))
    return ScoreResult(words.spelling.decode(cells, _WORDS), _signature(trained, {}, lexicon=words.digest))


@command
def evaluate(model: ModelSource, lexicon: LexiconSource, **options: Unpack[ScoreOptions]) -> EvaluateResult:
    """How often the model's best guess is the form in the lexicon, and how far off it is."""
    trained = load_model(model, options["device"])
    words = _read_for(trained, lexicon, options)
    rows = evaluation.guess(trained.fitted, words.rows.select(ROW))
    errors = words.spelling.decode(rows.filter(pl.col("form") != pl.col("prediction")), _WORDS)
    figures = evaluation.evaluate(rows)
    return EvaluateResult(figures, errors, _signature(trained, {}, lexicon=words.digest))


def _signature(model: TrainedModel, settings: dict[str, Any], **inputs: str) -> str:
    return signature({"model": model.name, **settings}, {"trained": model.digest, **inputs})


def _read_for(model: TrainedModel, lexicon: LexiconSource, options: ReadKeywords) -> Lexicon:
    words = read_lexicon(lexicon, ReadOptions.of(options), model.spelling())
    _check_tags(model, words.rows)
    return words


def _typed_cell(model: TrainedModel, lemma: str, tags: str) -> pl.DataFrame:
    lemma, tags = (unicodedata.normalize("NFC", text.strip()) for text in (lemma, tags))
    if not lemma:
        raise WuglabError("The lemma is empty. Give a word to inflect.")
    spelling = model.spelling()
    if spelling.segments and " " not in lemma and len(lemma) > 1 and lemma not in spelling.symbols:
        raise WuglabError(f"This model reads phonemes. Put spaces between those of {lemma!r}, inside quotes.")
    if unseen := [tag for tag in split_tags(tags) if tag not in model.tags]:
        by_case = {tag.upper(): tag for tag in model.tags}
        near = [by_case[tag] for tag in get_close_matches(unseen[0].upper(), by_case, n=1)]
        cure = f"Did you mean {near[0]!r}?" if near else "Leave out the tags to see every cell that it knows."
        raise WuglabError(f"The model never saw {_named(unseen)} in training. {cure}")
    trained_on = {split_tags(cell) for cells in model.paradigms.values() for cell in cells}
    if split_tags(tags) not in {(), *trained_on}:
        log.info("No cell had exactly the tags %r in training, so the model guesses from other cells.", tags)
    return pl.DataFrame({"lemma": [lemma], "tags": [tags if split_tags(tags) else ""]})


def _check_tags(model: TrainedModel, rows: pl.DataFrame) -> None:
    """A test set may have a few new tags. With no known tag at all, every figure would be meaningless."""
    cells = {cell: set(split_tags(cell)) for cell in rows["tags"].unique()}
    used = set().union(*cells.values())
    if used and not used & model.tags:
        raise WuglabError(
            f"The model never saw {_named(sorted(used))} in training, so it knows none of these cells. "
            f"Write them with {_named(sorted(model.tags))}, or check the columns with --columns."
        )
    unseen = {cell: tags - model.tags for cell, tags in cells.items() if tags - model.tags}
    if unseen:
        log.warning(
            "The model never saw %s in training. The rows concerned (%s of %s) are kept, and judged by their "
            "other tags.",
            _named(sorted(set().union(*unseen.values()))),
            f"{rows['tags'].is_in(list(unseen)).sum():,}",
            f"{rows.height:,}",
        )


def _named(tags: list[str]) -> str:
    more = f" and {len(tags) - 10} more" if len(tags) > 10 else ""
    return f"the tag{'s' * (len(tags) > 1)} {', '.join(map(repr, tags[:10]))}{more}"


def _with_paradigms(model: TrainedModel, cells: pl.DataFrame, pos: str | None) -> pl.DataFrame:
    """Put a whole paradigm in the place of each lemma that has no tags."""
    known = ", ".join(filter(None, model.paradigms)) or "none"
    if pos is not None and pos not in model.paradigms:
        raise WuglabError(f"The model has no part of speech {pos!r}. It has: {known}.")
    bare = cells["tags"] == ""
    if pos is None and len(model.paradigms) > 1 and bare.any():
        log.info("These are the paradigms of every part of speech (%s). Choose one with --pos.", known)
    paradigm = [cell for name, own in model.paradigms.items() if pos in (None, name) for cell in own]
    wanted = pl.DataFrame({"tags": "", "cell": list(dict.fromkeys(paradigm))})
    cells = cells.join(wanted, on="tags", how="left", maintain_order="left_right")
    return cells.select("lemma", tags=pl.coalesce("cell", "tags"))
