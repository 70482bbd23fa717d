from collections import Counter, defaultdict
from itertools import product

import pytest
from toy_treebanks import conjugated, declined, saved, sentence, word

from wuglab.data.lexicon.from_treebank import treebank_rows
from wuglab.data.treebank.cells import infer_paradigm
from wuglab.data.treebank.features import split_cell
from wuglab.data.treebank.grid import possible_combinations
from wuglab.data.treebank.tokens import usable_tokens
from wuglab.data.treebank.treebank import read_treebank
from wuglab.errors import WuglabError

NOMINATIVE = "Case=Nom|Gender=Masc|Number=Sing"


@pytest.fixture
def infer(tmp_path):
    return lambda text, pos="NOUN", features=None: infer_paradigm(
        read_treebank(saved(tmp_path, text)), pos, features
    )


def test_gender_belongs_to_the_lexeme_even_with_a_slip(infer):
    found = infer(declined() + sentence(word("dom", feats="Case=Nom|Gender=Fem|Number=Sing")))
    assert found.features == {"Case": ["Nom", "Gen", "Dat"], "Number": ["Sing", "Plur"]}
    assert list(found.labels.values()) == [
        "Nom.Sing",
        "Gen.Sing",
        "Dat.Sing",
        "Nom.Plur",
        "Gen.Plur",
        "Dat.Plur",
    ]
    assert found.lexemes.filter(lemma="dom", feature="Gender")["value"].item() == "Masc"


def test_each_token_that_is_left_out_is_counted(infer):
    found = infer(
        declined()
        + sentence(
            word("dom", "_", feats=NOMINATIVE),
            word("dmo", "dom", feats=NOMINATIVE + "|Typo=Yes"),
            word("d.", "dom", feats="Abbr=Yes|" + NOMINATIVE),
            word("do", "dom", feats=NOMINATIVE),
            word("m", "m", feats=NOMINATIVE, head=4, deprel="goeswith"),
            word("dom", feats="Number=Sing"),
            word("doma", "dom", feats="Case=Dat,Gen|Number=Sing"),
        )
    )
    once = ["no_lemma", "typo", "abbreviation", "incomplete_cell", "ambiguous_cell"]
    assert found.left_out == dict.fromkeys(once, 1) | {"fragment": 2}
    assert found.tokens.height == 75


def test_a_case_that_has_no_plural_is_marginal_unless_it_is_frequent(infer):
    frequent = infer(declined() + 9 * sentence(word("domu", "dom", feats="Case=Par|Number=Sing")))
    assert (len(frequent.labels), frequent.left_out) == (7, {})
    text = 3 * declined() + 9 * sentence(word("domu", "dom", feats="Case=Par|Number=Sing"))
    found = infer(text)
    assert (len(found.labels), found.marginal, found.left_out) == (6, ["Case=Par"], {"marginal_cell": 9})
    assert len(infer(text, features="Case=Nom/Gen/Dat/Par,Number").labels) == 8
    assert list(infer(text, features="Number").labels) == ["Number=Sing", "Number=Plur"]


def test_a_number_that_does_not_alternate_is_marginal(infer):
    tantum = [word("scissors", feats=f"Case={case}|Number=Ptan") for case in ("Nom", "Gen", "Dat")]
    assert infer(2 * declined() + 2 * sentence(*tantum)).marginal == ["Number=Ptan"]


def test_english_verbs_keep_their_five_forms_apart(infer):
    take = infer(conjugated(), "verb").tokens.filter(lemma="take")["form", "cell"].unique()
    assert set(take["form"]) == {"take", "takes", "took", "taken", "taking"}
    assert take["cell"].is_unique().all()


def test_degree_defines_cells_though_few_adjectives_are_compared(infer):
    plain = [word(f"adjective{n}", upos="ADJ", feats="Degree=Pos") for n in range(9)]
    compared = word("better", "adjective0", "ADJ", "Degree=Cmp|Style=Coll")
    assert list(infer(5 * sentence(*plain, compared), "ADJ").labels) == ["Degree=Pos", "Degree=Cmp"]


def test_a_regular_multiple_value_is_a_value_of_its_own(infer):
    forms = [word("byl", "být", "VERB", "Gender=Masc"), word("byla", "být", "VERB", "Gender=Fem,Neut")]
    found = infer(3 * sentence(*forms), "VERB")
    assert (list(found.labels), found.left_out) == (["Gender=Masc", "Gender=Fem,Neut"], {})


def test_case_is_folded_and_compound_marks_go(tmp_path):
    words = [
        word("Maailma", "maa_ilm"),
        word("C++", "C++"),
        word("a_b", "a_b"),
        word("Straße"),
        word("IRMAK"),
    ]
    tokens = usable_tokens(read_treebank(saved(tmp_path, sentence(*words), "tr_x-ud-dev.conllu")), ["NOUN"])
    assert tokens.rows["lemma"].to_list() == ["maailm", "c++", "a_b", "straße", "ırmak"]


@pytest.mark.parametrize(
    ("text", "pos", "features", "message"),
    [
        (declined(), "ADV", None, "no word tagged ADV. Its UPOS tags: NOUN, PUNCT, X"),
        (declined(), "NOUN", "Tense", "Its features: Case, Gender, Number"),
        (declined(), "NOUN", "Case,,", "name each feature once"),
        (declined(), "NOUN", "Case=Abl", "no NOUN token has"),
        (declined(), "X", None, "no feature varies"),
        (sentence(word("a", "_")), "NOUN", None, "has no lemmas"),
    ],
    ids=range(6),
)
def test_too_little_to_go_on_gets_a_message(infer, text, pos, features, message):
    with pytest.raises(WuglabError, match=message):
        infer(text, pos, features)


def test_a_treebank_is_a_lexicon_with_counts(tmp_path):
    rows = treebank_rows(saved(tmp_path, declined() + conjugated()))
    assert ("dom", "NOUN;Case=Gen;Number=Sing", "doma", 5) in rows.rows()
    assert ("take", "VERB;VerbForm=Inf", "take", 12) in rows.rows()
    assert rows["count"].sum() == 75 + 40


def nouns(endings, stems=("bal", "dor", "gim", "kut", "lep", "mos")):
    """Each stem with each ending. `endings` maps FEATS to the ending and its number of tokens."""
    return "".join(
        count * sentence(word(stem + ending, stem, feats=feats))
        for stem in stems
        for feats, (ending, count) in endings.items()
    )


def test_two_cases_written_as_one_value_are_one_case_as_in_romanian(infer):
    endings = {
        "Definite=Ind|Number=Sing": ("", 3),
        "Definite=Ind|Number=Plur": ("i", 2),
        "Case=Acc,Nom|Definite=Def|Number=Sing": ("ul", 4),
        "Case=Dat,Gen|Definite=Def|Number=Sing": ("ului", 2),
        "Case=Acc,Nom|Definite=Def|Number=Plur": ("ii", 2),
        "Case=Dat,Gen|Definite=Def|Number=Plur": ("ilor", 1),
    }
    found = infer(10 * nouns(endings))
    assert (set(found.labels), found.left_out) == (set(endings), {})


def test_a_bare_noun_and_an_indefinite_without_number_are_cells_as_in_basque(infer):
    endings = {"_": ("", 4), "Case=Abs|Definite=Ind": ("", 2), "Case=Erg|Definite=Ind": ("ek", 1)}
    for case, number, ending in [("Abs", "Sing", "a"), ("Abs", "Plur", "ak"), ("Erg", "Sing", "ak")]:
        endings[f"Case={case}|Definite=Def|Number={number}"] = (ending, 2)
    found = infer(nouns(endings) + sentence(word("balen", "bal", feats="Case=Erg")))
    assert set(found.labels) == set(endings)
    assert found.left_out == {"incomplete_cell": 1}


@pytest.mark.parametrize(("each", "cells"), [(3, 8), (300, 7)])
def test_a_combination_is_missing_by_chance_only_where_tokens_are_few(each, cells):
    attested = list(product(("Nom", "Gen"), ("Ind", "Def"), ("Sing", "Plur")))[:-1]
    assert len(possible_combinations(Counter(dict.fromkeys(attested, each)))) == cells


def test_nouns_that_were_left_unannotated_make_no_cell(infer):
    text = nouns({"Number=Sing": ("", 6), "Number=Plur": ("s", 3), "_": ("", 1)}) + nouns({"_": ("s", 1)})
    found = infer(text)
    assert (list(found.labels), found.left_out) == (["Number=Sing", "Number=Plur"], {"incomplete_cell": 12})


def test_having_no_possessor_is_a_value_as_in_turkish(infer):
    owners = {
        "": ("", 5),
        "|Number[psor]=Sing|Person[psor]=1": ("im", 1),
        "|Number[psor]=Sing|Person[psor]=3": ("i", 2),
    }
    endings = {
        f"Case={case}{owner}": (possessive + ending, count)
        for case, ending in [("Nom", ""), ("Loc", "de")]
        for owner, (possessive, count) in owners.items()
    }
    found = infer(nouns(endings))
    assert (set(found.labels), found.left_out) == (set(endings), {})


@pytest.mark.parametrize(
    ("plain", "each", "cells", "marginal"),
    [("Case=Nom|", 10, 4, []), ("", 10, 2, ["Case=Gen"]), ("Case=Nom|", 100, 2, ["Case=Gen"])],
    ids=["Swedish", "Norwegian", "very rare"],
)
def test_a_rare_genitive_is_a_cell_or_is_left_out(infer, plain, each, cells, marginal):
    text = nouns({f"{plain}Number=Sing": ("", each), f"{plain}Number=Plur": ("ar", each)})
    text += nouns({"Case=Gen|Number=Sing": ("s", 1)}, ["bal"])
    text += nouns({"Case=Gen|Number=Plur": ("ars", 1)}, ["dor", "new"])
    found = infer(text)
    assert (len(found.labels), found.marginal) == (cells, marginal)
    assert found.left_out == ({"marginal_cell": 3} if marginal else {})


def test_a_feminine_under_a_masculine_lemma_is_left_out_but_a_romanian_neuter_stays(infer):
    masculine = nouns({"Gender=Masc|Number=Sing": ("", 9), "Gender=Masc|Number=Plur": ("s", 4)})
    feminine = nouns(
        {"Gender=Fem|Number=Sing": ("", 3), "Gender=Fem|Number=Plur": ("s", 3)}, ["pa", "ra", "ta"]
    )
    neuter = nouns({"Gender=Masc|Number=Sing": ("", 5), "Gender=Fem|Number=Plur": ("uri", 4)}, ["loc"])
    found = infer(masculine + feminine + neuter + nouns({"Gender=Fem|Number=Sing": ("a", 1)}, ["bal"]))
    assert (len(found.labels), found.left_out) == (2, {"marginal_cell": 1})
    assert {"bala", "locuri"} & set(found.tokens["form"]) == {"locuri"}


@pytest.mark.parametrize("placeholder", ["unknown", "<nolemma>", "X"])
def test_a_placeholder_lemma_makes_no_lexeme(infer, placeholder, caplog):
    strangers = [
        word(form, placeholder, feats=NOMINATIVE) for form in ("gazebo", "plinth", "quorum", "sylph")
    ]
    suppletive = [word(form, "god", feats=NOMINATIVE) for form in ("god", "goda", "let")]
    found = infer(declined() + sentence(*strangers, *suppletive, word("unknown", feats=NOMINATIVE)))
    assert found.left_out == {"no_lemma": 4}
    assert {"let", "unknown"} <= set(found.tokens["form"])
    assert "the lemma of 4 unrelated words" in caplog.text


def test_a_placeholder_of_hundreds_of_words_that_look_alike_makes_no_lexeme(infer):
    prefixes = ["ab", "an", "aus", "be", "ein", "ver", "vor", "zu"]
    roots = [
        "bild",
        "deck",
        "fahr",
        "glied",
        "halt",
        "kling",
        "lauf",
        "mess",
        "nutz",
        "prüf",
        "ruf",
        "sicher",
        "teil",
        "wirk",
        "zieh",
        "jag",
    ]
    forms = [f"{prefix}{root}{end}" for prefix in prefixes for root in roots for end in ("", "ung", "ungen")]
    strangers = [word(form, "unknown", feats=NOMINATIVE) for form in [*forms, "nonknower"]]
    found = infer(declined() + "".join(map(sentence, strangers)))
    assert found.left_out == {"no_lemma": len(strangers)}


def test_a_treebank_without_its_text_says_so(infer):
    text = 9 * sentence(word("_", "_", feats=NOMINATIVE)) + sentence(word(".", upos="PUNCT"))
    with pytest.raises(WuglabError, match="released without its text: 9 of its 10 words"):
        infer(text)


NOUN_CELLS = {
    "English-EWT": 2,  # The first five are in Table 3 of Janda & Tyers (2018).
    "Norwegian-Bokmaal": 4,
    "Russian-Taiga-r2.7": 12,
    "Czech-CAC": 14,
    "Estonian-EDT": 28,
    "Basque-BDT": 37,
    "German-PUD": 8,
    "Romanian-RRT": 8,
    "Spanish-GSD": 2,
    "Swedish-PUD": 2 * 2 * 2,
    "Turkish-IMST": 7 * 2 * 7,  # Cases, numbers, and six possessors or none.
}


@pytest.mark.parametrize(("name", "size"), NOUN_CELLS.items())
def test_real_nouns_get_their_language_s_cells(data, name, size):
    found = infer_paradigm(read_treebank(data / "ud" / name), "NOUN")
    assert len(found.labels) == size
    assert found.tokens.height >= 9 * sum(found.left_out.values())
    forms = defaultdict(lambda: defaultdict(set))
    for lemma, cell, feats, form in found.tokens["lemma", "cell", "feats", "form"].rows():
        own = split_cell(feats)
        forms[lemma, cell][tuple(own.get(name) for name in ("Case", "Definite", "Person[psor]"))].add(form)
    assert all(len(by_features) == 1 for by_features in forms.values())
