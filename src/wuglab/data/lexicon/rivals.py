"""Rivals that were typed into one field, as in *dreamed, dreamt*."""

import polars as pl

from wuglab.data.lexicon.layouts.headings import resembles
from wuglab.data.options import ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import tidy
from wuglab.errors import WuglabError

_MARKS = (",", "،", ";", "/", " ~ ")  # Without its spaces, a tilde marks reduplication or a nasal vowel.
_BRACKETED = r"^([^()]+) \(([^()]+)\)$"
_TWO_LINES = r"^(.*\w)\s*\n\s*(\w.*)$"
_FORM, _PIECES = pl.col("form"), pl.col("pieces")


def part_rivals(
    rows: pl.DataFrame, options: ReadOptions, findings: Findings, wide: bool = False
) -> pl.DataFrame:
    """A row for each rival. The user's marks always part them, and so does a slash in a `wide` table."""
    if options.rivals is not None:
        for mark in "" if options.rivals == "none" else options.rivals.replace(" ", ""):
            rows = _parted(_split(rows, mark), pl.lit(True))
        return rows
    top = rows.head(1000)
    if 2 * top.select(
        (_FORM.str.contains(r"\w\|\w") & ~pl.col("lemma").str.contains(r"\|")).sum()
    ).item() > len(top):
        raise WuglabError(
            f"{findings.name}: most forms have a | inside, as in cat|s. If these are segmentations, choose "
            "the column of whole forms with --columns. If the bar separates alternative forms, "
            "give `--rivals '|'`."
        )
    rows = _with_commas(_with_commas(rows, _BRACKETED), _TWO_LINES) if wide else rows
    if not rows["form"].str.contains_any(list(_MARKS)).any():
        return rows
    if wide:
        rows = _parted(_split(rows, "/"), pl.lit(True))
    parted, whole = [rows.clear()], [rows.clear()]
    for mark in _MARKS:
        own = pl.col("lemma").str.contains(mark, literal=True)  # A phrase keeps its own comma.
        added = _FORM.str.contains(mark, literal=True) & ~own
        if not rows.select(added.any()).item():
            continue
        rows = _split(rows, mark)
        between = added & ~_PIECES.list.contains("")  # /wɛnt/ keeps its slashes.
        # Where a lemma such as d/l shows that the mark can be a letter, only a space tells that it is none.
        spaced = _FORM.str.contains(rf"\s{mark}|{mark}\s")
        inside = pl.col("lemma").str.contains(rf"\S{mark}\S").any()
        letter = own.any() if options.segments else inside & ~spaced
        parted.append(rows.filter(between & ~letter).drop("pieces"))
        whole.append(rows.filter(between & letter).drop("pieces"))
        rows = _parted(rows, between & ~letter)
    several = "with several forms in one field, read as alternatives unless you give `--rivals none`"
    findings.record("parted_rivals", pl.concat(parted).unique("line", keep="first"), several)
    doubtful = "with a mark that lemmas have too, read as one form unless you give --rivals that mark"
    findings.record("unparted_rivals", pl.concat(whole).unique("line", keep="first"), doubtful)
    return rows


def _with_commas(rows: pl.DataFrame, two_words: str) -> pl.DataFrame:
    """*learned (learnt)* is two forms, and so are those words on two lines of one cell.

    A remark or a reflexive particle is no second form. It is unlike the first, or other lexemes have it too.
    """
    found = rows.filter(_FORM.str.contains(two_words) & ~pl.col("lemma").str.ends_with(")"))
    found = found.select("lemma", "form", _FORM.str.extract_groups(two_words).struct.unnest())
    pairs = found.filter(pl.col("lemma").n_unique().over("2") == pl.col("lemma").n_unique().over("form"))
    joined = {
        text: f"{first}, {second}"
        for text, first, second in pairs.drop("lemma").unique().rows()
        if resembles(first, second) and (first[0] == second[0] or first[-2:] == second[-2:])
    }
    return rows.with_columns(_FORM.replace(joined))


def _split(rows: pl.DataFrame, mark: str) -> pl.DataFrame:
    return rows.with_columns(pieces=_FORM.str.split(mark).list.eval(tidy(pl.element())))


def _parted(rows: pl.DataFrame, where: pl.Expr) -> pl.DataFrame:
    """The frequency of a field is not that of any one of its rivals, so they get none."""
    filled = _PIECES.list.filter(pl.element() != "")
    rows = rows.with_columns(
        form=pl.when(where, _PIECES.list.len() > 1).then(filled).otherwise(pl.concat_list(_FORM)),
        frequency=pl.when(where, filled.list.len() > 1).then(pl.lit("")).otherwise("frequency"),
    )
    return rows.drop("pieces").explode("form").with_columns(_FORM.fill_null(""))
