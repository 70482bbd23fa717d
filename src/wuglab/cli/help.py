"""How the help is laid out: commands by subject, and each command's options under headings."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

SUBJECTS = {
    "In the browser": ("serve",),
    "Preparing a lexicon": ("check", "audit", "fill", "count"),
    "Irregularity": ("irregularity", "study"),
    "Rules and classes": ("explain", "classes", "predictability"),
    "Speakers' judgements": ("nonce", "rate", "validate"),
    "Models": ("train", "inflect", "score", "evaluate"),
    "Forms in use": ("coverage", "profile", "deck", "learn"),
}


class ProgramHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        others = [name for name in self.commands if not any(name in names for names in SUBJECTS.values())]
        width = max(map(len, self.commands))
        sections = {
            subject: [(name.ljust(width), self.commands[name].short_help or "") for name in names]
            for subject, names in (SUBJECTS | {"Other commands": others}).items()
        }
        _write(sections, formatter)


class CommandHelp(TyperCommand):
    """Arguments are shown as the manual writes them, without Typer's braces and Python's types."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        shown = [own for own in self.get_params(ctx) if _is_argument(own) and own.get_help_record(ctx)]
        return [*(f"{own.metavar}" if own.required else f"[{own.metavar}]" for own in shown), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                heading = getattr(parameter, "rich_help_panel", None) or f"{parameter.param_type_name}s"
                name = f"{parameter.metavar}" if _is_argument(parameter) else re.sub("[<>]", "", row[0])
                text = re.sub(r"\[default: \((.*)\)\]$", r"[default: \1]", row[1])
                sections.setdefault(heading.capitalize(), []).append((name, text))
        _write(sections, formatter)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _write(sections: dict[str, list[tuple[str, str]]], formatter: Any) -> None:
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)
