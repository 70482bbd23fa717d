"""`wuglab coverage`, `wuglab profile` and `wuglab deck`: which forms a treebank shows in use."""

import logging
import sys
from typing import TYPE_CHECKING, Annotated, Unpack

import typer
from typer import Argument

import wuglab
from wuglab.cli import output
from wuglab.cli.options import TREEBANK, Json, Treebank, command
from wuglab.errors import WuglabError
from wuglab.studies.usage.options import CoverageOptions, DeckOptions, ProfileOptions

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()
log = logging.getLogger(__name__)
_SAVE_DECK = "--out deck.apkg writes it for Anki, and --out sheets.html as a worksheet."


@command(app)
def coverage(
    treebanks: Annotated[list[str], Argument(metavar="TREEBANK...", help=TREEBANK)],
    json: Json = False,
    **options: Unpack[CoverageOptions],
) -> None:
    """Count how many lexemes a treebank shows in their full paradigm."""
    result = wuglab.coverage(treebanks, **options)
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
    output.point_to_report(options["out"])


@command(app)
def profile(
    treebank: Treebank,
    more: Annotated[list[str] | None, Argument(metavar="WORD", hidden=True)] = None,
    json: Json = False,
    **options: Unpack[ProfileOptions],
) -> None:
    """Show which forms of each lexeme are really used: profiles, maps and a dictionary."""
    out, lemma = options["out"], options["lemma"]
    if more and not lemma:
        raise WuglabError(f"profile takes one treebank, and then {more[0]}. Words go after --lemma.")
    options["lemma"] = [*lemma, *(more or [])]
    result = wuglab.profile(treebank, dictionary=out is not None, **options)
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


@command(
    app,
    out={
        "metavar": "FILE",
        "help": "An Anki package (.apkg), a table (.tsv, .xlsx), a worksheet (.html), or a folder "
        "for all three.",
    },
)
def deck(
    treebank: Annotated[str, Argument(metavar="TREEBANK", help=f"{TREEBANK} Or an edited table of cards.")],
    json: Json = False,
    **options: Unpack[DeckOptions],
) -> None:
    """Make flash cards for the commonest forms of the commonest lexemes, each in a real sentence."""
    out = options["out"]
    result = wuglab.deck(treebank, **options)
    if json:
        output.print_json(result.summary)
    elif sys.stdout.isatty():
        output.print_table(
            result.cards.select("lemma", "label", "form", "example").head(10), "The first cards"
        )
    else:
        output.print_table(result.cards)
    log.info("%s\n%s", result.describe(), f"Deck: {out}" if out else _SAVE_DECK)
