"""The README and the pages of docs/, parsed, and the real commands to hold them against."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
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
        html = " ".join(part.content for part in self.tokens + self.spans if part.type.startswith("html"))
        marked = [span.attrs[key] for span in self.spans for key in ("href", "src") if key in span.attrs]
        return marked + re.findall(r'(?:href|src)="(.*?)"', html)

    @cached_property
    def sections(self):
        """The text under each heading, subsections included, by the anchor that GitHub gives it."""
        lines, found, uses = self.text.splitlines(), {}, Counter()
        headings = [pair for pair in pairwise(self.tokens) if pair[0].type == "heading_open"]
        for at, (heading, title) in enumerate(headings):
            words = "".join(span.content for span in title.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            end = next((later.map[0] for later, _ in headings[at + 1 :] if later.tag <= heading.tag), None)
            found[f"{anchor}-{uses[anchor]}" if uses[anchor] else anchor] = "\n".join(
                lines[heading.map[0] : end]
            )
            uses[anchor] += 1
        return found


README = Page(ROOT / "README.md")
DOCS = {path.stem: Page(path) for path in sorted(ROOT.glob("docs/*.md"))}
PAGES = [README, *DOCS.values()]


def options_of(command):
    """The command's options by their spelling, such as `--out`."""
    return {p.opts[0]: p for p in PROGRAM.commands[command].params if p.param_type_name == "option"}
