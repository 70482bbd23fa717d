from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from toy_treebanks import NOUNS, declined, saved

import wuglab

ODD = ["</script><script>alert(1)", "{{x}}", "<img src=x>", "'+datum.x+'", "שָׁלוֹם"]
LABELS = """figure => [...figure.querySelectorAll('.mark-text.role-mark text:not([stroke])')]
    .filter(label => label.textContent)
    .map(label => [label.textContent, label.getBoundingClientRect().toJSON()])"""


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    counts = np.random.default_rng(0).integers(0, 4, (80, 6)) + np.array([1, 0, 0, 0, 0, 0])
    lemmas = ODD + [f"lexeme{n}x" for n in range(75)]
    nouns = NOUNS | {lemma: ("Fem", row.tolist()) for lemma, row in zip(lemmas, counts, strict=True)}
    return saved(tmp_path_factory.mktemp("treebank"), declined(nouns), "{{t}} & 'x'.conllu")


@pytest.fixture(scope="module")
def profile(treebank):
    return wuglab.profile(treebank, min_count=1, where="all", lemma=ODD)


def test_the_dictionary_is_searched_by_form(open_report, profile):
    page = open_report(profile.report())
    for query, lemma, form in [("domov", "dom", "dom"), (ODD[0], ODD[0], None)]:
        page.fill("input[type=search]", query)
        page.click(".table tbody tr")
        page.wait_for_selector("dialog[open]")
        assert page.inner_text("dialog h2") == lemma
        if form:
            first = page.locator("dialog tbody tr").first.locator("td").all_inner_texts()
            assert first == ["dom", "Nom.Sing", "50.0%", "10", "dom as object", "see ‹dom›."]
        page.keyboard.press("Escape")


def test_map_labels_do_not_overlap_and_zooming_shows_more(open_report, profile):
    page = open_report(profile.report())
    figure = page.locator("figure[data-name=map-1]")
    labels = figure.evaluate(LABELS)
    assert {"Nom.Sing", "Gen.Sing", "Dat.Sing", "Nom.Plur", "Gen.Plur", "Dat.Plur"} < dict(labels).keys()
    assert 30 < len(labels) < 94
    for (one, a), (other, b) in combinations(labels, 2):
        width = min(a["right"], b["right"]) - max(a["left"], b["left"])
        height = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert width <= 0 or height <= 3, (one, other)  # A box is a little taller than its letters.

    figure.locator(".mark-text.role-mark text:not([stroke])", has_text="nos").hover()
    assert "nos" in page.inner_text("#vg-tooltip-element")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_selector("dialog[open]")
    assert page.inner_text("dialog h2") == "nos"
    page.keyboard.press("Escape")

    page.keyboard.down("Control")
    page.mouse.wheel(0, -900)
    page.wait_for_function(f"({LABELS})(document.querySelector('[data-name=map-1]')).length > {len(labels)}")


def test_words_stay_text_in_svg(profile, tmp_path):
    profile.page().charts[0].save(tmp_path / "profiles.svg")
    assert set(ODD[1:]) <= set(ElementTree.parse(tmp_path / "profiles.svg").getroot().itertext())


def test_coverage_and_deck_pages_draw(open_report, treebank, tmp_path):
    page = open_report(wuglab.coverage([treebank, saved(tmp_path, declined())]).report())
    assert "25.00% (toy, 6 cells)" in page.inner_text(".finding")
    assert "{{t}} & 'x'" in page.locator("figure svg").first.text_content()
    page = open_report(wuglab.deck(treebank).report())
    assert page.locator("figure .mark-line path").count() == 2
