import re
from urllib.parse import unquote

import pytest
from manual_pages import DOCS, PAGES, README, ROOT, Page


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_and_anchors_resolve(page):
    for link in page.links:
        if link.startswith("https://"):
            continue
        file, _, anchor = unquote(link).partition("#")
        target = page.path.parent / file if file else page.path
        assert target.exists(), link
        assert not anchor or anchor in Page(target).anchors, link


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.+?\]\(docs/(\w+)\.md\)", README.text, re.MULTILINE)
    assert sorted(listed) == sorted(DOCS)


def test_every_picture_is_shown():
    linked = {(page.path.parent / link).resolve() for page in PAGES for link in page.links}
    assert {path.resolve() for path in ROOT.glob("docs/figures/*")} <= linked


def test_headline_figures_are_those_of_the_pages_that_they_link_to():
    section = README.text.split("\n## Figures\n")[1].split("\n## ")[0]
    _, *claims = section.split("\n- ")
    assert claims
    for claim in claims:
        sources = "".join(DOCS[name].text for name in re.findall(r"\(docs/(\w+)\.md", claim))
        assert sources, claim
        assert numbers(re.sub(r"\]\(.*?\)", "", claim)) <= numbers(sources), claim


def numbers(text):
    return {float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?|\.\d+", text)}
