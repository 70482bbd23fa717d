"""Lemmas of which only a part inflects, and the places that the other part can take in a form.

    lemma            head      rest       form               the head's form
    übereinstimmen   stimmen   überein    stimmte überein    stimmte
                                          übereingestimmt    gestimmt
    give up          give      up         gave up            gave

A lexeme is split on the evidence of its own forms alone, or leaving a lexeme out would not be exact.
"""

from typing import NamedTuple

import polars as pl
from rapidfuzz.distance import Levenshtein

from wuglab.data.tags import part_of_speech

LAST = 99  # The slot after all the words of the head's form.
WHOLE = -1  # Stands for an order where the lemma inflects in one piece after all.


class Split(NamedTuple):
    head: str
    rest: str
    front: bool
    """Whether the rest stands before the head in the lemma."""
    glue: str
    """What stands between them: a space, a hyphen or nothing."""


SPLIT = {"head": pl.String, "rest": pl.String, "front": pl.Boolean, "glue": pl.String}


class Order(NamedTuple):
    slot: int
    """How many words of the head's form precede the rest. Auxiliaries and articles are among them."""
    glue: str | None
    """What joins the rest to the word after it, or in the last slot to the one before. None: the lemma's."""


# Model files refer to these by number. Where several fit a form, the first is taken to be its order.
ORDERS = (
    *(Order(slot, glue) for glue in (None, " ") for slot in (0, LAST, 1, 2, 3)),
    *(Order(slot, "") for slot in (0, LAST)),
)
STAYS = {True: ORDERS.index(Order(0, None)), False: ORDERS.index(Order(LAST, None))}  # By `front`.
FOLLOWS = ORDERS.index(Order(LAST, " "))

_SLOT = pl.col("order").replace_strict(dict(enumerate(order.slot for order in ORDERS)), default=None)
_GLUE = pl.coalesce(
    pl.col("order").replace_strict(dict(enumerate(order.glue for order in ORDERS)), default=None), "glue"
)


def splits(lemma: str, particles: bool) -> list[Split]:
    """Every way to split a lemma between its words and, with `particles`, inside its last word."""
    found = []
    for at, letter in enumerate(lemma[1:-1], 1):
        before, after = lemma[:at], lemma[at + 1 :]
        if letter in " -":
            found += [Split(before, after, False, letter), Split(after, before, True, letter)]
        elif particles and before[-1] not in " -" and " " not in after:
            found.append(Split(letter + after, before, True, ""))
    return found


def with_pos(rows: pl.DataFrame) -> pl.DataFrame:
    names = {tags: part_of_speech(tags) for tags in rows["tags"].unique()}
    return rows.with_columns(pos=pl.col("tags").replace_strict(names, return_dtype=pl.String).cast(pl.String))


def _before_slot(word: pl.Expr) -> pl.Expr:
    """The words that precede the slot, or null if no word would follow them."""
    inner = (pl.when(n == _SLOT).then(word.str.extract(f"^((?:[^ ]* ){{{n}}})")) for n in (1, 2, 3))
    return pl.coalesce(pl.when(_SLOT == 0).then(pl.lit("")), *inner)


def place(word: pl.Expr) -> pl.Expr:
    """The form, from the head's form, a split and an `order`. If there is no such slot, the rest is lost."""
    before = _before_slot(word)
    inside = before + pl.col("rest") + _GLUE + word.str.slice(before.str.len_chars())
    return pl.when(_SLOT == LAST).then(word + _GLUE + pl.col("rest")).otherwise(pl.coalesce(inside, word))


def remove(form: pl.Expr) -> pl.Expr:
    """The head's form that `place` turns into this form, or null if there is none."""
    before, ending, beginning = _before_slot(form), _GLUE + pl.col("rest"), pl.col("rest") + _GLUE
    after = form.str.slice(before.str.len_chars())
    return (
        pl.when(_SLOT == LAST)
        .then(pl.when(form.str.ends_with(ending)).then(form.str.strip_suffix(ending)))
        .when(before.is_null())
        .then(form)
        .when(after.str.starts_with(beginning))
        .then(before + after.str.strip_prefix(beginning))
    )


def take_apart(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with `pos`, their lemma's split if it has one, their `order`, and the head's form as `word`.

    In a row whose order is WHOLE, `word` is the form.
    """
    rows = with_pos(rows).with_row_index("row")
    lexeme = ["lemma", "pos"]
    candidates = pl.concat([_phrases(rows), _particles(rows)]).with_row_index("split")
    tried = rows.select("row", *lexeme, "form").join(candidates, on=lexeme)
    tried = tried.filter(pl.col("form").str.contains(pl.col("rest"), literal=True))
    fits = _fitting_orders(tried)

    # The lemma itself fits every split, and *gives up* begins with *give*: neither is evidence.
    inflected = pl.col("form") != pl.col("lemma")
    votes = fits.filter(inflected, (_GLUE != "") | (pl.col("glue") == "")).group_by("split").len("votes")
    voters = rows.join(candidates, on=lexeme, how="semi").filter(inflected).group_by(lexeme).len("voters")
    chosen = (
        candidates.join(votes, on="split")
        .join(voters, on=lexeme)
        .filter(2 * pl.col("votes") > pl.col("voters"))
        .sort(pl.col("voters") - pl.col("votes"), pl.col("head").str.len_chars(), *SPLIT)
        .unique(lexeme, keep="first")
        .select(*lexeme, "split", *SPLIT)
    )
    return (
        rows.join(chosen, on=lexeme, how="left", maintain_order="left")
        .join(
            fits.select("row", "split", "order", "word"),
            on=["row", "split"],
            how="left",
            maintain_order="left",
        )
        .with_columns(pl.col("order").fill_null(WHOLE), word=pl.coalesce("word", "form"))
        .drop("row", "split")
    )


def _fitting_orders(tried: pl.DataFrame) -> pl.DataFrame:
    """For each row and split, the first order that finds the rest in the form."""
    found = []
    for number, order in enumerate(ORDERS):
        # Only on its own side does the rest keep the lemma's glue. So *machte Aa* is like *stimmte überein*.
        own_side = pl.col("front") == (order.slot == 0) if order.slot in (0, LAST) else pl.lit(True)
        asked = tried.filter(own_side) if order.glue is None else tried
        asked = asked.with_columns(order=pl.lit(number, pl.Int64)).with_columns(word=remove(pl.col("form")))
        word = pl.col("word")
        found.append(asked.filter(word != "", word != pl.col("form"), word == word.str.strip_chars(" ")))
        tried = tried.join(found[-1], on=["row", "split"], how="anti")
        if tried.is_empty():
            break
    return pl.concat(found)


_CANDIDATES = {"lemma": pl.String, "pos": pl.String, **SPLIT}


def _phrases(rows: pl.DataFrame) -> pl.DataFrame:
    """Before a hyphen (*e-mail*), a rest that never moves is just the beginning of the word."""
    lexemes = rows.filter(pl.col("lemma").str.contains("[ -]")).select("lemma", "pos").unique()
    found = [
        (lemma, pos, *split)
        for lemma, pos in lexemes.iter_rows()
        for split in splits(lemma, particles=False)
        if split.glue == " " or not split.front
    ]
    return pl.DataFrame(found, _CANDIDATES, orient="row")


def _particles(rows: pl.DataFrame) -> pl.DataFrame:
    """Beginnings of lemmas that follow a form as a word.

    Welsh *tiriaist ti*, of *tirio*, only looks so, and so does Spanish *se lava*, of *lavarse*.
    """
    spaced = rows.filter(pl.col("form").str.contains(" ", literal=True))
    ends = spaced.with_columns(rest=pl.col("form").str.split(" ").list.last())
    often = 4 * pl.len().over("lemma", "pos", "rest") >= pl.len().over("lemma", "pos")
    ends = ends.filter(pl.col("lemma").str.starts_with(pl.col("rest")), often)
    found = {
        (lemma, pos, *split)
        for lemma, pos, form, rest in ends.select("lemma", "pos", "form", "rest").unique().iter_rows()
        for glue in ["-" if lemma.startswith(f"{rest}-") else ""]
        if rest and len((split := Split(lemma[len(rest + glue) :], rest, True, glue)).head) > 1
        if " " not in split.head
        if Levenshtein.distance(word := form[: -len(rest) - 1], split.head)
        < Levenshtein.distance(word, lemma)
        if not split.head[1:].endswith(word)
    }
    return pl.DataFrame(sorted(found), _CANDIDATES, orient="row")
