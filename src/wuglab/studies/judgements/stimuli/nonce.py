"""`wuglab nonce`: made-up words for a wug test, each with its regular form and its irregular rivals."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.grammar.names import cell_name
from wuglab.data.lexicon.lemma_list import read_lemmas
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.errors import WuglabError
from wuglab.models.acceptability.coining import FREEDOMS
from wuglab.models.analogy.patterns import Rule, generalise
from wuglab.models.strings.alignment import split
from wuglab.notes import Notes
from wuglab.report.wording import counted, listed, named
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.results.writers import to_json
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.options import NonceOptions
from wuglab.studies.judgements.stimuli import design, real_words
from wuglab.studies.judgements.stimuli.pool import Pool
from wuglab.studies.judgements.words import in_symbols_of

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)

_POOL, _POOL_A_WORD, _USUAL_COUNT = 200, 15, 40  # Words to choose from.
_MARKED = r"\b(IMP|SBJV|COND|NEG|PASS|FUT|CVB)\b"  # Harder to elicit than a plain tense.
_SAMPLE = 40_000  # Rows by which the cells are compared.
_ITEMS = (
    "lemma",
    "tags",
    "form",
    "regularity",
    "group",
    "matched_set",
    "pattern",
    "support",
    "context",
    "like",
)


class NonceResult(Result):
    """`items` has a row a form, for a rating task, and `words` a row a word, for a production task.

    `groups` shows how well the groups are matched.
    """

    def __init__(self, name: str, items: pl.DataFrame, signature: str) -> None:
        self.name, self.items = name, items
        is_regular = pl.col("regularity") == "regular"
        self.words = items.group_by("lemma", maintain_order=True).agg(
            pl.col("tags", "group", "matched_set").first(),
            regular=pl.col("form").first(),
            irregular=pl.col("form").filter(~is_regular).first(),
            regular_support=pl.col("support").first(),
            irregular_support=pl.col("support").filter(~is_regular).max().fill_null(0),
            length=pl.col("length").first(),
            wordlikeness=pl.col("wordlikeness").first(),
        )
        means = pl.col("regular_support", "irregular_support", "length", "wordlikeness").mean()
        self.groups = self.words.group_by("group", maintain_order=True).agg(pl.len().alias("words"), means)
        summary = {
            "lexicon": name,
            "tags": items["tags"][0],
            "words": self.words.height,
            "forms": items.height,
        }
        tables = {"items": items, "words": self.words, "groups": self.groups}
        super().__init__("nonce", tables, summary | {"groups": self.groups.to_dicts()}, signature)

    def describe(self) -> str:
        """What was made, in a sentence."""
        words, forms = counted(self.words.height, "word"), counted(self.items.height, "form")
        cell = f"{cell_name(self.summary['tags'])} ({self.summary['tags']})"
        return f"{words} with {forms} for the {cell}. Read them all before you use them."

    def page(self) -> "Page":
        from wuglab.studies.judgements.stimuli.report import nonce_page

        return nonce_page(self)

    def _write(self, folder: Path, xlsx: bool, figures: str | None) -> None:
        """PsychoPy reads the CSV files as conditions, and jsPsych the JSON files as timeline variables."""
        super()._write(folder, xlsx, figures)
        for name in ("items", "words"):
            self.tables[name].write_csv(folder / f"{name}.csv", include_bom=True)
            (folder / f"{name}.json").write_bytes(f"{to_json(self.tables[name])}\n".encode())


@command
def nonce(lexicon: LexiconSource, **options: Unpack[NonceOptions]) -> NonceResult:
    """Make up words in Albright and Hayes's four groups, matched for length and word-likeness.

    A word lies on an island of reliability for the `regular` change, for an `irregular` one, for `both` or
    for `neither`. With `lemmas`, the user's own words get their forms and groups instead.
    """
    count, seed, reading = options["count"], options["seed"], ReadOptions.of(options)
    words = read_lexicon(lexicon, reading)
    tags = _cell(words, options["tags"])
    own = (
        None
        if options["lemmas"] is None
        else _read_lemmas(options["lemmas"], options["list_encoding"], words)
    )
    word_list = real_words.word_list(words, reading, options)
    pool = Pool(words, tags, word_list)
    chosen = _balanced(pool, count, seed, words.name) if own is None else _given(pool, own, seed, words)

    items = chosen.drop("pattern").join(
        pool.forms(chosen["lemma"], options["top"]), on="lemma", maintain_order="left_right"
    )
    items = items.with_columns(lemma=pool.written(items["lemma"]), tags=pl.lit(tags))
    items = items.select(*_ITEMS, "length", "wordlikeness").with_columns(
        pl.col("support", "wordlikeness").round(4), pl.col("context").replace("", None)
    )
    settings = {"tags": tags, "count": count if own is None else None, "top": options["top"], "seed": seed}
    inputs = {"lexicon": words.digest} | ({"frequency": word_list.digest} if word_list else {})
    inputs |= {} if own is None else {"lemmas": frame_digest(own.to_frame())}
    settings |= {"segments": words.spelling.segments or None}
    return NonceResult(named(words.name, words.language), items, signature(settings, inputs))


def _balanced(pool: Pool, count: int, seed: int, name: str) -> pl.DataFrame:
    """The strictest way of coining words that fills all the groups, or else the one that comes nearest."""
    tries = []
    for freedom in FREEDOMS:
        pool.coin(max(_POOL, _POOL_A_WORD * count), seed, freedom)
        if (words := pool.words()).height:
            rivalled = words.filter(pl.col("pattern") != "")
            words = rivalled if rivalled.height >= 3 * count else words
            tries.append(chosen := design.matched(design.with_groups(words, count), count))
            if chosen.height == count and chosen["group"].n_unique() == min(
                count, 4 if rivalled.height else 2
            ):
                break
    if not tries:
        raise WuglabError(
            f"No new words could be made from the lemmas of {name} in this cell. Use a larger lexicon, or "
            "give your own words with --lemmas."
        )
    chosen = max(tries, key=lambda words: (words.height * words["group"].n_unique(), words.height))
    if missing := [group for group in design.GROUPS[:count] if group not in chosen["group"]]:
        log.warning(
            "No word could be made for %s: %s. The lexicon has too few words in this cell that resemble each "
            "other and share such a change. Try another cell with --tags, or a larger lexicon.",
            "this group" if len(missing) == 1 else "these groups",
            listed(missing),
        )
    if chosen.height < count:
        log.warning(
            "The lexicon yields only %s in balanced groups, not %s.", counted(chosen.height, "word"), count
        )
    return chosen


def _given(pool: Pool, own: pl.Series, seed: int, words: Lexicon) -> pl.DataFrame:
    """The user's words in their order. The coined words serve to set the limits of the groups."""
    pool.coin(_POOL_A_WORD * _USUAL_COUNT, seed, 1)
    lemmas, unfit = pool.add(own)
    if unfit:
        shown = listed([f"“{words.spelling.decode_word(lemma)}”" for lemma in unfit[:5]])
        message = (
            f"No rule fits {counted(len(unfit), 'word')}, such as {shown}. Write them as lemmas are written."
        )
        if not lemmas:
            raise WuglabError(message)
        log.warning("%s", message)
    grouped = design.with_groups(pool.words(), _USUAL_COUNT).with_columns(
        pl.col("group").fill_null("between")
    )
    chosen = pl.DataFrame({"lemma": lemmas}).join(grouped, on="lemma", maintain_order="left")
    return chosen.with_columns(matched_set=pl.lit(None, pl.Int32))


def _cell(words: Lexicon, tags: str | None) -> str:
    """Without `tags`, a cell of single words that many lexemes have, with many kinds of change."""
    if tags:
        return str(validation.in_cells_of(words.rows, pl.DataFrame({"tags": [tags]})).item())
    rows = words.rows
    single = ~pl.col("form").str.contains(" ")
    plain = ~pl.col("tags").str.contains(_MARKED)
    for preferred in (pl.col("pos") == "V", plain, single, pl.col("form") != pl.col("lemma")):
        rows = kept if (kept := rows.filter(preferred.mean().over("tags") > 0.6)).height else rows
    size = pl.col("lemma").n_unique().over("tags")
    rows = rows.filter(2 * size >= size.max(), single | ~single.any())
    lemmas = rows["lemma"].unique().sort().gather_every(rows.height // _SAMPLE + 1)
    rows = rows.filter(pl.col("lemma").is_in(lemmas.implode()))
    changes = split(rows["lemma"], rows["form"]).with_columns(rows["tags"])
    kinds = Counter(dict.fromkeys(rows["tags"].unique(), 0))
    for end in ("head", "tail"):
        used = changes.select("tags", f"{end}_old", f"{end}_new").group_by(pl.all()).len()
        uses: Counter[tuple[str, Rule]] = Counter()
        for cell, old, new, count in used.rows():
            uses[cell, generalise(old, new)] += count
        kinds.update(cell for (cell, _), count in uses.items() if count > 1)
    varied = [cell for cell, count in kinds.items() if count >= 0.6 * max(kinds.values())]
    chosen = min(varied, key=lambda cell: (len(cell), "PL" in cell, cell))
    if words.rows["tags"].n_unique() > 1:
        log.info("The forms are for the cell %s. --tags chooses another.", chosen)
    return str(chosen)


def _read_lemmas(source: TableSource, encoding: str | None, words: Lexicon) -> pl.Series:
    lemmas = read_lemmas(source, encoding)
    if lemmas.is_empty():
        raise WuglabError(f"{lemmas.name} has no lemmas. Write one on each line.")
    return in_symbols_of(words, lemmas.to_frame("lemma"), lemmas.name)["lemma"].unique(maintain_order=True)
