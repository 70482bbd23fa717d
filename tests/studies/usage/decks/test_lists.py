import pytest
from toy_decks import spanish
from toy_treebanks import saved

import wuglab
from wuglab.errors import WuglabError


@pytest.fixture
def deck(tmp_path):
    def deck(option, text, encoding="utf-8", **options):
        (tmp_path / "list.txt").write_bytes(text.encode(encoding))
        treebank = saved(tmp_path, spanish(), "spanish.conllu")
        return wuglab.deck(
            treebank, cover=1, pos="NOUN,VERB,AUX", **{option: tmp_path / "list.txt"}, **options
        )

    return deck


@pytest.mark.parametrize(
    "text",
    [
        "año\nser\n",
        "\ufeffAÑO\r\n\r\n ser \r\n",
        "el año (m.)\nser, era\n",
        "año, ser",
        "años\nes\n",
        "1. año\n2. ser\n",
        "año = year\nser = to be\n",
        "lesson,word\n1,año\n2,ser\n",
        "year\taño\nto be\tser\n",
    ],
)
def test_a_course_list_as_teachers_write_it(deck, text):
    assert set(deck("words", text).cards["lemma"]) == {"año", "ser"}


def test_words_that_the_treebank_lacks_are_named(deck):
    found = deck("words", "año\nornitorrinco\n")
    assert any("1 of 2 words" in str(note) and "ornitorrinco" in str(note) for note in found.notes)
    with pytest.raises(WuglabError, match="has none of the words"):
        deck("words", "ornitorrinco\n")


@pytest.mark.parametrize(
    "text",
    [
        "año\tyear\nser\tto be, to exist\n",
        'año,year\nser,"to be, to exist"\n',
        "año,year\nser,to be, to exist\n",
        "Spanish;English\nel año;year\nser;to be, to exist\n",
        "meaning\tpos\tlemma\nyear\tN\taño\nto be, to exist\tV\tser\n",
        "year\taño\nto be, to exist\tser\n",
        "año - year\nser - to be, to exist\n",
    ],
)
def test_translations_as_teachers_write_them(deck, text):
    cards = deck("glosses", text).cards.drop_nulls("gloss")
    assert dict(cards["lemma", "gloss"].rows()) == {"año": "year", "ser": "to be, to exist"}


def test_a_list_has_an_encoding_of_its_own(deck):
    with pytest.raises(WuglabError, match="list_encoding"):
        deck("words", "año\nser\n", "cp1252")
    assert "año" in deck("words", "año\nser\n", "cp1252", list_encoding="cp1252").cards["lemma"]


def test_glosses_need_a_second_column(deck):
    with pytest.raises(WuglabError, match="no translations"):
        deck("glosses", "año\nser\n")
