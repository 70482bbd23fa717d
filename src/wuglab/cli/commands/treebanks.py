"""`wuglab coverage`, `wuglab profile` and `wuglab deck`: which forms a treebank shows in use."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from wuglab.cli import options, output
from wuglab.errors import WuglabError

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()
log = logging.getLogger(__name__)

Pos = Annotated[str, Option("--pos", metavar="UPOS", help="The part of speech, such as NOUN, VERB or ADJ.")]
Features = Annotated[
    str | None,
    Option(
        "--features",
        metavar="LIST",
        help="The features that define cells: Case,Number, or with their values, Case=Nom/Gen,Number.",
        show_default="inferred",
    ),
]


@app.command()
def coverage(
    treebanks: Annotated[list[str], Argument(metavar="TREEBANK...", help=options.TREEBANK)],
    pos: Pos = "NOUN",
    features: Features = None,
    out: options.Out = None,
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Count how many lexemes a treebank shows in their full paradigm."""
    from wuglab.studies.usage.coverage import coverage

    result = coverage(
        treebanks, pos=pos, features=features, encoding=encoding, out=out, xlsx=xlsx, figures=figures
    )
    for entry in result.treebanks:
        if entry["unattested_cells"]:
            log.info("%s: never attested: %s", entry["treebank"], ", ".join(entry["unattested_cells"]))
    if json:
        output.print_json(result.treebanks)
    elif not sys.stdout.isatty():
        output.print_table(result.table)
    else:
        headers = {"paradigm_size": "cells", "full_paradigms": "full", "percent_full": "% full"}
        if len(result.treebanks) > 1:
            headers["percent_full_at_common"] = (
                f"% full at\n{result.table['common_words'].drop_nulls()[0]:,} words"
            )
        output.print_table(result.table.select("treebank", "words", "lexemes", *headers).rename(headers))
        if len(result.treebanks) == 1:
            shown = result.distribution.filter(result.distribution["lexemes"] > 0)
            output.print_table(shown.drop("treebank"), "Cells per lexeme")
            output.print_table(result.curve.drop("treebank", "samples"), "Coverage of shorter stretches")
    output.point_to_report(out)


@app.command()
def profile(
    treebank: options.Treebank,
    more: Annotated[list[str] | None, Argument(metavar="WORD", hidden=True)] = None,
    lemma: Annotated[
        list[str] | None,
        Option(metavar="WORD...", help="Print these lexemes side by side. Any inflected form will do."),
    ] = None,
    pos: Pos = "NOUN",
    min_count: Annotated[int, Option(min=1, metavar="N", help="Map the lexemes with this many tokens.")] = 50,
    where: Annotated[
        list[str] | None,
        Option(
            metavar="GROUP",
            help="A group to map, such as Gender=Fem,ending=а/я. Repeat it. `paper`: Janda & Tyers' five.",
        ),
    ] = None,
    by: Annotated[
        str | None, Option(metavar="LIST", help="A map for each value of these, such as Gender,ending.")
    ] = None,
    features: Features = None,
    out: options.Out = None,
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Show which forms of each lexeme are really used: profiles, maps and a dictionary."""
    from wuglab.studies.usage.profile import profile

    if more and not lemma:
        raise WuglabError(f"profile takes one treebank, and then {more[0]}. Words go after --lemma.")
    result = profile(
        treebank, pos=pos, lemma=[*(lemma or []), *(more or [])], min_count=min_count, where=where or (),
        by=by or (), features=features, dictionary=out is not None, encoding=encoding, out=out, xlsx=xlsx,
        figures=figures,
    )  # fmt: skip
    if json:
        output.print_json(result.summary | ({"profiles": result.comparison} if lemma else {}))
    elif lemma:
        _print_side_by_side(result.comparison)
    elif out or sys.stdout.isatty():
        output.print_table(result.groups, "Correspondence analysis")
        if not out:
            log.info("--out DIR writes the profiles, the maps and the dictionary; --lemma WORD prints one.")
    else:
        output.print_table(result.profiles)
    output.point_to_report(out)


def _print_side_by_side(comparison: "pl.DataFrame") -> None:
    """A row a cell and a column a lexeme. Lemmas are in lower case, so none can be named `Cell`."""
    import polars as pl

    from wuglab.studies.usage.shares import BANDS

    text = pl.format("{} {}%", "form", (100 * pl.col("share")).round(1))
    lexemes = comparison.with_columns(text=text).partition_by("lemma")
    columns = {"Cell": lexemes[0]["label"]} | {own["lemma"][0]: own["text"] for own in lexemes}
    looks = {BANDS[0]: "bold", BANDS[2]: "dim"}
    styles = {
        (row, own["lemma"][0]): looks[band]
        for own in lexemes
        for row, band in enumerate(own["band"])
        if band in looks
    }
    output.print_table(pl.DataFrame(columns), styles=styles)


@app.command()
def deck(
    treebank: options.Treebank,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="An Anki package (.apkg), a table (.tsv, .xlsx), or a folder for both."),
    ] = None,
    pos: Annotated[str, Option(metavar="LIST", help="Parts of speech.")] = "NOUN,VERB,ADJ",
    lexemes: Annotated[
        int, Option(min=1, metavar="N", help="Take this many of the commonest lexemes.")
    ] = 500,
    cover: Annotated[
        float, Option(metavar="SHARE", help="Take forms up to this share of a lexeme's use.")
    ] = 0.7,
    min_count: Annotated[int, Option(min=1, metavar="N", help="Leave out lexemes with fewer tokens.")] = 5,
    features: Features = None,
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Make flash cards for the commonest forms of the commonest lexemes, each in a real sentence."""
    from wuglab.studies.usage.deck import deck

    result = deck(
        treebank, pos=pos, lexemes=lexemes, cover=cover, min_count=min_count, features=features,
        encoding=encoding, out=out, xlsx=xlsx, figures=figures,
    )  # fmt: skip
    if json:
        output.print_json(result.summary)
    elif sys.stdout.isatty():
        output.print_table(
            result.cards.select("form", "lemma", "share", "example").head(10), "The first cards"
        )
    else:
        output.print_table(result.cards)
    log.info("%s\n%s", result.describe(), f"Deck: {out}" if out else "--out deck.apkg writes it for Anki.")
