import sys
import unicodedata

import polars as pl
import pytest

from wuglab.studies.counting.tokens import tokenize


def tokens(text, language=None):
    return tokenize(pl.Series([text]), language)[0].to_list()


@pytest.mark.parametrize(
    "word",
    [
        *("हिन्दी", "தமிழ்", "ಕನ್ನಡ", "كَتَبَ", "שָׁלוֹם", "рука\u0301", "e\u0301te\u0301", "ọ̀rọ̀"),
        *("می\u200cروم", "ශ්\u200dරී", "അവന്\u200d", "ג׳ירפה", "գրի՛ր", "col·lecció", "ʼaʼa"),
        *("м'яч", "Ankara’da", "fazê-lo", "d'ól"),
        *('צה"ל', "דו”חות", "עו''ד", 'ח"כים', "סנדוויץ'", 'м"яч', 'под"езд', "o‘zbek", "don´t", "п`ять"),
    ],
)
def test_a_word_stays_whole(word):
    assert tokens(f"«{word}», {word}") == ["«", word, "»", ",", word]


def test_no_combining_mark_of_any_script_splits_a_word():
    marks = [mark for mark in map(chr, range(sys.maxunicode)) if unicodedata.category(mark)[0] == "M"]
    words = [f"a{mark}b{mark}" for mark in marks]
    assert tokens(" ".join(words)) == words


def test_french_clitics_come_off_their_hosts():
    assert tokens("qu’il s'est", "fra") == ["qu", "’", "il", "s", "'", "est"]


def test_a_quotation_is_no_part_of_a_word():
    assert tokens('said"go" ה"מלך" "צה"ל"') == [
        "said",
        '"',
        "go",
        '"',
        "ה",
        '"',
        "מלך",
        '"',
        '"',
        'צה"ל',
        '"',
    ]


def test_typesetting_marks_spell_nothing():
    assert tokens("ge\u00adgangen \u200fשלום\u200e ինչո՞ւ a\u00a0b\u200bc") == [
        *("gegangen", "שלום", "ինչու", "a", "b", "c")
    ]


def test_quotes_dashes_and_addresses_are_not_parts_of_words():
    assert tokens("'go' a--b https://example.org/went x") == ["'", "go", "'", "a", "-", "-", "b", "\n", "x"]
