import polars as pl
from browser import PHONE, assert_usable, rows_of

from wuglab.studies.judgements.validate_report import validation_page
from wuglab.studies.judgements.validation import agreement


def test_the_page_gives_the_agreement_and_lists_the_disagreements_first(open_report):
    forms = pl.DataFrame(
        [
            ("walk", "walked", False, -4.0),
            ("go", "went", True, 9.0),
            ("dive", "dived", True, -1.0),
            ("<b>ski", "ski'd", False, 2.0),
        ],
        ["lemma", "form", "irregular", "irregularity"],
        orient="row",
    ).with_columns(tags=pl.lit("V;PST"), log_prob=-pl.col("irregularity").exp().log1p())
    page = open_report(validation_page("English", forms, agreement(forms), 100).html(), PHONE, "dark")
    assert "in 75.0% of such pairs" in page.inner_text(".finding")  # Only dived is below ski'd.
    assert "above 0 for 1 of the 2 forms labelled irregular, and for 1 of the 2" in page.inner_text("main")
    assert rows_of(page.locator(".table"))[:2] == [
        ["<b>ski", "ski'd", "regular", "2.00", "11.9%", "disagrees", "past"],
        ["dive", "dived", "irregular", "−1.00", "73.1%", "disagrees", "past"],
    ]
    assert page.locator("figure .mark-rect path").count() == 4
    assert_usable(page)
