"""Arguments and options that several commands share. Each command gives the default."""

import inspect
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from typer import Argument, Option

from wuglab.data.options import DEFAULTS
from wuglab.models.registry import MODELS

Lexicon = Annotated[
    str,
    Argument(
        metavar="LEXICON",
        help="A file (UniMorph, CSV, xlsx, Paralex, CoNLL-U), `example`, `opencorpora`, or a UniMorph code "
        "such as deu.",
    ),
]
TREEBANK = "A CoNLL-U file, a folder, an archive, or a name such as UD_Russian-SynTagRus."
Treebank = Annotated[str, Argument(metavar="TREEBANK", help=TREEBANK)]
RESUMES = "Folder for the tables, report.html and the finished fits, from which an interrupted run goes on."
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Folder for the tables and report.html.")]
Model = Annotated[str, Option("--model", metavar="NAME", help=f"One of: {', '.join(MODELS)}.")]
Seed = Annotated[int, Option("--seed", min=0, metavar="N", help="The same seed gives the same result.")]
Jobs = Annotated[
    int | None, Option("--jobs", min=1, metavar="N", help="Processes to use.", show_default="all cores")
]
Device = Annotated[str, Option("--device", metavar="D", help="PyTorch device, such as cpu or cuda.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run the fits on this Dask cluster.")
]
Derived = Annotated[
    Literal["separate", "keep"],
    Option("--derived", help="Leave lexemes like redo out of training and averages, or keep them in."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Xlsx = Annotated[bool, Option("--xlsx", help="Also write tables.xlsx, for spreadsheets.")]
Figures = Annotated[
    Literal["svg", "pdf", "png"] | None, Option("--figures", help="Also write each chart in this format.")
]

_PANEL = "Reading the input"
Encoding = Annotated[
    str, Option("--encoding", metavar="NAME", help="Such as cp1252 or utf-16.", rich_help_panel=_PANEL)
]
Segments = Annotated[
    bool, Option("--segments", help="Words are phonemes with spaces between them.", rich_help_panel=_PANEL)
]
_HELP = {
    "columns": ("LIST", "What the columns hold, in order: lemma, form, tags, pos, frequency, cell or -."),
    "sheet": ("NAME", "The sheet of the workbook that holds the lexicon."),
    "lemma_cell": ("TAGS", "The cell whose form serves as the lemma."),
    "decimal": ("MARK", "The decimal mark of frequencies: a point or a comma."),
    "rivals": ("MARKS|none", "The marks that part rivals in one field, such as ',/'."),
    "tag_case": ("keep|ignore", "Whether V;PST and v;pst are two cells or one."),
}
_READING = {"encoding": Encoding, "segments": Segments} | {
    name: Annotated[str | None, Option(metavar=metavar, help=text, rich_help_panel=_PANEL)]
    for name, (metavar, text) in _HELP.items()
}
_Command = TypeVar("_Command", bound=Callable[..., None])


def reads_lexicon(command: _Command) -> _Command:
    """Give a command an option for each field of `ReadOptions`. They arrive in its `**reading`."""
    signature = inspect.signature(command)
    *own, _ = signature.parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=_READING[name])
        for name, default in asdict(DEFAULTS).items()
    ]
    command.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
    return command
