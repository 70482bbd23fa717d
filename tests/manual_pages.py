"""The README and the pages of docs/, parsed, and the real commands to hold them against."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt
from typer.main import get_command

from wuglab.cli.app import app

ROOT = Path(__file__).parent.parent
PROGRAM = get_command(app)


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return self.path.name

    @cached_property
    def text(self):
        return self.path.read_text("utf-8")

    @cached_property
    def tokens(self):
        return MarkdownIt().enable("table").parse(self.text)

    @property
    def blocks(self):
        """The language and the text of each fenced block."""
        return [(token.info, token.content) for token in self.tokens if token.type == "fence"]

    @property
    def spans(self):
        return [child for token in self.tokens for child in token.children or []]

    @property
    def inline_code(self):
        return [span.content for span in self.spans if span.type == "code_inline"]

    @property
    def links(self):
        return [span.attrs[key] for span in self.spans for key in ("href", "src") if key in span.attrs]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        titles = [self.tokens[at + 1] for at, token in enumerate(self.tokens) if token.type == "heading_open"]
        texts = ["".join(span.content for span in title.children) for title in titles]
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


README = Page(ROOT / "README.md")
DOCS = {path.stem: Page(path) for path in sorted(ROOT.glob("docs/*.md"))}
PAGES = [README, *DOCS.values()]


def options_of(command):
    """The command's options by their spelling, such as `--out`."""
    return {p.opts[0]: p for p in PROGRAM.commands[command].params if p.param_type_name == "option"}
