import json
import re
from itertools import product

import pandas as pd
import polars as pl
import pytest
from browser import PHONE, assert_usable

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.errors import WuglabError

NO_LIST = {"frequency": {"word": ["the"], "count": [1]}}


@pytest.fixture(scope="module")
def english():
    return read_lexicon("example")


@pytest.fixture(scope="module")
def made(english):
    return wuglab.nonce(english)


def test_the_words_and_their_forms_are_new(made, english):
    import wordfreq

    real = {*english.rows["lemma"], *english.rows["form"], *wordfreq.get_frequency_dict("en")}
    assert made.words.height == 40 and made.summary["tags"] == "V;PST"
    assert not real & {*made.items["lemma"], *made.items["form"]}


def test_the_words_begin_and_end_as_real_ones_do(made, english):
    for edge in (r"^[^aeiouy]*", r"[aeiouy]+[^aeiouy]*e?$"):
        real = {found[0] for lemma in english.rows["lemma"] if (found := re.search(edge, lemma))}
        assert {re.search(edge, lemma)[0] for lemma in made.words["lemma"]} <= real


def test_regular_forms_follow_the_spelling_rules_and_rivals_do_not(made):
    for lemma, regular, irregular in made.words.select("lemma", "regular", "irregular").rows():
        doubled = lemma[-1] * bool(re.fullmatch(r"(s?qu|[^aeiou]*)[aeiou][^aeiouwxy]", lemma))
        assert regular == re.sub(r"(?<=[^aeiou])y$", "i", lemma.removesuffix("e")) + doubled + "ed"
        assert irregular and irregular not in (lemma + "ed", lemma + lemma[-1] + "ed")


def test_the_groups_are_balanced_apart_in_support_and_matched_otherwise(made):
    group = {name: words for (name,), words in made.words.group_by("group")}
    assert made.groups["words"].to_list() == [10] * 4
    for kind, other in (("regular", "irregular"), ("irregular", "regular")):
        on, off = pl.concat([group["both"], group[kind]]), pl.concat([group["neither"], group[other]])
        assert on[f"{kind}_support"].min() > off[f"{kind}_support"].max()
    for name in ("length", "wordlikeness"):
        assert made.groups[name].max() - made.groups[name].min() < 0.25


def test_the_seed_decides_and_the_order_of_the_rows_does_not(english):
    rows = english.rows.filter(tags="V;PST").select("lemma", "form", "tags")
    first = wuglab.nonce(rows, count=6, **NO_LIST).items
    assert first["lemma"].n_unique() == 6
    assert wuglab.nonce(rows.reverse(), count=6, **NO_LIST).items.equals(first)
    assert set(wuglab.nonce(rows, count=6, seed=1, **NO_LIST).items["lemma"]) != set(first["lemma"])
    avoided = wuglab.nonce(rows, count=6, frequency=first.select(word="lemma", count=1).unique())
    assert not set(avoided.items["lemma"]) & set(first["lemma"])


def test_your_own_words_get_their_forms(english):
    words = wuglab.nonce(english, lemmas=["spling", "blim", "bloam", "spry", "glake"], **NO_LIST).words
    assert words["regular"].to_list() == ["splinged", "blimmed", "bloamed", "spried", "glaked"]
    assert words["irregular"][0] == "splung" and words["irregular"][4] == "glook"


def test_a_change_that_prevails_on_an_island_is_still_irregular(english):
    words = wuglab.nonce(english, lemmas=["thrit", "snit", "splet"], **NO_LIST).words
    assert words["regular"].to_list() == ["thritted", "snitted", "spletted"]
    assert words["irregular"][2] == "splet"


def test_a_root_that_the_lexicon_has_only_after_a_prefix_is_no_new_word():
    stems = ["".join(s) + "en" for s in product(["b", "kr", "l", "m", "st"], "aiu", ["g", "k", "l", "pf"])]
    free, bound = [stem for n, stem in enumerate(stems) if n % 7 < 4], stems[4::7]
    lemmas = [*free, *("ver" + stem for stem in free + bound)]
    made = wuglab.nonce([(lemma, lemma[:-2] + "t", "V;PST") for lemma in lemmas], count=16, **NO_LIST)
    assert {lemma for lemma in made.words["lemma"] if lemma in stems} - set(bound)
    assert not set(made.words["lemma"]) & set(bound)


@pytest.fixture(scope="module")
def spoken():
    stems = list(product(["b", "tʃ", "s t", "m", "p l"], ["aɪ", "iː", "u"], ["p", "k", "g", "n", "l"]))
    return [(" ".join(s), " ".join([*s, "dt"[s[2] in "pk"]]), "V;PST") for n, s in enumerate(stems) if n % 4]


def test_a_word_list_needs_neither_counts_nor_spaces_between_phonemes(spoken, tmp_path):
    first = set(wuglab.nonce(spoken, segments=True, count=4).words["lemma"])
    for space, line in ((" ", "{}"), ("", "/ˈ{}/"), (" ", "{}\t5"), ("", "{} 5")):
        text = "".join(line.format(word.replace(" ", space)) + "\n" for word in first)
        (tmp_path / "words.txt").write_text(text, "utf-8")
        second = wuglab.nonce(spoken, segments=True, count=4, frequency=tmp_path / "words.txt").words
        assert second.height == 4 and not first & set(second["lemma"])


def test_phonemes_and_a_language_without_irregular_forms(spoken):
    result = wuglab.nonce(spoken, segments=True, count=4)
    assert set(result.items["group"]) <= {"regular", "neither"}
    assert any("irregular" in note.text and note.warning for note in result.notes)
    for lemma, form in result.items.select("lemma", "form").rows():
        assert re.fullmatch(r"(b|tʃ|s t|m|p l) (aɪ|iː|u) [pkgnl]", lemma)
        assert form == lemma + (" t" if lemma[-1] in "pk" else " d")


def test_a_lexicon_too_small_to_make_words_from():
    with pytest.raises(WuglabError, match="larger lexicon"):
        wuglab.nonce([("go", "went", "V;PST"), ("be", "was", "V;PST")])


def test_experiment_software_and_rate_read_the_files(made, english, tmp_path):
    folder = made.save(tmp_path / "stimuli")
    conditions = pd.read_csv(folder / "items.csv", encoding="utf-8-sig")  # As PsychoPy does.
    assert all(name.isidentifier() for name in conditions.columns)
    assert not conditions.map(lambda value: str(value).startswith("[") and str(value).endswith("]")).any(
        axis=None
    )
    assert [row["form"] for row in json.loads((folder / "items.json").read_bytes())] == list(
        conditions["form"]
    )
    rated = wuglab.rate(english, folder / "items.tsv").items
    assert rated.columns[: made.items.width] == made.items.columns and rated["form"].equals(
        made.items["form"]
    )
    assert rated.select(pl.corr("support", "rules")).item() > 0.95


def test_a_click_on_a_word_shows_its_rules(made, open_report):
    page, word = open_report(made.report(), PHONE), made.words.row(0, named=True)
    page.locator(".chart svg").first.wait_for()
    assert_usable(page)
    page.get_by_text(word["lemma"], exact=True).first.click()
    page.locator("dialog[open]").get_by_text(word["irregular"], exact=True).first.wait_for()
