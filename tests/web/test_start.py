import io
import json

import xlsxwriter
from browser import PHONE, assert_usable
from playwright.sync_api import expect
from toy_paradigms import nouns, wide
from workbench import table_with_gaps


def test_a_dropped_file_is_shown_as_it_was_read(user):
    user.page.goto(user.address)
    make = "text => { const t = new DataTransfer(); t.items.add(new File([text], 'nouns.csv')); return t }"
    dropped = user.page.evaluate_handle(make, table_with_gaps())
    user.page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(user.page.locator("#finding")).to_have_text(
        "40 lexemes (noun), 8 cells and 256 forms, with 64 gaps."
    )
    expect(user.page.locator("#sample th").nth(1)).to_have_text("nominative singular")
    expect(user.page.get_by_label("Column A")).to_have_value("lemma")


def test_pasted_cells_make_a_project_that_is_listed_afterwards(user):
    user.page.goto(user.address)
    user.page.get_by_label("Paste cells").fill(wide(nouns(5)).write_csv(separator="\t"))
    user.page.get_by_label("A name for the table").fill("Ñouns 1/2")
    user.press("Read these cells")
    expect(user.page.locator("#finding")).to_contain_text("5 lexemes")
    user.page.get_by_role("link", name="wuglab").click()
    expect(user.page.locator(".list a")).to_have_text("Ñouns 1-2")


def test_the_examples_open(user):
    for name, finding in (("English verbs", "2,000 lexemes"), ("A table with gaps", "gaps.")):
        user.page.goto(user.address)
        user.press(name)
        expect(user.page.locator("#finding")).to_contain_text(finding)


def test_columns_in_doubt_are_picked_on_the_preview(user):
    text = "".join(
        f"{form}\t{lemma}\t{lemma.upper()[:2]}{n}x\t{n}y\n"
        for n, (lemma, form, _) in enumerate(nouns(3).rows())
    )
    expect(user.open("odd.tsv", "one\ntwo\n")).to_contain_text("odd.tsv")
    assert "--" not in user.page.inner_text("main")
    user.open("odd.tsv", text).wait_for()
    assert "--" not in user.page.inner_text("main")

    for letter, role in zip("ABCD", ("form", "lemma", "-", "-"), strict=True):
        user.page.get_by_label(f"Column {letter}").select_option(role)
    user.press("Read it this way")
    expect(user.page.get_by_role("alert")).to_contain_text("mark the column of the form and that of its tags")
    user.page.get_by_label("Column D").select_option("tags")
    user.press("Read it this way")
    expect(user.page.locator("#finding")).to_have_text("3 lexemes, 24 cells and 24 forms.")
    expect(user.page.locator("#sample th[scope=row]").first).to_have_text(nouns(3)["lemma"][0])


def test_an_encoding_and_a_sheet_are_chosen_from_lists(user):
    expect(user.open("ru.csv", "lemma,N;PL\nдом,дома\n".encode("cp1251"))).to_contain_text("with “Encoding”")
    user.page.get_by_label("Encoding").select_option(label="Cyrillic (Windows): cp1251")
    user.press("Read it this way")
    expect(user.page.locator("#sample td")).to_have_text("дома")

    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        for name, row in (("nouns", ["cat", "cats"]), ("verbs", ["go", "went"])):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["lemma", "N;PL" if name == "nouns" else "V;PST"])
            sheet.write_row(1, 0, row)
    expect(user.open("book.xlsx", content.getvalue())).to_contain_text("has the sheets nouns, verbs")
    user.page.get_by_label("Sheet").select_option("verbs")
    user.press("Read it this way")
    expect(user.page.locator("#sample td")).to_have_text("went")


def test_a_bad_file_gets_its_cause_and_can_be_removed(user, folder):
    user.open("empty.csv", b"")
    expect(user.page.get_by_role("alert")).to_have_text("empty.csv is empty.")
    expect(user.open("broken.xlsx", b"PK\x03\x04 no more")).to_have_text(
        "broken.xlsx is damaged, or is not a workbook. Save it again as .xlsx."
    )
    user.go("Work on the lexicon")
    user.page.get_by_role("link", name="See how your file is read").click()
    user.page.on("dialog", lambda dialog: dialog.accept())
    user.press("Remove this project")
    expect(user.page.locator("h1")).to_contain_text("Start with")
    assert (folder / "removed projects/broken/original/broken.xlsx").exists()


def test_a_paralex_package_is_opened_from_its_files_and_two_tables_are_not(client):
    descriptor = json.dumps({"resources": [{"name": "forms", "path": "forms.csv"}]})
    forms = "form_id,lexeme,cell,orth_form\n1,cat,sg,cat\n2,cat,pl,cats\n"
    assert client.upload({"toy.package.json": descriptor, "forms.csv": forms}).ok
    assert "cats" in client.get("projects/toy/table").text
    assert "one table at a time" in client.upload({"a.csv": forms, "b.csv": forms}).json()["error"]


def test_every_page_is_usable_on_a_phone_in_the_dark(user):
    user.page.set_viewport_size(PHONE)
    user.page.emulate_media(color_scheme="dark")
    user.grid("nouns.csv", table_with_gaps())
    assert_usable(user.page)
    project = user.page.url.partition("/lexicon")[0]
    for address in (user.address, *(f"{project}/{page}" for page in ("table", "ask", "ask/fill", "word"))):
        user.page.goto(address)
        assert_usable(user.page)
