import polars as pl
import pytest

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError
from wuglab.studies.judgements.gold import read_gold


def forms(entries, heading="form", **options):
    table = pl.DataFrame({"lemma": list(entries), heading: list(entries.values())})
    table = table.with_columns(tags=pl.lit("V;PST")) if heading == "form" else table
    lexicon = read_lexicon(table, ReadOptions(**options))
    return sorted(lexicon.spelling.decode(lexicon.rows, ["form"])["form"])


@pytest.mark.parametrize("heading", ["form", "V;PST"], ids=["long", "wide"])
@pytest.mark.parametrize("mark", [", ", ",", " , ", "/", " / ", "; ", " ~ ", "، "])
def test_rivals_in_one_field(heading, mark):
    assert forms({"go": f"went{mark}goed", "see": "saw"}, heading) == ["goed", "saw", "went"]


def test_several_marks_and_a_gap_among_rivals(caplog):
    assert forms({"see": "saw", "go": "a/b/c, d; --"}) == ["a", "b", "c", "d", "saw"]
    assert "1 row with several forms in one field" in caplog.text
    assert "read as alternatives unless you give --rivals none (line 2)" in caplog.text


@pytest.mark.parametrize(
    ("lemma", "form"),
    [("live, laugh", "lived, laughed"), ("d/l", "d/led"), ("go", "/wɛnt/"), ("sulat", "su~sulat")],
)
def test_a_form_keeps_its_own_marks(lemma, form, caplog):
    assert forms({lemma: form}) == [form]
    assert not caplog.text


def test_a_phrase_s_comma_does_not_join_the_rivals_of_others():
    assert forms({"live, laugh": "lived, laughed", "go": "went,goed"}) == ["goed", "lived, laughed", "went"]


def test_a_mark_that_is_a_letter_needs_a_space_or_the_option(caplog):
    entries = {"a/a": "a/a", "ko": "ko/i", "mu": "mi / me"}
    assert forms(entries) == ["a/a", "ko/i", "me", "mi"]
    assert "read as one form unless you give --rivals that mark (line 2)" in caplog.text
    assert forms(entries, rivals="/") == forms(entries, "V;PST") == ["a", "i", "ko", "me", "mi"]


def test_a_mark_that_is_a_phoneme_parts_nothing():
    entries = {"a / a": "a / a", "k o": "k o / i", "m u": "m i, m e"}
    assert forms(entries, segments=True) == ["a / a", "k o / i", "m e", "m i"]


@pytest.mark.parametrize("heading", ["form", "V;PST"], ids=["long", "wide"])
def test_the_option_replaces_the_usual_marks(heading):
    assert forms({"go": "a/b|c, d"}, heading, rivals="none") == ["a/b|c, d"]
    assert forms({"go": "a/b|c, d|"}, heading, rivals="|") == ["a/b", "c, d"]
    with pytest.raises(WuglabError, match="punctuation"):
        ReadOptions(rivals="no")


def test_a_lexicon_that_was_read_is_not_parted_again():
    table = pl.DataFrame({"lemma": ["g o"], "form": ["a , b"], "tags": ["V;PST"]})
    lexicon = read_lexicon(table, ReadOptions(segments=True, rivals="none"))
    assert read_lexicon(lexicon, spelling=Spelling(True, ["aa"])).rows["form"].to_list() == ["a,b"]


def test_a_field_s_frequency_goes_to_none_of_its_rivals():
    table = pl.DataFrame(
        {"lemma": ["go", "see"], "form": ["went, goed", "saw"], "tags": "V;PST", "freq": [9, 4]}
    )
    found = read_lexicon(table).frequencies.lookup(pl.Series(["went", "goed", "saw"]))
    assert found["frequency"].to_list() == [None, None, 4]


def test_gold_rivals_share_their_label():
    table = pl.DataFrame({"lemma": ["be"], "form": ["was, were"], "label": ["irreg"]})
    assert read_gold(table, "V;PST").select("form", "irregular").rows() == [("was", True), ("were", True)]


def test_a_remark_in_brackets_is_no_second_form(saved):
    remarks = {
        "orman": "ormanlar (rare)",
        "run": "ran (rare)",
        "dive": "dived (dove)",
        "ev": "evler (poetic)",
    }
    lexicon = saved("lemma,past\n" + "".join(f"{lemma},{form}\n" for lemma, form in remarks.items()))
    assert set(lexicon.rows["form"]) == {"ormanlar (rare)", "ran (rare)", "dived", "dove", "evler (poetic)"}
    assert saved("lemma,plural\norman,ormanlar (rare)\n").rows["form"].to_list() == ["ormanlar (rare)"]
