import sys

import pytest

from wuglab.data.lexicon import opencorpora
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.errors import WuglabError

pytest.importorskip("pymorphy3")


def forms(lemma, tags):
    return opencorpora.look_up([lemma]).filter(tags=tags).sort("rank")["form"].to_list()


@pytest.mark.parametrize(
    ("lemma", "tags", "form"),
    [
        ("ребенок", "N;INS;PL;MASC;ANIM", "детьми"),
        ("рука", "N;INS;SG;FEM;INAN", "рукой"),
        ("сахар", "N;PRT;SG;MASC;INAN", "сахару"),
        ("идти", "V;ACT;IPFV;IND;PST;SG;FEM", "шла"),
        ("хотеться", "V;MID;IPFV;IND;PRS;3;SG", "хочется"),
        ("взять", "V.PTCP;PASS;PFV;PST;PL", "взяты"),
        ("хороший", "ADJ;CMPR", "лучше"),
        ("хороший", "ADJ;SPRL;NOM;SG;MASC", "лучший"),
        ("московский", "ADJ;GEN;PL", "московских"),
    ],
)
def test_the_plainest_form_of_a_cell_comes_first(lemma, tags, form):
    assert forms(lemma, tags)[0] == form


def test_names_abbreviations_and_inflected_forms_are_no_lemmas():
    assert opencorpora.look_up(["москва", "иван", "сша", "руками", "очень", "hand"]).is_empty()
    assert "гг" not in opencorpora.look_up(["год"])["form"]


@pytest.fixture
def few_words(monkeypatch, tmp_path):
    monkeypatch.setattr(opencorpora, "COMMON_WORDS", 600)
    monkeypatch.chdir(tmp_path)


def test_it_is_a_russian_lexicon_without_yo_or_marked_rivals(few_words, tmp_path):
    (tmp_path / "opencorpora").mkdir()  # As a folder of results would be.
    lexicon = read_lexicon("opencorpora")
    assert (lexicon.name, lexicon.language) == ("opencorpora", "rus")
    assert lexicon.rows.filter(lemma="работа", tags="N;INS;SG;FEM;INAN")["form"].to_list() == ["работой"]
    assert "днем" in lexicon.rows.filter(lemma="день")["form"]
    animacies = lexicon.rows.filter(lemma="лицо", form="лицом")
    assert sorted(animacies["homonym"]) == [1, 2]


def test_a_file_of_that_name_wins(few_words, tmp_path):
    (tmp_path / "opencorpora").write_text("go\twent\tV;PST\n")
    assert read_lexicon("opencorpora").rows["form"].to_list() == ["went"]


def test_without_pymorphy3_the_message_names_the_extra(few_words, monkeypatch):
    monkeypatch.setitem(sys.modules, "pymorphy3", None)
    opencorpora._analyzer.cache_clear()
    with pytest.raises(WuglabError, match=r"pip install 'wuglab\[russian\]'"):
        read_lexicon("opencorpora")
