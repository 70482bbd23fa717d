import pytest
from toy_treebanks import conjugated, declined, saved, sentence, word

from wuglab.data.treebank.cells import infer_paradigm
from wuglab.data.treebank.treebank import read_treebank
from wuglab.studies.usage.dictionary import count_entries, entry_table, illustrate

GENITIVE, DATIVE = "Case=Gen|Number=Sing", "Case=Dat|Number=Plur"


@pytest.fixture
def look_up(tmp_path):
    def entries(text, lemma, pos="NOUN"):
        treebank = read_treebank(saved(tmp_path, text))
        found = illustrate(count_entries(infer_paradigm(treebank, pos)), treebank)
        return entry_table(found).filter(lemma=lemma).to_dicts()

    return entries


def test_the_commonest_form_comes_first_with_its_construction(look_up):
    according_to = sentence(
        word("По", "по", "ADP", head=2, deprel="case"),
        word("словам", "слово", feats=DATIVE, head=0, deprel="root"),
        word("врача", "врач", feats=GENITIVE, head=2, deprel="nmod"),
    )
    others = sentence(word("Словам", "слово", feats=DATIVE)) + sentence(
        word("Слова", "слово", feats=GENITIVE)
    )
    first, second = look_up(declined() + others + 3 * according_to, "слово")
    assert (first["form"], first["share"], first["example"]) == ("словам", 0.8, "По словам врача")
    assert (first["construction"], first["construction_share"]) == ("по словам + genitive", 0.75)
    assert (second["form"], second["label"], second["construction"]) == ("слова", "Gen.Sing", None)


def test_a_postposition_follows_and_a_capital_stays(look_up):
    text = sentence(
        word("nur", upos="ADV", head=2, deprel="advmod"),
        word("Geldes", "Geld", feats=GENITIVE, head=0, deprel="root"),
        word("wegen", upos="ADP", head=2, deprel="case"),
    )
    assert look_up(declined() + 2 * text, "geld")[0]["construction"] == "Geldes wegen"


def test_a_verb_takes_the_adposition_of_its_complement(look_up):
    text = sentence(
        word("depends", "depend", "VERB", "VerbForm=Fin", 0, "root"),
        word("on", upos="ADP", head=3, deprel="case"),
        word("him", "he", "PRON", "Case=Acc", 1, "obl"),
    )
    assert look_up(conjugated() + 2 * text, "depend", "VERB")[0]["construction"] == "depends on + noun"


def test_a_verb_form_has_one_entry_for_all_its_bundles(look_up):
    entries = look_up(conjugated(), "take", "VERB")
    assert [(entry["form"], entry["count"]) for entry in entries[:2]] == [("take", 12), ("took", 6)]
    assert entries[1]["label"] == "Ind.3.Past.Fin"
    assert len(entries) == 5


def test_a_long_sentence_is_cut_between_words(look_up):
    filler = [word("filler", upos="X")] * 60
    example = look_up(declined() + sentence(*filler, word("rare", feats=DATIVE), *filler), "rare")[0][
        "example"
    ]
    assert set(example.split()) == {"…", "filler", "rare"}
    assert len(example) < 320
