import pytest
from toy_treebanks import conjugated, declined, saved, sentence, word

from wuglab.data.lexicon.from_treebank import treebank_rows
from wuglab.data.treebank.cells import infer_paradigm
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


def test_a_case_that_has_no_plural_is_marginal_however_frequent(infer):
    text = declined() + 9 * sentence(word("domu", "dom", feats="Case=Par|Number=Sing"))
    found = infer(text)
    assert (len(found.labels), found.marginal, found.left_out) == (6, ["Case=Par"], {"marginal_cell": 9})
    assert len(infer(text, features="Case=Nom/Gen/Dat/Par,Number").labels) == 8
    assert list(infer(text, features="Number").labels) == ["Number=Sing", "Number=Plur"]


def test_a_number_that_does_not_alternate_is_marginal(infer):
    tantum = [word("scissors", feats=f"Case={case}|Number=Ptan") for case in ("Nom", "Gen", "Dat")]
    assert infer(declined() + 2 * sentence(*tantum)).marginal == ["Number=Ptan"]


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
        (sentence(word("a", "_")), "NOUN", None, "0 usable token"),
        (sentence(word("a", feats="Case=Dat,Gen")), "NOUN", "Case", "no NOUN token has"),
    ],
    ids=range(7),
)
def test_too_little_to_go_on_gets_a_message(infer, text, pos, features, message):
    with pytest.raises(WuglabError, match=message):
        infer(text, pos, features)


def test_a_treebank_is_a_lexicon_with_counts(tmp_path):
    rows = treebank_rows(saved(tmp_path, declined() + conjugated()))
    assert ("dom", "NOUN;Case=Gen;Number=Sing", "doma", 5) in rows.rows()
    assert ("take", "VERB;VerbForm=Inf", "take", 12) in rows.rows()
    assert rows["count"].sum() == 75 + 40


@pytest.mark.parametrize(
    ("name", "size"),
    [("Norwegian-Bokmaal", 4), ("Russian-Taiga-r2.7", 12), ("Czech-CAC", 14), ("Estonian-EDT", 28)],
)
def test_the_paradigm_sizes_of_table_3(data, name, size):
    assert len(infer_paradigm(read_treebank(data / "ud" / name), "NOUN").labels) == size
