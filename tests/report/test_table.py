"""Tables as a reader uses them: by clicking and typing, on a desktop and on a phone."""

import fastexcel
import polars as pl
import pytest
from browser import DESKTOP, PHONE, assert_usable, search

from wuglab.report.page import Details, Grid, Page, Section, Table

CELLS = [
    f"V;{tense};{person};{number}" for tense in ("PST", "PRS") for person in "321" for number in ("PL", "SG")
]
LEXEMES = pl.DataFrame(
    [
        ("swim", "V", 30, 2.123456789, "swim"),
        ("outswim", "V", 1, 1.5, "swim"),
        ("swimmer", "N", 8, -3.0, "swimmer"),
        ("мой", "N", 500, -1.0, "мой"),
        ("мои", "N", None, -2.0, "мой"),
        ("ёж", "N", 2, 0.5, "ёж"),
        ("-ed", "N", 3, 0.0, '=1+1 "x"'),
    ],
    schema=["lemma", "pos", "frequency", "irregularity", "family"],
    orient="row",
)
FORMS = pl.DataFrame(
    [
        *(("swim", cell, f"swim-{cell[2:]}", f"swim-{cell[2:]}", -1.0) for cell in CELLS),
        ("swim", "V;V.PTCP;PST", "swum", "swimmed", 9.0),
        ("outswim", "V;V.PTCP;PST", "outswum", "outswimmed", 8.0),
    ],
    schema=["lemma", "tags", "form", "prediction", "irregularity"],
    orient="row",
)
PARADIGMS = Details(FORMS, ["lemma"], "irregularity", grid=Grid(expected="prediction"))
TABLE = Table(LEXEMES, details=PARADIGMS, facts=["irregularity"], holds="this lexicon")
HTML = Page("Verbs", "", [Section("Lexemes", TABLE)], subject="eng").html()


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(request, open_report):
    return open_report(HTML, request.param)


def lemmas(page):
    return page.locator(".table tbody td:first-child").all_text_contents()


def test_a_paradigm_closes_in_every_way_and_gives_the_keyboard_back(page):
    dialog, word = page.locator("dialog"), page.get_by_role("button", name="swim", exact=True)
    for close in (page.get_by_text("Close").click, lambda: page.keyboard.press("Escape"), page.go_back):
        word.press("Enter")
        dialog.wait_for()
        close()
        dialog.wait_for(state="hidden")
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.textContent") == "outswim"


def test_a_paradigm_is_a_grid_in_the_order_of_a_grammar(page):
    page.get_by_role("button", name="swim", exact=True).click()
    page.wait_for_selector("dialog[open]")
    assert page.inner_text("dialog .facts dd") == "2.12"
    assert page.locator("dialog caption").all_text_contents() == ["present", "past"]
    alone, present, _ = page.locator(".paradigm table").all()
    assert alone.locator("th, bdi").all_text_contents()[-3:] == ["past participle", "swum", "swimmed"]
    assert present.locator("th").all_text_contents() == ["singular", "plural", "1st", "2nd", "3rd"]
    assert present.locator("td bdi").all_text_contents()[:3] == [
        "swim-PRS;1;SG",
        "swim-PRS;1;PL",
        "swim-PRS;2;SG",
    ]


def test_a_search_finds_a_lexeme_by_its_form_or_says_that_there_is_none(page):
    for query, found in [("swum", ["swim"]), ("мой", ["мой"]), ("МОИ", ["мои"]), ("еж", ["ёж"]), ("wug", [])]:
        search(page, query)
        assert lemmas(page) == found
    assert page.inner_text(".status") == "“wug” is not in this lexicon."
    search(page, "swu")
    assert "“swu” is not a word of this lexicon" in page.inner_text(".status")

    page.click("th >> text=frequency")
    page.click("th >> text=frequency")
    search(page, "swim")
    page.click("text=Show them")
    assert lemmas(page) == ["outswim", "swimmer", "swim"]


def test_filters_stay_in_the_address_and_back_undoes_them(page):
    page.get_by_label("part of speech").select_option(label="noun")
    page.get_by_label("frequency, from").press_sequentially("5")
    assert lemmas(page) == ["swimmer", "мой"]
    page.get_by_label("family").select_option("мой")
    page.reload()
    assert lemmas(page) == ["мой"]
    search(page, "swum")
    assert "The filters hide “swum”" in page.inner_text(".status")
    for rows in (1, 2, 5, 7):
        page.go_back()
        page.wait_for_function(f"document.querySelectorAll('.table tbody tr').length == {rows}")


def test_the_filtered_rows_are_downloaded_exactly(page):
    page.get_by_label("frequency, from").fill("3")
    files = {}
    for button in ("TSV", "Excel"):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        files[download.value.suggested_filename] = download.value.path().read_bytes()
    wanted = LEXEMES.filter(pl.col("frequency") >= 3).to_dicts()
    assert pl.read_csv(files["eng-lexemes.tsv"], separator="\t").to_dicts() == wanted
    assert fastexcel.read_excel(files["eng-lexemes.xlsx"]).load_sheet(0).to_polars().to_dicts() == wanted


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_page_and_its_dialog_are_accessible(open_report, size, scheme):
    page = open_report(HTML, size, scheme)
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    assert_usable(page)
    page.click(".table tbody tr")
    page.wait_for_selector("dialog[open]")
    assert_usable(page)


def test_long_text_is_in_sight_on_a_phone_and_can_still_be_sorted(open_report):
    rows = LEXEMES.with_columns(
        example=pl.format("A sentence about {} that is too long for a phone.", "lemma")
    )
    page = open_report(Page("Verbs", "", [Section("Lexemes", Table(rows))]).html(), PHONE)
    box = page.get_by_text("A sentence about swim that").bounding_box()
    assert box["x"] + box["width"] <= PHONE["width"]
    page.click("th >> text=frequency")
    assert lemmas(page)[0] == "мой"
