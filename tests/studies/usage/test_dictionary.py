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


def test_a_construction_keeps_its_article_and_its_contraction(look_up):
    def in_the(preposition, article, form, feats):
        return sentence(
            word(preposition, upos="ADP", head=3, deprel="case"),
            word(article, "der", "DET", "PronType=Art", 3, "det"),
            word(form, "Jahr", feats=feats, head=0, deprel="root"),
        )

    contracted = "1-2\tIm" + 8 * "\t_" + "\n" + in_the("In", "dem", "Jahr", "Case=Dat|Number=Sing")
    entries = look_up(declined() + 3 * contracted + 2 * in_the("in", "den", "Jahren", DATIVE), "jahr")
    assert [entry["construction"] for entry in entries] == ["im Jahr", "in den Jahren"]


def test_a_reflexive_pronoun_is_part_of_the_construction(look_up):
    text = sentence(
        word("se", upos="PRON", feats="Reflex=Yes", head=2, deprel="expl:pv"),
        word("trata", "tratar", "VERB", "VerbForm=Fin", 0, "root"),
        word("de", upos="ADP", head=4, deprel="case"),
        word("eso", upos="PRON", head=2, deprel="obl"),
    )
    assert look_up(conjugated() + 2 * text, "tratar", "VERB")[0]["construction"] == "se trata de + noun"


@pytest.mark.parametrize(("day", "construction"), [("8", None), ("солнца", "умер + genitive")])
def test_a_date_is_no_complement(look_up, day, construction):
    text = sentence(
        word("умер", "умереть", "VERB", "VerbForm=Fin", 0, "root"),
        word(day, feats=GENITIVE, head=1, deprel="obl"),
    )
    assert look_up(conjugated() + declined() + 2 * text, "умереть", "VERB")[0]["construction"] == construction
