"""Arguments and options that several commands share. Each command gives the default."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wuglab.models.registry import MODELS

Lexicon = Annotated[
    str,
    Argument(
        metavar="LEXICON",
        help="A file (UniMorph, CSV, xlsx, Paralex, CoNLL-U), `example`, or a UniMorph code such as deu.",
    ),
]
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Folder for the tables and report.html.")]
Model = Annotated[str, Option("--model", metavar="NAME", help=f"One of: {', '.join(MODELS)}.")]
Seed = Annotated[int, Option("--seed", min=0, metavar="N", help="The same seed gives the same result.")]
Jobs = Annotated[
    int | None, Option("--jobs", min=1, metavar="N", help="Processes to use.", show_default="all cores")
]
Device = Annotated[str, Option("--device", metavar="D", help="PyTorch device, such as cpu, cuda or mps.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Xlsx = Annotated[bool, Option("--xlsx", help="Also write tables.xlsx, for spreadsheets.")]
Figures = Annotated[
    Literal["svg", "pdf", "png"] | None, Option("--figures", help="Also write each chart in this format.")
]
Encoding = Annotated[str, Option("--encoding", metavar="NAME", help="Encoding of the input, such as cp1251.")]
Segments = Annotated[bool, Option("--segments", help="Words are phonemes separated by spaces.")]
