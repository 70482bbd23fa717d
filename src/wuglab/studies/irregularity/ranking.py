"""The list that users read first: the most irregular lexemes of each part of speech."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike, fspath

import polars as pl

from wuglab.data.grammar.names import cell_names, pos_name
from wuglab.data.lexicon.lemma_list import read_lemmas
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.report.wording import counted
from wuglab.scoring.scores import INFLECTED, SOUND, UNDERIVED, Irregularity
from wuglab.studies.irregularity.options import TOP, ListOptions

log = Notes(__name__)


@dataclass(frozen=True)
class Ranking:
    """Which lexemes to list. It changes no score and no statistic."""

    top: int = TOP
    pos: tuple[str, ...] = ()
    min_frequency: float | None = None
    exclude: frozenset[str] = frozenset()

    def but(self, options: ListOptions, lexemes: pl.DataFrame, has_frequencies: bool) -> "Ranking":
        """With the options that are given, checked against the `lemma` and `pos` of the lexicon."""
        ranking = replace(self, top=options.get("top", self.top))
        if pos := options.get("pos"):
            ranking = replace(ranking, pos=_parts_of_speech(pos, lexemes["pos"].unique().sort().to_list()))
        if (least := options.get("min_frequency")) is not None:
            if not has_frequencies:
                raise WuglabError(
                    "--min-frequency needs frequencies. Give a word list with --frequency, or name the "
                    "language with --language."
                )
            ranking = replace(ranking, min_frequency=least)
        if (exclude := options.get("exclude")) is not None:
            lemmas = _excluded(exclude, options.get("list_encoding"), lexemes["lemma"])
            ranking = replace(ranking, exclude=lemmas)
        return ranking

    def table(self, data: Irregularity) -> pl.DataFrame:
        """The largest part of speech first, and each lexeme with its least expected form."""
        listed = data.lexemes.with_columns(size=pl.len().over("pos")).filter(
            UNDERIVED,
            SOUND,
            pl.col("irregularity").is_not_null(),
            ~pl.col("lemma").is_in([*self.exclude]),
            pl.col("pos").is_in(self.pos) if self.pos else True,
            pl.col("frequency").fill_null(0) >= (self.min_frequency or 0),
        )
        listed = listed.sort(
            "size", "pos", "irregularity", descending=[True, False, True], maintain_order=True
        )
        listed = listed.filter(pl.int_range(pl.len()).over("pos") < self.top)
        worst = least_expected(data.cells.join(listed, on=LEXEME, how="semi", maintain_order="left"))
        listed = listed.join(worst, on=LEXEME, maintain_order="left")
        return listed.select(*LEXEME, "irregularity", "form", "prediction", "frequency", "tags")


def for_reading(ranking: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """A title and a table for each part of speech."""
    lists = {}
    for (pos,), rows in ranking.group_by("pos", maintain_order=True):
        kind = f"{pos_name(pos)}s" if pos_name(pos) != pos else f"lexemes ({pos})" if pos else "lexemes"
        cell = pl.col("tags").replace_strict(cell_names(rows["tags"], short=True))
        table = rows.with_columns(cell).rename({"prediction": "expected", "tags": "cell"}).drop("pos")
        lists[f"The most irregular {kind}"] = table.select(c for c in table if c.count())
    return lists or {"No lexeme fits the list that was asked for": ranking}


def least_expected(cells: pl.DataFrame) -> pl.DataFrame:
    """For each lexeme, the `form` that adds most to its score, its `tags`, and the `prediction` for them.

    That is the inflected form of highest ι that is no suspect, and if possible one that was not guessed.
    """
    merits = [SOUND, INFLECTED, pl.col("form") != pl.col("prediction"), pl.col("irregularity")]
    ranked = cells.sort(merits, descending=True, maintain_order=True)
    return ranked.unique(LEXEME, keep="first").select(*LEXEME, "tags", "form", "prediction")


def _parts_of_speech(asked: str | Iterable[str], known: list[str]) -> tuple[str, ...]:
    """`V`, `v`, `verb` and `verbs` all ask for the lexicon's verbs."""
    chosen = []
    for name in asked.split(",") if isinstance(asked, str) else asked:
        word = name.strip().casefold()
        found = [pos for pos in known if word in (pos.casefold(), pos_name(pos), f"{pos_name(pos)}s")]
        if not found:
            have = ", ".join(filter(None, known)) or "none"
            raise WuglabError(f"The lexicon has no part of speech {name.strip()!r}. It has: {have}.")
        chosen += found
    return tuple(chosen)


def _excluded(
    source: str | PathLike[str] | Iterable[str], encoding: str | None, lemmas: pl.Series
) -> frozenset[str]:
    """From a list in Python, or from a file."""
    if isinstance(source, str | PathLike):
        words = read_lemmas(fspath(source), encoding, lemmas)
    else:
        words = pl.Series(list(source), dtype=pl.String).str.strip_chars().str.normalize("NFC")
    if unknown := words.filter(~words.is_in(lemmas.unique().implode()) & (words != "")).to_list():
        some = ", ".join(unknown[:5]) + ", ..." * (len(unknown) > 5)
        log.info("The lexicon lacks %s of --exclude: %s", counted(len(unknown), "lemma"), some)
    return frozenset(words)
