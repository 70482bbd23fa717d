import io

import openpyxl
import polars as pl
import pytest
from browser import assert_usable
from playwright.sync_api import expect
from toy_paradigms import CELLS, changed, nouns, wide, with_holes
from workbench import table_with_gaps

import wuglab

NOUNS = nouns(40)
FIRST = NOUNS["lemma"][0]  # It lacks the genitive singular and the dative plural.


def shows(cell, text, kind):
    expect(cell).to_have_text(text)
    expect(cell).to_contain_class(kind)


def test_guesses_are_accepted_corrected_rejected_and_undone_by_keyboard_alone(user):
    page, keys = user.page, user.page.keyboard
    page.goto(user.address)
    user.tab_to("cells")
    keys.insert_text(table_with_gaps())
    user.tab_to("Read these cells")
    keys.press("Enter")
    page.wait_for_url("**/table")
    user.tab_to("Work on the lexicon")
    keys.press("Enter")
    user.settle()
    assert_usable(page)

    cell = user.cell(0, 1)
    shows(cell, FIRST + "is", "guess")
    for key in ("ArrowRight", "Enter", "Enter"):
        keys.press(key)
    shows(cell, FIRST + "is", "confirmed")
    keys.type("ŋa / b\n")
    shows(cell, "ŋa/b", "confirmed")
    keys.press("Control+z")
    shows(cell, FIRST + "is", "confirmed")
    keys.press("Control+z")
    shows(cell, FIRST + "is", "guess")
    keys.press("Delete")
    user.settle()
    expect(cell).not_to_have_text(FIRST + "is")
    expect(page.locator("#details")).to_contain_text(f"You rejected {FIRST}is")
    keys.press("Control+z")
    user.settle()
    keys.press("Control+Enter")
    shows(user.cell(0, 6), FIRST + "etul", "confirmed")
    keys.press("Control+z")
    shows(user.cell(0, 6), FIRST + "etul", "guess")
    keys.press("Control+y")
    user.settle()
    expect(page.locator("#summary")).to_contain_text("62 guesses")

    user.tab_to("Export")
    keys.press("Enter")
    keys.press("Tab")
    text = user.download(lambda: keys.press("Enter")).path().read_text("utf-8-sig")
    assert text.splitlines()[1].split(",")[1:3] == [FIRST, f"✓{FIRST}is"]


def test_the_page_proposes_a_form_and_the_other_guesses_follow_the_answer(user):
    """Only a plural tells a noun's class."""
    lemma = NOUNS["lemma"][8 * 30]
    plural = (pl.col("lemma") == lemma) & pl.col("tags").str.ends_with("PL")
    user.grid("nouns.csv", wide(NOUNS.with_columns(form=pl.when(~plural).then("form"))).write_csv())
    expect(user.page.locator("#ask-1")).to_contain_text(lemma)
    column = CELLS.index(user.page.get_attribute("#ask-1", "data-tags"))
    for endings in (["et", "etis", "etul", "etak"], ["omu", "omus", "omul", "omuk"]):
        user.page.keyboard.type(f" {lemma}{endings[column - 4]}\n")  # Without waiting for the jump.
        shows(user.cell(30, column), lemma + endings[column - 4], "confirmed")
        for place in {4, 5, 6, 7} - {column}:
            shows(user.cell(30, place), lemma + endings[place - 4], "guess")
        user.press("Undo")
        expect(user.page.locator("#saved")).to_contain_text(f"Undone: {lemma}")
        user.settle()


def test_a_suspect_is_corrected_or_kept(user):
    other = NOUNS["lemma"][8 * 20]
    rows = changed(changed(NOUNS, FIRST, "N;GEN;PL", FIRST + "etsi"), other, "N;DAT;PL", other + "etl")
    user.grid("nouns.csv", wide(rows).write_csv())
    user.page.select_option("#show", "suspects")
    shows(user.cell(0, 5), FIRST + "etsi", "suspect")
    user.cell(0, 5).click()
    user.press(f"Correct it to {FIRST}etis")
    shows(user.cell(0, 5), FIRST + "etis", "confirmed")
    expect(user.page.locator("#details")).to_contain_text(f"Your file has {FIRST}etsi (column G, line 2)")
    user.settle()
    left = int(user.page.inner_text(".key.suspect").split()[0])
    user.page.keyboard.press("F8")
    expect(user.page.locator("#form")).to_have_value(other + "etl")
    user.press("Accept")
    shows(user.page.locator("[aria-selected]"), other + "etl", "confirmed")
    expect(user.page.locator(".key.suspect")).to_contain_text(f"{left - 1} suspect")


def test_edits_reach_a_second_tab_and_survive_a_reload(user, new_user):
    user.grid("nouns.csv", table_with_gaps())
    second = new_user(user.address)
    second.page.goto(user.page.url)
    second.cell(0, 1).click()
    second.page.keyboard.type("late")
    user.cell(0, 1).click()
    user.page.keyboard.type("early")
    user.cell(1, 0).click()  # Leaving a cell keeps what was typed.
    user.press("There is no such form")
    shows(second.cell(1, 0), "—", "confirmed")
    second.page.keyboard.press("Enter")
    expect(second.page.get_by_role("alert")).to_contain_text("changed in another tab")
    shows(second.cell(0, 1), "early", "confirmed")
    user.page.reload()
    shows(user.cell(0, 1), "early", "confirmed")


def test_only_the_rows_in_sight_are_on_the_page(user):
    rows = nouns(1500)
    user.grid("nouns.tsv", rows.write_csv(separator="\t"))
    user.page.keyboard.press("Control+End")
    expect(user.cell(1499, 7)).to_have_text(rows["form"][-1])
    expect(user.cell(1499, 7)).to_be_in_viewport()
    assert user.page.get_by_role("row").count() < 50
    user.page.get_by_label("Find a word").fill(rows["form"][4004].upper())
    expect(user.page.get_by_role("rowheader")).to_have_text([rows["lemma"][4004]])


def test_no_ending_is_cut_off(user):
    long = "щ" * 18
    rows = NOUNS.with_columns(pl.col("lemma", "form").str.replace(f"^{FIRST}", long))
    user.grid("nouns.csv", wide(with_holes(rows)).write_csv())
    user.page.keyboard.press("End")
    expect(user.cell(0, 7)).to_be_in_viewport(ratio=1)
    shows(user.cell(0, 6), long + "etul", "guess")
    cut = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
    assert user.page.locator("[role=gridcell], [role=rowheader]").evaluate_all(cut) == 0


def test_words_stay_text_on_every_page(user):
    word = "<img src=x onerror=alert(1)>{{7*7}}'&"
    table = wide(with_holes(NOUNS)).with_columns(pl.col("lemma").replace(FIRST, word), gloss=pl.lit(word))
    user.grid("<b>{{7*7}}.csv", table.rename({"N;LOC;PL": "N;<i>X"}).write_csv())
    user.cell(0, 1).click()
    user.page.keyboard.type(f"={word}\n")
    user.settle()
    shows(user.cell(0, 1), f"={word}", "confirmed")
    project = user.page.url.partition("/lexicon")[0]
    for page in ("lexicon", "table", f"word?lemma={word[:-1]}%26"):
        user.page.goto(f"{project}/{page}")
        expect(user.page.locator("main")).to_contain_text(word)
        assert user.page.locator("main img, main i").count() == 0


def read_back(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content)
    return set(wuglab.fill(tmp_path / name, **options).lexicon.rows.select("lemma", "form").rows())


def as_workbook(table):
    table.write_excel(content := io.BytesIO())
    return content.getvalue()


GAPS = with_holes(NOUNS)
LAYOUTS = {
    "wide.csv": wide(GAPS).write_csv(separator=";"),
    "long.tsv": GAPS.drop_nulls().write_csv(separator="\t", include_header=False),
    "across.csv": GAPS.pivot("lemma", index="tags", values="form").write_csv(),
    "book.xlsx": as_workbook(wide(GAPS)),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_export_is_in_the_layout_that_came_in(client, folder, tmp_path, name):
    project = client.project(name, LAYOUTS[name])
    original = next(folder.glob("*/original/*"))
    before, second = original.read_bytes(), NOUNS["lemma"][8]
    assert project.edit(0, "N;GEN;SG", "=new, other").ok
    assert project.edit(0, "N;DAT;SG", "mended").ok
    assert project.edit(0, "N;LOC;SG", "-").ok
    assert project.edit(1, "N;NOM;SG", second, "reject").ok

    gone = {(FIRST, FIRST + "ul"), (FIRST, FIRST + "ak"), (second, second)}
    new = {(FIRST, form) for form in ("=new", "other", "mended")}
    known = set(GAPS.drop_nulls().select("lemma", "form").rows()) - gone | new
    for kind in ("confirmed", "marked", "workbook"):
        exported, content = project.export(kind)
        assert exported.endswith(".xlsx" if kind == "workbook" else original.suffix)
        assert read_back(tmp_path, exported, content) == known, kind
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(content)).worksheets[0] for cell in row]
    assert {"✓mended", f"°{FIRST}etul", FIRST + "et"} <= {cell.value for cell in cells}
    assert all(cell.data_type != "f" for cell in cells)
    if name == "wide.csv":
        assert (
            project.export("confirmed")[1].decode("utf-8-sig").splitlines()[3:]
            == LAYOUTS[name].splitlines()[3:]
        )

    listed = pl.read_csv(project.export("list")[1], separator="\t")
    status = dict(listed.select("form", "status").rows())
    assert [status[form] for form in (FIRST + "et", "mended", FIRST + "etul")] == [
        "given",
        "confirmed",
        "guessed",
    ]
    assert original.read_bytes() == before


def test_phonemes_are_edited_as_they_are_written(client, tmp_path):
    spaced = GAPS.with_columns(
        pl.col("lemma", "form").str.replace_all("(.)", "$1 ").str.replace_all("t", "t͡s")
    )
    project = client.project("sounds.csv", wide(spaced).write_csv())
    assert project.post("table", {"segments": True}).ok
    assert project.edit(0, "N;GEN;SG", "t͡ʃ  a").ok
    assert "✓t͡ʃ a," in project.export("marked")[1].decode()
    assert ",t͡ʃ a," in project.export("confirmed")[1].decode()
    assert "t͡ʃ a t͡s i s" in project.get("word/forms", params={"lemma": "t͡ʃ a t͡s"}).text


def test_an_edit_that_cannot_stand_is_refused_and_one_under_another_reading_is_kept(client):
    project = client.project("nouns.csv", table_with_gaps())
    for row, tags, text in (
        (0, "N;GEN;SG", "a" * 400),
        (0, "N;GEN;SG", "a\0"),
        (40, "N;GEN;SG", "a"),
        (0, "X", "a"),
    ):
        assert project.edit(row, tags, text).status_code in (400, 404)
    assert project.edit(0, "N;GEN;SG", "kept").ok
    assert project.post("table", {"column-A": "lemma", "column-B": "cell"}).ok
    assert "1 edit made under another reading" in project.get("lexicon/state").json()["summary"]
    assert project.post("table", {}).ok
    assert b"kept" in project.export("confirmed")[1]
