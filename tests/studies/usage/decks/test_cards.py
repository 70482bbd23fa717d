import gzip
import html
import os
import re
from pathlib import Path

import pytest
from toy_decks import notes, spanish
from toy_treebanks import declined, saved, sentence, word

import wuglab


@pytest.fixture
def deck(tmp_path):
    def deck(*more, **options):
        """The fields of each card, by its answer."""
        options = {"cover": 1, "min_count": 1, "pos": "NOUN,VERB,AUX"} | options
        wuglab.deck(saved(tmp_path, spanish(*more), "dev.conllu"), out=tmp_path / "d.apkg", **options)
        return {fields[3]: fields for _, fields in notes(tmp_path / "d.apkg")}

    return deck


def test_an_auxiliary_is_a_verb_and_its_cell_is_in_words(deck):
    assert deck()["era"][1:7] == ["ser", "verb, imperfect", "era", "", "Era", " la última vez."]


def test_the_lemma_is_asked_from_another_form_only_if_that_hides_it(deck):
    cards = deck()
    assert cards["vez"][1] == "veces →"
    assert {"años", "hoteles"} <= cards.keys() and not {"año", "hotel"} & cards.keys()


def test_a_translation_stands_for_the_lemma_unless_it_is_the_answer(deck, tmp_path):
    cards = deck(glosses=saved(tmp_path, "año\tyear\nhotel\ta Hotel\n", "glosses.tsv"))
    assert [cards[form][1] for form in ("año", "años", "hoteles")] == [
        "“year”",
        "año “year”",
        "hotel “a Hotel”",
    ]
    assert "hotel" not in cards


@pytest.mark.parametrize(
    "text",
    [
        "Casas y casas hay aquí .",
        "Las casas son una mierda .",
        "Las casas son de los idiotas .",
        "Hay casas para la tía buena .",
        "Las casas son de @maria .",
        "Las casas son de maria92 .",
        "Hay casas en www.ejemplo.es ahora .",
        "Hay casas en ejemplo.es ahora .",
        "Hay casas , llama al 91 555 01 23 .",
        "Hay casas en la calle Mayor , 12 .",
        "Las casas son bonitas 😍 .",
        "las casas son bonitas",
        "Las casas zurean prolijamente ambages .",
        "Las casas son muy grandres .",
        "Las casas son " + 20 * "muy " + "grandes .",
    ],
)
def test_a_sentence_that_is_unfit_for_a_class_is_never_shown(deck, text):
    assert "casas" not in deck(text)
    assert deck(text, "- Las casas son muy grandes .")["casas"][4:7] == ["Las ", "casas", " son muy grandes."]


def test_a_space_before_a_comma_spoils_a_sentence_unless_most_have_one(tmp_path):
    def examples(misc):
        text = sentence(
            word("Go", upos="X"),
            word("zuba", "zub", feats="Case=Gen|Number=Sing", misc=misc),
            word(",", upos="PUNCT"),
            word("go", upos="X", misc="SpaceAfter=No"),
            word(".", upos="PUNCT"),
        )
        tidy = sentence(*3 * [word("Go", upos="X")], word("go", upos="X", misc="SpaceAfter=No"), word("."))
        cards = wuglab.deck(saved(tmp_path, declined() + 200 * tidy + text), min_count=1).cards
        return cards["example"].to_list()

    assert examples("SpaceAfter=No") == ["Go zuba, go."]
    with pytest.raises(wuglab.WuglabError, match="no card"):
        examples("_")


def test_the_easiest_sentence_is_taken(deck):
    texts = [
        "Las casas son harto vetustas .",
        "Las casas son muy grandes .",
        "Las casas no son para todos los que viven aquí .",
    ]
    assert deck(*texts)["casas"][6] == " son muy grandes."


def test_an_offensive_word_has_a_card_only_if_it_is_asked_for(deck, tmp_path):
    text = "No son tan idiotas ."
    assert "idiotas" not in deck(text)
    assert "idiotas" in deck(text, unfiltered=True)
    assert list(deck(text, words=saved(tmp_path, "idiota\n", "words.txt"))) == ["idiotas"]


def test_a_teacher_can_keep_more_words_out(deck, tmp_path):
    cards = deck(exclude=saved(tmp_path, "miedo\nhoteles\n", "no.txt"))
    assert "años" in cards and not {"hoteles", "veces", "tenía"} & cards.keys()


def test_a_language_without_a_list_gets_a_warning(tmp_path):
    found = wuglab.deck(saved(tmp_path, declined()), language="eus")
    assert any("no list of offensive words in Basque" in str(note) for note in found.notes)


@pytest.mark.parametrize(("relation", "example"), [("conj", "go go go go go go zuba…"), ("ccomp", None)])
def test_a_long_sentence_is_cut_only_before_what_it_does_not_need(tmp_path, relation, example):
    text = sentence(
        word("go", upos="X", head=0, deprel="root"),
        *5 * [word("go", upos="X", head=1, deprel="advmod")],
        word("zuba", "zub", feats="Case=Gen|Number=Sing", head=1, deprel="obj", misc="SpaceAfter=No"),
        word(",", upos="PUNCT", head=9, deprel="punct"),
        word("go", upos="X", head=1, deprel=relation),
        *15 * [word("go", upos="X", head=9, deprel="advmod")],
    )
    cards = wuglab.deck(saved(tmp_path, declined() + text), min_count=1).cards
    assert cards.filter(lemma="zub")["example"].first() == example


@pytest.mark.skipif("WUGLAB_DATA" not in os.environ, reason="needs the data folder")
@pytest.mark.parametrize(
    ("name", "lemmas"), [("Spanish-GSD", "ser estar haber"), ("German-PUD", "sein Jahr")]
)
def test_real_cards_hide_their_answers_and_quote_real_text(tmp_path, name, lemmas):
    folder = Path(os.environ["WUGLAB_DATA"]) / "ud" / name
    cards = wuglab.deck(folder, out=tmp_path / "d.apkg").cards
    source = "".join(gzip.decompress(path.read_bytes()).decode() for path in folder.iterdir())
    text = " ".join(re.findall(r"# text = (.*)", source)).lower()
    assert set(lemmas.split()) <= set(cards["lemma"]) and len(cards) > 200
    shown = cards.drop_nulls("construction").select("construction", "example").rows()
    assert len(shown) > 30 and all(own.lower() in example.lower() for own, example in shown)
    assert all(own.lower().rstrip("…") in text for own in cards["example"])
    for _, (_, prompt, cell, form, before, _, after, *_) in notes(tmp_path / "d.apkg"):
        assert not re.search(rf"(?i)\b{form}\b", html.unescape(f"{prompt} {cell} {before} {after}"))
        assert "=" not in cell


def test_the_lemma_is_not_asked_from_a_rival_in_its_own_cell(tmp_path):
    def used(form, case):
        noun = word(form, "zub", feats=f"Case={case}|Number=Sing", misc="SpaceAfter=No")
        return sentence(word("see", upos="X"), noun, word(".", upos="PUNCT"))

    text = declined() + 3 * used("zub", "Gen") + 3 * used("klyka", "Gen") + 2 * used("klyk", "Nom")
    assert wuglab.deck(saved(tmp_path, text), cover=1).cards.filter(form="zub")["cue"].to_list() == ["klyk"]
