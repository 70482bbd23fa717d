from browser import PHONE, assert_usable
from toy_treebanks import with_paradigms

import wuglab
from wuglab.data.grammar.names import cell_name


def test_the_page_has_the_three_figures_and_opens_a_fits_errors(open_report, tmp_path):
    result = wuglab.learn(*with_paradigms(tmp_path), model="analogy", step=5, seeds=2, jobs=1)
    assert set(result.charts) == {"figure-2-training-size", "figure-3-accuracy", "figure-4-error-distance"}
    page = open_report(result.report(), PHONE)
    assert result.describe() in page.inner_text("body")
    assert page.locator(".vega-embed").count() == 3
    assert "paired t-test" in page.inner_text(".finding")
    tests = page.locator("[data-title='Paired tests']")
    assert tests.locator("th").all_text_contents()[1:] == tests.locator("dt").all_text_contents()
    assert_usable(page)

    wrong = result.predictions.filter(round=1, arm="single", seed=0, correct=False)
    fits = page.locator("section", has_text="Every fit")
    fits.locator("tbody tr").first.click()
    page.wait_for_selector("dialog[open]")
    shown = [tuple(row.locator("td").all_text_contents()) for row in page.locator("dialog tbody tr").all()]
    errors = wrong.select("lemma", "tags", "form", "prediction").rows()
    assert shown == [(lemma, cell_name(tags), form, guess) for lemma, tags, form, guess in errors] != []
