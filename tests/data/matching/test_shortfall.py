import polars as pl
import pytest

from wuglab.data.matching.frequency import Frequencies
from wuglab.data.matching.shortfall import explain_shortfall

STEMS = [first + vowel + "t" for first in "bdgkm" for vowel in "aeiu"]
ENDINGS = [vowel + last for vowel in "aeio" for last in "mnrs"]


def explain(form, entries):
    forms = pl.DataFrame(
        [(stem, form.format(stem, end)) for stem in STEMS for end in ENDINGS], ["lemma", "form"], orient="row"
    )
    counts = pl.DataFrame({"form": entries, "frequency": 1})
    return explain_shortfall(Frequencies.of("list", counts, None), forms)


WORDS = [stem + ending for stem in STEMS for ending in ENDINGS]


@pytest.mark.parametrize(
    ("form", "entries", "reason"),
    [
        ("{}{}", ["рука", "нога"], "in the Latin script, and the list is in Cyrillic"),
        ("ha {}{}", WORDS, "100% of the forms are several words long"),
        ("{}{}\u0301", WORDS, "differ in accents: without those, 100%"),
        ("{}-{}", WORDS, "differ in hyphens"),
        ("{}{}", ["other", "words"], "another language"),
        ("{}{}", STEMS, "seems to count lemmas"),
        ("{}{}", STEMS + WORDS[:20], "too rare to be among its 40 entries"),
    ],
)
def test_each_cause_is_named(form, entries, reason):
    assert reason in explain(form, entries)


def test_a_tenth_needs_no_explanation():
    assert explain("{}{}", WORDS[:32]) is None


def test_the_reason_stands_beside_the_correlation(cli, tmp_path):
    rows = [f"{stem}\t{stem}{ending}\tV;{ending.upper()}\n" for stem in STEMS for ending in ENDINGS]
    (tmp_path / "verbs.tsv").write_text("".join(rows))
    entries = [f"{1000 // rank} {word} vv0\n" for rank, word in enumerate(STEMS + WORDS[::16], 1)]
    (tmp_path / "list.txt").write_text("".join(entries))
    options = [
        "--model=analogy",
        "--derived=keep",
        "--frequency-columns=count,word,-",
        "--out",
        tmp_path / "out",
    ]
    run = cli("irregularity", tmp_path / "verbs.tsv", "--frequency", tmp_path / "list.txt", *options)
    for text in (" ".join((run.out + run.err).split()), (tmp_path / "out" / "report.html").read_text()):
        assert "Only 6.2% of the forms have a frequency" in text
        assert "too rare to be among its 40 entries" in text
