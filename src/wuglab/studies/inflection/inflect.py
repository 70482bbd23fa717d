"""`wuglab inflect`: a trained model's guesses for a form, a paradigm or a table of cells."""

import unicodedata
from typing import Unpack

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.lexicon import read_cells
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import frame_digest
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.studies.inflection.options import InflectOptions
from wuglab.studies.inflection.tag_checks import check_tags, check_typed_tags
from wuglab.studies.inflection.trained import ModelSource, TrainedModel, load_model

log = Notes(__name__)


class InflectResult(Result):
    """`forms` has lemma, tags, form and log_prob: the cells in the order asked, best guess first."""

    def __init__(self, forms: pl.DataFrame, signature: str) -> None:
        super().__init__("inflect", {"forms": forms}, {"guesses": forms.height}, signature)
        self.forms = forms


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
        check_tags(trained, cells)
    cells = _with_paradigms(trained, cells, options["pos"])
    encoded = cells.with_columns(spelling.encode_all(cells["lemma"]))
    if encoded.select((pl.col("lemma").str.len_chars() > limits.WORD_LENGTH).any()).item():
        raise WuglabError(f"A lemma has more than {limits.WORD_LENGTH} symbols, which is the limit.")

    guesses = trained.fitted.predict(encoded, top)
    forms = cells[guesses["cell"]].hstack(spelling.decode(guesses.select("form", "log_prob"), ["form"]))
    return InflectResult(forms, trained.result_signature({"top": top}, cells=frame_digest(cells)))


def _typed_cell(model: TrainedModel, lemma: str, tags: str) -> pl.DataFrame:
    lemma, tags = (unicodedata.normalize("NFC", text.strip()) for text in (lemma, tags))
    if not lemma:
        raise WuglabError("The lemma is empty. Give a word to inflect.")
    spelling = model.spelling()
    if spelling.segments and " " not in lemma and len(lemma) > 1 and lemma not in spelling.symbols:
        raise WuglabError(f"This model reads phonemes. Put spaces between those of {lemma!r}, inside quotes.")
    tags = tags if split_tags(tags) else ""
    check_typed_tags(model, tags)
    return pl.DataFrame({"lemma": [lemma], "tags": [tags]})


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
