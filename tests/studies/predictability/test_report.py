import re
from itertools import product

import polars as pl
import pytest
from browser import DESKTOP, PHONE, assert_labels_apart, assert_usable
from toy_classes import STEMS, language

import wuglab


@pytest.fixture(scope="module")
def report():
    """Nouns and verbs have cells of the same names, and differ in which one is hard to predict."""
    cells, stems = ["PL", "SG"], ["<b>x", *STEMS]
    nouns = language("i a", "i a", "i a", "u a", cells=cells, stems=stems)
    return wuglab.predictability(pl.concat([nouns, language("e o", "e y", cells=cells, pos="V")])).report()


def click_square(page, figure, row, column):
    squares = page.locator("figure").nth(figure).locator(".mark-rect.role-mark path")
    places = squares.evaluate_all("all => all.map(square => square.__data__.datum)")
    squares.nth([(place["row"], place["column"]) for place in places].index((row, column))).click()
    page.wait_for_selector("dialog[open] tbody tr")
    return page.inner_text("dialog[open]")


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_a_click_on_the_heat_map_shows_the_competing_patterns(open_report, report, size, scheme):
    page = open_report(report, size, scheme)
    shown = click_square(page, 0, "singular", "plural")
    assert all(text in shown for text in ("0.811", "a ⇌ i", "75.0%", "a ⇌ u", "25.0%", "bal3 (bala → balu)"))
    assert_usable(page)
    page.click("dialog[open] >> text=Close")
    shown = click_square(page, 2, "plural", "singular")
    assert "e ⇌ o" in shown and "e ⇌ y" in shown and "⇌ a" not in shown


def test_the_map_is_in_paradigm_order_and_words_stay_text(open_report, report):
    page = open_report(report)
    labels = page.locator("figure").first.locator(".role-axis-label text").all_text_contents()
    assert labels == ["singular", "plural"] * 2
    assert page.locator("td b, p b").count() == 0
    assert_usable(page)


def test_a_large_paradigm_is_labelled_in_words_on_a_phone(open_report):
    cells = [
        f"{mood};{tense};{person};{number}"
        for mood, tense, person, number in product(["IND", "SBJV"], ["PRS", "PST"], "123", ["SG", "PL"])
    ]
    words = language(" ".join("a" * size for size in range(1, 25)), cells=cells, pos="V")
    page = open_report(wuglab.predictability(words).report(), PHONE)
    labels = assert_labels_apart(page.locator("figure").first.locator(".role-axis-label text"))
    assert labels[:3] == ["1", "4", "7"]
    assert len([label for label in labels if re.match(r"\d+ (present|past) ", label)]) == 24
