"""The options that say where a result is saved, and in which formats."""

from functools import partial
from os import PathLike
from typing import Annotated, Literal, TypedDict

from wuglab.options.declare import Option

Place = str | PathLike[str]
saving = partial(Option, group="Saving")


class Folder(TypedDict, total=False):
    out: Annotated[Place | None, saving(None, "DIR", "Save the tables and report.html in this folder.")]


class Workbook(TypedDict, total=False):
    xlsx: Annotated[bool, saving(False, "", "Also write tables.xlsx, for spreadsheets.")]


class SavingTables(Folder, Workbook, total=False):
    """For a result without charts."""


class Saving(SavingTables, total=False):
    figures: Annotated[
        Literal["svg", "pdf", "png"] | None, saving(None, "", "Also write each chart in this format.")
    ]
