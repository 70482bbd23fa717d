"""Turning declared options into those of a command, and the arguments that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, wraps
from typing import Annotated, Any, Literal

import typer

from wuglab.cli.help import CommandHelp
from wuglab.messages import Mention
from wuglab.options.declare import Option
from wuglab.options.signatures import options_of

Lexicon = Annotated[
    str,
    typer.Argument(
        metavar="LEXICON",
        help="Your spreadsheet, or a file of UniMorph, Wiktextract, Paralex or CoNLL-U. A UniMorph code such "
        "as deu is downloaded. `example` is 2,000 English verbs, and `opencorpora` is Russian.",
    ),
]
TREEBANK = "A CoNLL-U file, a folder, an archive, or a name such as UD_Russian-SynTagRus."
Treebank = Annotated[str, typer.Argument(metavar="TREEBANK", help=TREEBANK)]
Json = Annotated[bool, typer.Option("--json", help="Print the figures as JSON, instead of a table.")]
RESUMES = "Save the tables and report.html in this folder. An interrupted run goes on where it stopped."


def command(app: typer.Typer, **changes: dict[str, Any]) -> Callable[[Callable[..., None]], None]:
    """Add a command that ends in `**options: Unpack[GROUP]`. It gets an option for each of the group's.

    `changes` are for what differs in a terminal, as in `out={"unset": "NAME-irregularity"}`.
    """

    def add(function: Callable[..., None]) -> None:
        options = {name: replace(own, **changes.get(name, {})) for name, own in options_of(function).items()}
        *named, _ = inspect.signature(function).parameters.values()

        @wraps(function)
        def run(**given: Any) -> None:
            function(**given | {name: options[name].default for name in options if given[name] is None})

        run.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [*named, *(_parameter(name, option) for name, option in options.items())]
        )
        run.__annotations__ = {}
        app.command(cls=CommandHelp, short_help=inspect.getdoc(function))(run)

    return add


@cache  # Most options are shared by many commands, and every start of the program makes them all.
def _parameter(name: str, option: Option) -> inspect.Parameter:
    kind: Any = Literal[option.choices] if option.choices else list[str] if option.repeated else option.kind
    shown = typer.Option(
        Mention(name).flag,
        metavar=option.metavar or None,
        help=option.help,
        show_default=option.unset or True,
        rich_help_panel=option.group or None,
    )
    default = None if option.default == () else option.default
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind | None, shown]
    )
