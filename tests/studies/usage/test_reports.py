import re
from xml.etree import ElementTree

import numpy as np
import pytest
from browser import PHONE, assert_labels_apart, assert_usable, rows_of, search
from toy_treebanks import NOUNS, declined, saved

import wuglab

ODD = ["</script><script>alert(1)", "{{x}}", "<img src=x>", "'+datum.x+'", "שָׁלוֹם"]
TEXTS = ".mark-text.role-mark text:not([stroke])"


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
    page = open_report(profile.report(), PHONE, "dark")
    assert_labels_apart(page.locator("figure[data-name=map-1]").locator(TEXTS))
    for query, lemma in [(ODD[0], ODD[0]), ("domov", "dom")]:
        page.keyboard.press("Escape")
        search(page, query)
        page.click(".table tbody tr")
        page.wait_for_selector("dialog[open]")
        assert page.inner_text("dialog h2") == lemma
    first = rows_of(page.locator("dialog .rows"))[0]
    assert first == ["dom", "nominative singular", "50.0%", "10", "dom as object", "see ‹dom›."]
    assert_usable(page)


def test_a_lexeme_is_listed_under_its_commonest_cell_though_two_forms_share_it(open_report, tmp_path):
    uses = [("Nom", "Plur", "ljudi", 8), ("Gen", "Plur", "ljudej", 7), ("Gen", "Plur", "chelovek", 5)]
    tokens = [
        f"1\t{form}\tchelovek\tNOUN\t_\tCase={case}|Number={number}\t0\troot\t_\t_\n\n" * count
        for case, number, form, count in uses
    ]
    path = saved(tmp_path, declined())
    path.write_text(f"{path.read_text().rstrip()}\n\n{''.join(tokens)}")
    result = wuglab.profile(path)
    entries = result.dictionary.filter(lemma="chelovek").select("form", "cell_count", "cell_share")
    assert entries.rows() == [("ljudej", 12, 0.6), ("chelovek", 12, 0.6), ("ljudi", 8, 0.4)]

    page = open_report(result.report())
    page.get_by_label("commonest cell").select_option(label="genitive plural")
    search(page, "ljudi")
    assert rows_of(page.locator(".table"))[0][:5] == [
        "chelovek",
        "20",
        "genitive plural",
        "60.0%",
        "ljudej / chelovek",
    ]
    page.click(".table tbody tr")
    page.wait_for_selector("dialog[open]")
    assert rows_of(page.locator(".paradigm"))[:2] == [
        ["nominative", "–", "ljudi40.0%"],
        ["genitive", "–", "ljudej / chelovek60.0%"],
    ]


def test_an_axis_is_named_after_the_cells_that_it_separates(tmp_path):
    nouns = {f"one{n}x": ("Masc", [30 + n, 2, 2, 1, 2, 2]) for n in range(4)}
    nouns |= {f"many{n}x": ("Masc", [1, 2, 2, 30 + n, 2, 2]) for n in range(4)}
    result = wuglab.profile(saved(tmp_path, declined(nouns)), min_count=1, where="Gender=Masc,ending=x")
    section = result.page().sections[1]
    assert section.heading == "Map of masculine nouns in -x"
    assert re.search(r"“nominative singular” \(one\dx", section.blocks[0])
    assert re.search(r"“nominative plural” \(many\dx", section.blocks[0])
    ends = section.blocks[2].spec()["layer"][0]["encoding"]["x"]["title"][0].strip("← →").split("\u2003" * 3)
    plural_is_right = result.ca.filter(label="Case=Nom|Number=Plur")["factor1"].item() > 0
    assert ends == ["nominative singular", "nominative plural"][:: 1 if plural_is_right else -1]


def test_map_labels_do_not_overlap_and_zooming_shows_more(open_report, profile):
    page = open_report(profile.report())
    figure = page.locator("figure[data-name=map-1]")
    labels = assert_labels_apart(figure.locator(TEXTS))
    frequent = profile.profiles["lemma"].unique(maintain_order=True).head(3)
    assert {*frequent, "nominative singular", "genitive plural", "dative plural"} < set(labels)
    assert 30 < len(labels) < 94

    figure.locator(TEXTS, has_text="nos").hover()
    assert "nos" in page.inner_text("#vg-tooltip-element")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_selector("dialog[open]")
    assert page.inner_text("dialog h2") == "nos"
    page.keyboard.press("Escape")

    page.keyboard.down("Control")
    page.mouse.wheel(0, -900)
    figure.locator(TEXTS, has_text=re.compile(".")).nth(len(labels)).wait_for(state="attached")


def test_words_stay_text_in_svg(profile, tmp_path):
    profile.page().charts[0].save(tmp_path / "profiles.svg")
    assert set(ODD[1:]) <= set(ElementTree.parse(tmp_path / "profiles.svg").getroot().itertext())


def test_coverage_and_deck_pages_draw(open_report, treebank, tmp_path):
    page = open_report(wuglab.coverage([treebank, saved(tmp_path, declined())]).report())
    assert "25.00% in toy (6 cells)" in page.inner_text(".finding")
    assert "{{t}} & 'x'" in page.locator("figure svg").first.text_content()
    page = open_report(wuglab.deck(treebank).report())
    assert page.locator("figure .mark-line path").count() == 2


def test_coverage_names_all_that_tie_and_gives_each_of_many_treebanks_a_panel(open_report, tmp_path):
    def with_full(number, lexemes):
        nouns = {f"n{n}x": ("Fem", [3] * 6 if n < number else [3, 3, 3, 3, 3, 0]) for n in range(lexemes)}
        return declined(nouns)

    shares = [(1, 30)] * 4 + [(n, 30) for n in range(2, 7)] + [(10, 31)]
    paths = [
        saved(tmp_path, with_full(*share), f"{name}.conllu")
        for name, share in zip("ABCDEFGHIJ", shares, strict=True)
    ]
    page = open_report(wuglab.coverage(paths).report(), PHONE)
    assert "from 3.33% in A, B, C and D (6 cells) to 32.26% in J" in page.inner_text(".finding")
    assert rows_of(page.locator(".table"))[-1][:3] == ["J", "6", "32.26"]
    panels = page.locator("[data-name=coverage-curve] .role-title-text text")
    assert panels.all_text_contents() == list("ABCDEFGHIJ")
    assert_usable(page)
