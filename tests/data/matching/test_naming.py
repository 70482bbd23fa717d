import polars as pl
import pytest

from wuglab.data.matching.naming import language_of

SPANISH = "hablar comer vivir tener poner hacer llevar dejar quedar llamar"
ENGLISH = "walk talk think bring work play start open close follow"


@pytest.mark.parametrize(
    ("name", "words", "language"),
    [
        ("spa", SPANISH, "spa"),
        ("spanish-verbs", SPANISH, "spa"),
        ("may_2024", SPANISH, None),
        ("may_2024", ENGLISH, None),
        ("may_2024", "makan minum berjalan membaca menulis kerana", "msa"),
        ("cat_1", SPANISH, None),
        ("por", SPANISH, None),
        ("new", SPANISH, None),
        ("raw_data", "blick wugga tronk", None),
        ("dan", "blick wugga tronk", None),
        ("rus", SPANISH, None),
        ("serbian", "кућа човек љубав прозор", "srp"),
        ("slovene-train-high", "lopáta vprašánje življênje otròk", "slv"),
        ("cym", "cerdded siarad canu", "cym"),
        ("kor", "가다 먹다 공부하다", "kor"),
        ("hye", "գնալ ուտել", "hye"),
        ("verbs", SPANISH, None),
    ],
)
def test_a_name_counts_only_if_the_words_bear_it_out(name, words, language):
    assert language_of(name, pl.DataFrame({"lemma": words.split(), "form": words.split()})) == language
