"""The reasons behind ι: what the rest of the language expects of a word, and on whose example."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME, with_homonym
from wuglab.errors import WuglabError
from wuglab.models.rules import CONTEXT, Reasoning, ReasoningLearner
from wuglab.scoring.folds import unseen_lemmas
from wuglab.scoring.measure import irregularity
from wuglab.scoring.wug_test import lessons

SUPPORTERS = 8  # How many are named for a form. All are counted.
_WORTH_SHOWING = 0.001


@dataclass(frozen=True)
class Explanation:
    lemma: str
    forms: pl.DataFrame
    """A row for each attested or expected form of each cell, the likeliest first."""
    known: bool
    """False for a wug word, which has no attested forms."""
    derived_from: str | None
    left_out: list[str]
    """The lemmas whose own forms the model was kept from."""
    near: list[str]
    """For a wug word, the lemmas that it may be a misspelling of."""


class Explainer:
    """Fitted once, so that each word takes a moment. Each score is that of `leave_one_out`."""

    def __init__(self, learner: ReasoningLearner, marked: pl.DataFrame) -> None:
        """`marked` is a lexicon as `folds.mark_derived` gives it."""
        self._marked = marked.with_columns(unseen=unseen_lemmas(marked))
        self._model = learner.fit(lessons(learner, marked), None, 0)
        self._taught = set(marked.filter("trains")["lemma"].unique())

    def explain(self, lemma: str, pos: str | None, top: int) -> Explanation:
        chosen = self._marked if pos is None else self._marked.filter(pos=pos)
        if chosen.is_empty():
            known = ", ".join(filter(None, self._marked["pos"].unique().sort())) or "none"
            raise WuglabError(f"The lexicon has no part of speech {pos!r}. It has: {known}.")
        own = chosen.filter(lemma=lemma)
        paradigm = own if own.height else _usual_cells(chosen, lemma)
        # A derived verb and an underived noun with one lemma are judged without different roots.
        parts = []
        for rows in paradigm.partition_by("family"):
            unseen = rows["unseen"][0].to_list()
            if self._taught.issubset(unseen):
                raise WuglabError(
                    f"There is nothing to compare {lemma!r} with. Add other lexemes to the lexicon."
                )
            parts.append(_expectations(self._model.without(unseen), rows, top))
        return Explanation(
            lemma=lemma,
            forms=pl.concat(parts).sort("pos", "homonym", "tags", -pl.col("log_prob").round(12), "form"),
            known=own.height > 0,
            derived_from=next(iter(own["derived_from"].drop_nulls()), None),
            left_out=own["unseen"].explode().drop_nulls().unique().sort().to_list(),
            near=[] if own.height else _near(chosen, lemma),
        )


def _usual_cells(rows: pl.DataFrame, lemma: str) -> pl.DataFrame:
    """A wug word gets the cells that at least a twentieth as many lexemes have as have the commonest."""
    sizes = rows.group_by("tags").agg(pl.col("pos").min(), size=pl.col("lemma").n_unique())
    usual = sizes.filter(20 * pl.col("size") >= pl.col("size").max().over("pos"))
    nothing = pl.lit(None, pl.String)
    return with_homonym(usual).with_columns(
        lemma=pl.lit(lemma),
        form=nothing,
        family=nothing,
        unseen=pl.lit([], pl.List(pl.String)),
    )


def _expectations(model: Reasoning, rows: pl.DataFrame, top: int) -> pl.DataFrame:
    cells = rows.select(*LEXEME, "tags").unique().sort(*LEXEME, "tags")
    guesses = model.predict(cells, top)
    guesses = guesses.filter(
        pl.col("cell").is_first_distinct() | (pl.col("log_prob") > np.log(_WORTH_SHOWING))
    )
    expected = cells[guesses["cell"]].with_columns(guesses["form"], guesses["log_prob"])
    attested = rows.drop_nulls("form").select(*LEXEME, "tags", "form", attested=True).unique()
    forms = attested.join(expected, on=[*LEXEME, "tags", "form"], how="full", coalesce=True)
    forms = forms.with_columns(pl.col("attested").fill_null(False))
    log_prob = forms["log_prob"].to_numpy(writable=True)
    if (unexpected := np.isnan(log_prob)).any():
        log_prob[unexpected] = model.log_prob(forms.filter(unexpected))
    reasons = model.reasons(forms)
    return forms.hstack(reasons).select(
        *LEXEME, "tags", "form", "attested",
        pl.Series("probability", np.exp(log_prob)),
        pl.Series("log_prob", log_prob),
        pl.Series("irregularity", irregularity(log_prob)),
        "rule",
        pl.col("supporters").list.len().alias("support"),
        pl.col("supporters").list.head(SUPPORTERS),
        *(name for name in CONTEXT if name in reasons),
    )  # fmt: skip


def _near(rows: pl.DataFrame, word: str, count: int = 5) -> list[str]:
    """The lemmas that have this word as a form, and then those with the closest spellings."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    owners = rows.filter(form=word)["lemma"].unique().sort().to_list()
    lemmas, edits = rows["lemma"].unique().sort().to_list(), 1 if len(word) < 5 else 2
    close = extract(
        word, lemmas, scorer=OSA.distance, processor=str.casefold, score_cutoff=edits, limit=count
    )
    return list(dict.fromkeys([*owners, *(lemma for lemma, _, _ in close)]))[:count]
