"""The options of `validate`."""

from typing import Annotated

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.running import Device, Seed
from wuglab.options.saving import SavingTables
from wuglab.scoring.options import ModelChoice


class ValidateOptions(ModelChoice, Seed, Device, SavingTables, ReadKeywords, total=False):
    tags: Annotated[str | None, Option(None, "TAGS", "The cell of the gold forms, if GOLD has no tags.")]
    gold_encoding: Annotated[str | None, Option(None, "NAME", "The encoding of GOLD.", unset="utf-8")]
