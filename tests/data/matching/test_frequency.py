import math

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wuglab.data.matching.frequency import read_frequencies
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

WORDS = pl.Series(["the", "null", '"', "give up", "wug", "[TOTAL]", "form"])


@pytest.fixture
def look_up(tmp_path):
    def look_up(text, words=WORDS, language=None, columns=None, **options):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        frequencies = read_frequencies(tmp_path / "list.txt", language, ReadOptions(**options), columns)
        return frequencies.lookup(pl.Series(words))["frequency"].to_list()

    return look_up


LAYOUTS = {
    "spaces": 'the 1200\nnull 7\n" 3\n',
    "uniq -c": '   1200 the\n      7 null\n      3 "\n',
    "Unilex": 'Form\tFrequency\n\n# Corpus-Size: 11\n\nThe\t200\nthe\t1000\nnull\t7\n"\t3\n',
    "Wikipedia": 'word\tcount\tdocuments\nthe\t1200\t9\nnull\t7\t1\n"\t3\t1\n[TOTAL]\t1210\t9\n',
    "CSV with a title": 'Counts, 2020\n\nFrequency,Word\n1200,the\n7,null\n3,""""\n1210,Total\n',
    "semicolons": 'the;1.200,0\nnull;7,0\n"""";3\n',
    "thousands": 'the\t1 200\nnull\t7\n"\t3\n',
    "full-width digits": 'the\t１２００\nnull\t7\n"\t3\n',
    "exponents": 'the\t1.2e3\nnull\t7.0\n"\t3\n',
    "ranks": '1\tthe\t1200\n2\tnull\t7\n3\t"\t3\n',
    "ranks and spaces": '1 the 1200\n2 null 7\n3 " 3\n',
    "copied rows": 'the 1200\nnull 7\n" 3\nthe 1200\n',
    "parts of speech": 'word\tpos\tfreq\nthe\tDET\t600\nthe\tADV\t600\nnull\tN\t7\n"\tX\t3\n',
    "header in French": 'mot\toccurences\nthe\t1200\nnull\t7\n"\t3\n',
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(look_up, text):
    assert look_up(text) == [1200, 7, 3, None, None, None, None]


def test_a_phrase_needs_a_count_of_its_own(look_up):
    assert look_up("give 9\nup 8\ngive in 2\nnever 0\n", ["give up", "give in", "never"]) == [None, 2, 0]


def test_list_of_nothing_but_phrases(look_up):
    assert look_up("give in 2\ngive up 5\n", ["give", "give up"]) == [None, 5]


def test_numerals_and_the_word_total_are_words(look_up):
    assert look_up("word 9\n1990 8\ncount 5\ntotal 3\n", ["word", "1990", "total"]) == [9, 8, 3]


def test_ambiguous_number_asks_for_the_decimal_mark(look_up):
    text = "a\t1.234\nb\t56\n"
    with pytest.raises(WuglabError, match=r"line 1.*1\.234.*--decimal"):
        look_up(text)
    assert [look_up(text, ["a"], decimal=mark) for mark in ".,"] == [[1.234], [1234]]


def test_bad_counts_are_left_out(look_up, caplog):
    assert look_up("a\t5\nb\tnan\nc\t-1\nd\t2\ne\t1\n", list("abc")) == [5, None, None]
    assert "2 rows left out, with no frequency (lines 2, 3)" in caplog.text


@pytest.mark.parametrize("text", ["", "a\nb\n", "a\t5\t9\nb\t7\t3\n", "a 5 9\nb 7 3\n", "go\twent\tV;PST\n"])
def test_what_is_no_word_list(look_up, text):
    with pytest.raises(WuglabError, match=r"list\.txt"):
        look_up(text)


@given(
    st.dictionaries(
        st.text("abé,;\"#'-", min_size=1, max_size=5).map("{}x".format), st.integers(0, 10**12), min_size=1
    )
)
def test_counts_come_back(tmp_path_factory, counts):
    path = tmp_path_factory.getbasetemp() / "counts.tsv"
    path.write_text("".join(f"{word}\t{count}\n" for word, count in counts.items()), encoding="utf-8")
    assert read_frequencies(path).lookup(pl.Series(list(counts)))["frequency"].to_list() == list(
        counts.values()
    )


@pytest.mark.parametrize("language", ["cym", "gle", "sqi", "nno", "gsw", "eus"])
def test_wordfreq_never_answers_in_another_language(language):
    with pytest.raises(WuglabError, match="wordfreq has no list"):
        read_frequencies("wordfreq", language)


def test_wordfreq_agrees_with_itself_but_invents_no_phrase():
    import wordfreq

    found = read_frequencies("wordfreq", "tur").lookup(pl.Series(["Işık", "geldi", "geldi mi"]))["frequency"]
    expected = [wordfreq.word_frequency(word, "tr") * 1e9 for word in ("ışık", "geldi")]
    assert found.to_list() == [*map(pytest.approx, expected), None]
    assert wordfreq.word_frequency("geldi mi", "tr") > 0


@pytest.mark.parametrize(
    ("file", "word", "count"),
    [("opensubtitles/eng.txt.gz", "you", 28787591), ("unilex/cym.txt.gz", "a", 15010730)],
)
def test_real_lists(data, file, word, count):
    assert read_frequencies(data / "frequency" / file).lookup(pl.Series([word]))["frequency"][0] == count


COUNTS = {f"w{letter}x": 50_000 // rank**2 for rank, letter in enumerate("abcdefghijklmnop", 1)}


def listed(row, header=""):
    return header + "".join(
        row.format(
            word=word,
            count=count,
            rank=rank,
            log=math.log10(count),
            ln=math.log(count),
            less=math.log10(count) - 9,
        )
        + "\n"
        for rank, (word, count) in enumerate(COUNTS.items(), 1)
    )


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (listed("{word},{log:.4f}", "word,zipf\n"), None),
        (listed("{word}\t{log:.3f}", "Spelling\tLogFreq(Zipf)\n"), None),
        (listed("{word}\t{log:.3f}\t{count}", "Word\tLg10WF\tFREQcount\n"), None),
        (listed("{word}\t{ln:.3f}", "word\tln_frequency\n"), None),
        (listed("{word} {log:.3f}"), "word,zipf"),
        (listed("go\t{word}\t{count}", "lemma\tinflection\tcount\n"), None),
        (listed("l{word}\t{word}\t{count}", "lemma\tinflection\tcount\n"), None),
        (listed("go\t{word}\t{count}"), None),
        (listed("{rank}\t{word}\t{count}", "rank\tmot\tnombre\n"), None),
        (listed("{word} vv0 {count}", "word pos count\n"), None),
        (listed("{count} {word} vv0 7"), "count,word,-,-"),
        (listed("{count} {word} vv0 7", "f w t d\n"), "count,word,-,-"),
    ],
    ids=range(12),
)
def test_other_scales_and_columns_give_the_counts(look_up, text, columns):
    assert look_up(text, list(COUNTS), columns=columns) == pytest.approx(list(COUNTS.values()), rel=2e-3)


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (listed("{rank} {word}"), "rank,word"),
        (listed("{word}\t{rank}"), "word,rank"),
        (listed("{word} {log:.2f}"), "word,zipf"),
        (listed("{word}\t{less:.2f}"), "word,log10"),
        (listed("{word},{log:.2f}", "word,log_freq\n"), "word,log10"),
        (listed("{count} {word} vv0 7"), "count,word,-,-"),
        (listed("{word} vv0 {count}"), "word,-,count"),
        (listed("{word}\t{count}\t7"), "word,count,-"),
    ],
    ids=range(8),
)
def test_a_doubtful_list_names_the_option_that_reads_it(look_up, text, cure):
    with pytest.raises(WuglabError, match=f"--frequency-columns {cure}"):
        look_up(text)
    found = look_up(text, list(COUNTS), columns=cure)
    assert found == sorted(set(found), reverse=True)


def test_a_column_headed_rank_gives_zipf_s_law(look_up):
    assert look_up("Rank,Word\n1,the\n2,of\n4,and\n", ["the", "of", "and"]) == [1, 0.5, 0.25]


def test_columns_that_make_no_sense_are_refused(look_up):
    with pytest.raises(WuglabError, match="one `word`"):
        look_up("a 1\n", columns="word,word")


@pytest.mark.parametrize("language", ["jpn", "kor"])
def test_wordfreq_s_morphemes_are_not_taken_for_words(language):
    with pytest.raises(WuglabError, match="into morphemes"):
        read_frequencies("wordfreq", language)
