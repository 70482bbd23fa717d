from dataclasses import replace

import polars as pl
from browser import PHONE, assert_usable
from toy_reports import toy_language

import wuglab
from wuglab.studies.irregularity.comparison import Language, compare
from wuglab.studies.irregularity.mixed_model import MixedModel
from wuglab.studies.irregularity.study_report import finding, study_page

BROKEN = Language("broken", None, problem="<b>broken.tsv</b> is empty.")


def test_the_study_shows_the_papers_table_and_figures(open_report):
    names = {"a": "constructor", "b": "</script>", "c": "English", "d": "English"}
    languages = [Language(code, name, toy_language(code, ord(code))) for code, name in names.items()]
    study = compare([*languages, Language("e", "Mute", toy_language("e", known=None)), BROKEN])
    page = open_report(study_page(study, {"a": "a#1"}).html())

    assert page.text_content(".finding").startswith("Across 4 languages, frequent lexemes tend to be more")
    measured = {"constructor", "</script>", "English (c)", "English (d)"}
    for figure, labels in [
        ("4-lexemes", measured),
        ("3-forms", measured),
        ("2-irregularity", {*measured, "Mute"}),
    ]:
        axis = page.locator(f"[data-name=figure-{figure}] [aria-label^=Y-axis] .role-axis-label text")
        assert set(axis.all_text_contents()) == labels
    page.locator("[data-name=figure-4-lexemes] .role-mark.mark-symbol path").first.hover()
    assert f"{study.languages['lexeme_r'].max():.3f}" in page.text_content("#vg-tooltip-element")

    table, models, left_out = page.locator(".table tbody").all()
    assert models.locator("tr").count() == 4
    r = study.results["a"].statistics.correlation["lexeme"].r
    assert table.locator("tr").nth(2).locator("td").all_text_contents()[:4] == [
        "constructor",
        f"{r:.2f}",
        "<0.001",
        "50",
    ]
    links = [(link.text_content(), link.get_attribute("href")) for link in table.locator("a").all()]
    assert links == [("constructor", "./a%231/report.html")]
    assert left_out.locator("td").all_text_contents() == ["broken", BROKEN.problem, "Mute", "No frequencies."]


def test_a_languages_page_leads_back_to_the_study(open_report, tmp_path):
    verbs = [(f"{start}{end}", f"{start}{end}ed", "V;PST") for start in "bdgk" for end in ("al", "om", "ir")]
    rows = pl.DataFrame(verbs, ["lemma", "form", "tags"], orient="row").with_row_index("frequency", 1)
    result = wuglab.study({"deu": rows, "nld": rows}, model="analogy", jobs=1, out=tmp_path / "study")
    page = open_report(tmp_path / "study" / "report.html", PHONE, "dark")
    assert_usable(page)
    page.get_by_role("link", name="German").click()
    page.get_by_role("heading", name="Irregularity in German (deu)").wait_for()
    page.get_by_role("link", name="All languages").click()
    page.get_by_role("link", name="Dutch").wait_for()
    assert "All languages" not in result.results["deu"].report()


def test_a_study_with_nothing_to_test_says_so(open_report):
    text = open_report(study_page(compare([BROKEN])).html()).inner_text("main")
    assert "could not be tested" in text
    assert not any(word in text for word in ("NaN", "None", "null", "undefined"))


def test_the_finding_needs_the_corrected_test_and_a_converged_fit():
    def finding_of(model):
        return finding(replace(compare([BROKEN]), mixed_model={"lexeme": model}))

    model = MixedModel(3, 100, slope=0.1, p=0.01, p_corrected=0.2, converged=True)
    assert "no clear link" in finding_of(model)
    assert "could not be tested" in finding_of(replace(model, p_corrected=0.01, converged=False))
