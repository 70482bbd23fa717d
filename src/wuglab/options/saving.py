"""The options that say where a result is saved, and in which formats."""

from functools import partial
from os import PathLike
from typing import Annotated, Literal, TypedDict

from wuglab.options.declare import Option

Place = str | PathLike[str]
saving = partial(Option, group="Saving")


class SavingTables(TypedDict, total=False):
    """For a result without charts."""

    out: Annotated[Place | None, saving(None, "DIR", "Save the tables and report.html in this folder.")]
    xlsx: Annotated[bool, saving(False, "", "Also write tables.xlsx, for spreadsheets.")]


class Saving(SavingTables, total=False):
    figures: Annotated[
        Literal["svg", "pdf", "png"] | None, saving(None, "", "Also write each chart in this format.")
    ]
