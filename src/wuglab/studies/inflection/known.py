"""Inflecting a word of which some forms are known: *go* and *went* say more than *go*."""

import unicodedata
from collections.abc import Mapping, Sequence

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.lexemes import with_homonym
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.tags import part_of_speech, split_tags
from wuglab.errors import WuglabError
from wuglab.models.analogy.model import AnalogyModel
from wuglab.models.cells import sort_tags
from wuglab.studies.inflection.filling.answers import ROW
from wuglab.studies.inflection.filling.guesses import guess
from wuglab.studies.inflection.filling.holes import CELL
from wuglab.studies.inflection.tag_checks import check_typed_tags
from wuglab.studies.inflection.trained import TrainedModel


def known_forms(model: TrainedModel, known: str | Sequence[str] | Mapping[str, str]) -> pl.DataFrame:
    """`tags` and `form`, from `V;PST=went` or from a dictionary."""
    typed = [known] if isinstance(known, str) else known
    pairs = typed.items() if isinstance(typed, Mapping) else [text.rpartition("=")[::2] for text in typed]
    rows = []
    for tags, forms in pairs:
        if not split_tags(tags) or not forms.strip(" /"):
            raise WuglabError("Give each known form after its tags, as in `--known 'V;PST=went'`.")
        check_typed_tags(model, tags)
        rivals = [form.strip() for form in unicodedata.normalize("NFC", forms).split("/")]
        rows += [(tags.strip(), form) for form in rivals if form]
    return pl.DataFrame(rows, {"tags": pl.String, "form": pl.String}, orient="row")


def own_paradigms(model: TrainedModel) -> pl.DataFrame:
    """The rows that a model was trained on. Only an analogy model keeps them."""
    member = model.fitted.members[0]
    if not isinstance(member, AnalogyModel):
        raise WuglabError(
            f"Known forms are compared with whole paradigms, and a {model.name} model does not keep any. "
            "Name a lexicon with --train, such as the one that the model was trained on."
        )
    return _as_lexemes(member.training_rows())


def from_known(
    cells: pl.DataFrame, known: pl.DataFrame, train: pl.DataFrame, spelling: Spelling, plain: pl.DataFrame
) -> pl.DataFrame:
    """Guesses for one lemma's `cells`, as a model gives them: `cell`, `form` and `log_prob`.

    The probability that the paradigms leave for other forms goes to the `plain` guesses from the lemma.
    """
    known = known.with_columns(spelling.encode_all(known["form"]), lemma=pl.lit(cells["lemma"][0]))
    if known.select((pl.col("form").str.len_chars() > limits.WORD_LENGTH).any()).item():
        raise WuglabError(f"A known form has more than {limits.WORD_LENGTH} symbols, which is the limit.")
    known = _as_lexemes(known).unique(maintain_order=True)
    asked = _as_lexemes(cells.with_columns(form=None)).select(*CELL, cell=pl.int_range(pl.len()))
    given = asked.join(known, on=CELL).select("cell", "form", probability=1 / pl.len().over("cell"))
    parts, holes = [given], asked.join(known, on=CELL, how="anti")
    if len(holes):
        found = guess(known, holes.select(CELL).unique().sort(CELL), train.select(ROW), seed=0).forms
        found = holes.join(found, on=CELL).select("cell", "form", "probability")
        left = found.group_by("cell").agg(left=(1 - pl.sum("probability")).clip(0))
        plain = plain.cast({"cell": pl.Int64}).join(holes, on="cell", how="semi")
        plain = plain.join(left, on="cell", how="left")
        share = pl.col("log_prob").exp() * pl.col("left").fill_null(1)
        parts += [found, plain.select("cell", "form", probability=share)]
    every = pl.concat(parts).group_by("cell", "form").agg(log_prob=pl.sum("probability").log())
    return every.filter(pl.col("log_prob").is_finite()).sort("cell", -pl.col("log_prob"), "form")


def _as_lexemes(rows: pl.DataFrame) -> pl.DataFrame:
    parts = {tags: part_of_speech(tags) for tags in rows["tags"].unique()}
    rows = rows.with_columns(sort_tags(rows["tags"]), pos=pl.col("tags").replace_strict(parts))
    return with_homonym(rows).select(ROW)
