"""`wuglab inflect`: a trained model's guesses for a form, a paradigm or a table of cells."""

import unicodedata
from typing import Unpack

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.lexicon import read_cells, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import frame_digest
from wuglab.data.tags import part_of_speech, split_tags
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.studies.inflection.known import from_known, known_forms, own_paradigms
from wuglab.studies.inflection.options import InflectOptions
from wuglab.studies.inflection.tag_checks import check_tags, check_typed_tags
from wuglab.studies.inflection.trained import ModelSource, TrainedModel, load_model

log = Notes(__name__)

_RIVALS = 5  # Guesses from the lemma alone that compete with those from known forms.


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
    Its `known` forms, such as `{"V;PST": "went"}`, are compared with the paradigms of the lexicon `train`,
    or with those that an analogy model keeps.
    """
    input, top = options["input"], options["top"]
    if (lemma is None) == (input is None):
        raise WuglabError("Give either a lemma, or --input with a table of lemmas and tags.")
    if options["known"] and input is not None:
        raise WuglabError("--known is for one lemma. To complete a table of known forms, use `wuglab fill`.")
    if options["train"] is not None and not options["known"]:
        raise WuglabError("--train only serves to compare known forms with. Give these with --known.")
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
    known, pos = known_forms(trained, options["known"]), options["pos"]
    if pos is None and len(known) and part_of_speech(known["tags"][0]) in trained.paradigms:
        pos = part_of_speech(known["tags"][0])
    cells = _with_paradigms(trained, cells, pos)
    encoded = cells.with_columns(spelling.encode_all(cells["lemma"]))
    if encoded.select((pl.col("lemma").str.len_chars() > limits.WORD_LENGTH).any()).item():
        raise WuglabError(f"A lemma has more than {limits.WORD_LENGTH} symbols, which is the limit.")

    guesses = trained.fitted.predict(encoded, max(top, _RIVALS) if len(known) else top)
    inputs = {"cells": frame_digest(cells)}
    if len(known):
        inputs["known"] = frame_digest(known)
        if options["train"] is None:
            paradigms = own_paradigms(trained)
        else:
            reading = ReadOptions.of({**options, "segments": spelling.segments})
            lexicon = read_lexicon(options["train"], reading, spelling, expect_holes=True)
            paradigms, inputs["train"] = lexicon.rows, lexicon.digest
        guesses = from_known(encoded, known, paradigms, spelling, guesses)
        guesses = guesses.filter(pl.int_range(pl.len()).over("cell") < top)
    forms = cells[guesses["cell"]].hstack(spelling.decode(guesses.select("form", "log_prob"), ["form"]))
    return InflectResult(forms, trained.result_signature({"top": top}, **inputs))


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
