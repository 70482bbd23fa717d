"""`wuglab count`."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()


@app.command()
@options.reads_lexicon
def count(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...", help="Wikipedia XML dumps, plain text or CoNLL-U; files or folders."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The list, such as deu.tsv or deu.tsv.gz.")
    ] = None,
    lexicon: Annotated[
        str | None, typer.Option("--lexicon", metavar="LEXICON", help="Also count its multiword forms.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="ISO", help="Whose rules of case and elision to follow.")
    ] = None,
    min_count: Annotated[int, typer.Option(min=1, metavar="N", help="Leave out rarer words.")] = 1,
    jobs: options.Jobs = None,
    **reading: Unpack[ReadKeywords],
) -> None:
    """Make a frequency list from a corpus."""
    from wuglab.studies.counting.count import count

    result = count(
        corpora, out, lexicon=lexicon, language=language, min_count=min_count, jobs=jobs, **reading
    )
    if out is None:
        output.print_table(result.counts)
