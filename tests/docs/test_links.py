"""Links lead somewhere, and a figure in the README stands in the very section that it links to."""

import re
from urllib.parse import unquote

import pytest
from manual_pages import DOCS, PAGES, README, ROOT, Page


def faults(page, root=ROOT):
    """The links that GitHub would show as broken, and the text that only looks like a link."""
    found = re.findall(r"\]\([^)]*\)|\]\[\w*\]", " ".join(s.content for s in page.spans if s.type == "text"))
    for link in page.links:
        if link.startswith("https://"):
            continue
        file, _, anchor = unquote(link).partition("#")
        target = (page.path.parent / file).resolve() if file else page.path
        exists = target.exists() and target.name in {own.name for own in target.parent.iterdir()}
        if not (link and exists and target.is_relative_to(root.resolve())) or (
            anchor and (target.suffix != ".md" or anchor not in Page(target).sections)
        ):
            found.append(link)
    return found


def numbers(text):
    return {float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?|\.\d+", text)}


def unsupported(claim, root=ROOT):
    """The numbers of a claim that its linked sections lack. No anchor means the page's top."""
    sources = ""
    for file, anchor in re.findall(r"\]\((docs/[\w-]+\.md)#?([^)]*)\)", claim):
        page = Page(root / file)
        sources += page.sections[anchor] if anchor else page.text.split("\n## ")[0]
    return numbers(re.sub(r"\]\(.*?\)", "", claim)) - numbers(sources)


@pytest.mark.parametrize("page", [*PAGES, Page(ROOT / "CHANGELOG.md")], ids=str)
def test_links_and_anchors_resolve(page):
    assert faults(page) == []


@pytest.fixture
def manual(tmp_path):
    (tmp_path / "docs").mkdir()
    text = "# Top\n## Speed\n81 s\n### On `cuda`\n9 s\n## Accuracy\n0.83\n## Speed\n```\n# code\n```"
    (tmp_path / "docs" / "a.md").write_text(text, "utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("[x](docs/a.md) [x](docs/a.md#on-cuda) [x](docs/a.md#speed-1) `[x](b.md)`", False),
        ("[x](docs/b.md)", True),
        ("[x](docs/A.md)", True),
        ("[x](docs/a.md#Speed)", True),
        ("[x](docs/a.md#speed-2)", True),
        ("[x](docs/a.md#code)", True),
        ("[x](#speed)", True),
        ("[x](..)", True),
        ("[x]()", True),
        ("[x](docs/a b.md)", True),
        ("[x][nowhere]", True),
        ("| a |\n|---|\n| ![x](no.png) |", True),
        ('<img src="no.png">', True),
        ('See <a href="docs/a.md#none">x</a>.', True),
    ],
)
def test_a_broken_link_is_caught(manual, text, broken):
    (manual / "README.md").write_text(text, "utf-8")
    assert bool(faults(Page(manual / "README.md"), manual)) == broken


def test_pages_that_the_code_names_exist():
    for file in (ROOT / "src").rglob("*.py"):
        for name, anchor in re.findall(r"docs/([\w-]+)\.md#?([\w-]*)", file.read_text("utf-8")):
            assert name in DOCS and anchor in {"", *DOCS[name].sections}, file


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.+?\]\(docs/([\w-]+)\.md\)", README.text, re.MULTILINE)
    assert sorted(listed) == sorted(DOCS)


def test_every_picture_is_shown():
    linked = {(page.path.parent / link).resolve() for page in PAGES for link in page.links}
    assert {path.resolve() for path in ROOT.glob("docs/figures/*")} <= linked


def test_headline_figures_are_those_of_the_sections_that_they_link_to():
    _, *claims = README.sections["figures"].split("\n- ")
    assert claims
    for claim in claims:
        assert "](docs/" in claim and not unsupported(claim), claim


def test_a_figure_from_elsewhere_on_the_page_is_caught(manual):
    assert not unsupported("[81 s, or 9 on a GPU](docs/a.md#speed)", manual)
    assert unsupported("[82 s](docs/a.md#speed)", manual) == {82}
    assert unsupported("It [reaches 0.83](docs/a.md#speed).", manual) == {0.83}
