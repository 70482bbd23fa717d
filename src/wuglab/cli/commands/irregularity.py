"""`wuglab irregularity` and `wuglab study`, which share most of their options."""

import logging
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords
from wuglab.errors import WuglabError

app = typer.Typer()
log = logging.getLogger(__name__)

Folds = Annotated[int, Option("--folds", min=2, metavar="N", help="Folds of the cross-validation.")]
Repeats = Annotated[
    int, Option("--repeats", min=1, metavar="N", help="Average over this many partitions into folds.")
]
FrequencyEncoding = Annotated[
    str | None,
    Option("--frequency-encoding", metavar="NAME", help="Encoding of word lists, if not that of --encoding."),
]
_OWN_OR_WORDFREQ = "the lexicon's own, or else wordfreq"


@app.command()
@options.reads_lexicon
def irregularity(
    lexicon: options.Lexicon,
    out: Annotated[
        Path | None, Option(metavar="DIR", help=options.RESUMES, show_default="NAME-irregularity")
    ] = None,
    model: options.Model = "transducer",
    frequency: Annotated[
        str | None, Option(metavar="FILE|wordfreq", help="Word frequencies.", show_default=_OWN_OR_WORDFREQ)
    ] = None,
    language: Annotated[
        str | None, Option(metavar="ISO", help="The lexicon's language.", show_default="from its name")
    ] = None,
    folds: Folds = 10,
    repeats: Repeats = 1,
    derived: options.Derived = "separate",
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    device: options.Device = "cpu",
    scheduler: options.Scheduler = None,
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    frequency_encoding: FrequencyEncoding = None,
    **reading: Unpack[ReadKeywords],
) -> None:
    """Score how irregular every form and lexeme of a language is."""
    from wuglab.results.folder import default_folder
    from wuglab.studies.irregularity.irregularity import irregularity

    out = out or default_folder(lexicon, "irregularity")
    result = irregularity(
        lexicon, out=out, model=model, frequency=frequency, frequency_encoding=frequency_encoding,
        language=language, folds=folds, repeats=repeats, derived=derived, seed=seed, jobs=jobs, device=device,
        scheduler=scheduler, xlsx=xlsx, figures=figures, **reading,
    )  # fmt: skip
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.most_irregular(), "The most irregular lexemes")
    output.point_to_report(out)


@app.command()
@options.reads_lexicon
def study(
    lexicons: Annotated[
        list[str] | None,
        Argument(metavar="LEXICON...", help="Files named after their languages, or UniMorph codes."),
    ] = None,
    paper: Annotated[
        bool, Option("--paper", help="Take the 28 lexicons of Wu et al. (2019) from UniMorph.")
    ] = False,
    out: Annotated[Path, Option(metavar="DIR", help=options.RESUMES)] = Path("wuglab-study"),
    model: options.Model = "transducer",
    frequency: Annotated[
        list[str] | None,
        Option(
            metavar="FOLDER|wordfreq",
            help="Word lists named after their languages. Repeat it: a language takes its first match.",
            show_default=_OWN_OR_WORDFREQ,
        ),
    ] = None,
    language: Annotated[
        list[str] | None,
        Option(metavar="NAME=ISO", help="The language of a lexicon whose name does not tell it. Repeat it."),
    ] = None,
    min_accuracy: Annotated[
        float, Option(metavar="SHARE", help="Leave less accurate languages out of the mixed models.")
    ] = 0.75,
    folds: Folds = 10,
    repeats: Repeats = 1,
    derived: options.Derived = "separate",
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    device: options.Device = "cpu",
    scheduler: options.Scheduler = None,
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    frequency_encoding: FrequencyEncoding = None,
    **reading: Unpack[ReadKeywords],
) -> None:
    """Test whether irregularity goes with frequency across many languages."""
    from wuglab.studies.irregularity.study import study

    result = study(
        lexicons or [], paper=paper, out=out, model=model, frequency=frequency or [],
        frequency_encoding=frequency_encoding, language=dict(map(_name_and_code, language or [])),
        min_accuracy=min_accuracy, folds=folds, repeats=repeats, derived=derived, seed=seed, jobs=jobs,
        device=device, scheduler=scheduler, xlsx=xlsx, figures=figures, **reading,
    )  # fmt: skip
    if json:
        output.print_json(result.summary)
    else:
        shown = ["language", "lexemes", "accuracy", "mean_irregularity", "form_r", "lexeme_r"]
        output.print_table(result.languages.select(shown))
    log.info("%s", result.describe())
    output.point_to_report(out)


def _name_and_code(text: str) -> tuple[str, str]:
    name, _, code = text.rpartition("=")
    if not name:
        raise WuglabError(f"In a study, --language says which lexicon it is for: --language NAME={text}.")
    return name, code
