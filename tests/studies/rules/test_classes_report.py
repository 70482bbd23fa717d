import polars as pl
import pytest
from browser import DESKTOP, PHONE, assert_usable, search

import wuglab


def test_a_class_opens_its_rules_and_words_stay_text(open_report):
    lemmas = ["<b>cat</b>", "constructor", "dog", "pen"]
    rows = pl.DataFrame(
        {"lemma": [*lemmas, "ox"], "form": [*(f"{w}s" for w in lemmas), "oxen"], "tags": "N;PL"}
    )
    page = open_report(wuglab.classes(rows).report())
    assert "5 lexemes fall into 2 inflection classes" in page.inner_text("body")
    assert "<b>cat</b>" in page.inner_text("tbody tr")
    page.click("tbody tr")
    page.wait_for_selector("dialog[open]")
    assert "… → …s" in page.inner_text("dialog[open]")


@pytest.fixture(scope="module")
def english():
    return wuglab.classes("example").report()


def section(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading, exact=True))


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_from_an_inflected_form_to_its_class_and_the_other_members(open_report, english, size):
    page = open_report(english, size)
    words, classes = section(page, "The class of any word"), section(page, "Every class")
    search(words, "sung")
    lemma, number, *_ = words.locator("tbody tr").first.locator("th, td").all_inner_texts()
    assert lemma.startswith("sing")

    search(classes, "shrink")
    classes.locator("tbody tr").first.click()
    page.wait_for_selector("dialog[open] >> text=Members")
    shown = page.inner_text("dialog[open]")
    assert f"class {number}" in shown and "…iC⁺ → …aC⁺" in shown
    assert "ring, shrink, sing" in shown and "swing" not in shown
    assert_usable(page)
    assert "one or more consonants" in section(page, "How to read a rule").inner_text()
