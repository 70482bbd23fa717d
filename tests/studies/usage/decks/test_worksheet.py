import re

from browser import PHONE, assert_usable
from toy_treebanks import saved

import wuglab


def test_the_key_answers_each_gap_on_a_page_of_its_own(tmp_path, browser):
    filler = (
        "Una frase bastante larga, de veinte palabras, que ocupa dos líneas de la hoja y que tiene por fin"
    )
    rows = [f"l{n}\tf{n}\tpresent indicative, 3rd singular\t{filler} f{n} n{n}." for n in range(11)]
    rows.insert(1, f"l\tn0\tplural\t{filler} f0 n0.")
    rows.insert(2, "l0\tl0\tsingular\tOtra l0.")
    table = saved(tmp_path, "\n".join(["lemma\tform\tlabel\texample", *rows]), "mine.tsv")
    wuglab.deck(table, out=tmp_path / "sheets.html")
    page = browser.new_page(viewport=PHONE)
    page.goto((tmp_path / "sheets.html").as_uri())
    sheets = [sheet.locator("li i").all_inner_texts() for sheet in page.locator(".sheet").all()]
    page.get_by_role("link", name="The key").click()
    key = [own.locator("li").all_inner_texts() for own in page.locator(".answers section").all()]
    # The first card shows the answers of the second and third, so they wait for the next sheet.
    assert sheets == [[f"l{n}" for n in range(10)], ["l", "", "l10"]]
    assert key == [[f"f{n}" for n in range(10)], ["n0", "l0", "f10"]]
    assert "f1" not in page.locator(".sheet").first.inner_text()
    assert_usable(page)
    assert [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) for size in ("A4", "Letter")] == [
        3,
        3,
    ]
    page.close()


def test_no_answer_stands_in_another_sentence_of_its_sheet(tmp_path):
    rows = "lemma,form,cue,example\nser,es,,Es tarde.\nvez,vez,veces,Esta vez es mejor.\n"
    wuglab.deck(saved(tmp_path, rows, "mine.csv"), out=tmp_path / "sheets.html")
    sheets = (tmp_path / "sheets.html").read_text("utf-8").split('class="sheet"')[1:]
    assert ["An arrow" in sheet for sheet in sheets] == [False, True]
