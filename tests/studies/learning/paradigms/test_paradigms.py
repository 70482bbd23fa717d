import polars as pl
import pytest
from polars.testing import assert_frame_equal

from wuglab.data.treebank.treebank import read_treebank
from wuglab.errors import WuglabError
from wuglab.studies.learning.paradigms.paradigms import read_paradigms

ENDINGS = {("NOM", "SG"): "", ("GEN", "SG"): "n", ("NOM", "PL"): "t", ("GEN", "PL"): "ten"}
STEMS = {"kala": "Fem", "muna": "Fem", "sana": "Fem", "talo": "Masc", "palo": "Masc", "valo": "Masc"}
NOUNS = [
    (stem, stem + end, f"N;{case};{number}") for stem in STEMS for (case, number), end in ENDINGS.items()
]
# No token is a genitive plural, and only the treebank knows genders.
TOKENS = [
    (stem + end, stem, "NOUN", f"Case={case}|Gender={gender}|Number={number}")
    for stem, gender in STEMS.items()
    for end, case, number in [("", "Nom", "Sing"), ("n", "Gen", "Sing"), ("t", "Nom", "Plur")] * 2
]


@pytest.fixture
def read(tmp_path):
    """Paradigms from tokens (form, lemma, pos, feats) and rows (lemma, form, tags)."""

    def read(tokens, source, name="toy"):
        path = tmp_path / f"{name}.conllu"
        lines = ("1\t{}\t{}\t{}\t_\t{}\t0\troot\t_\t_\n\n".format(*token) for token in tokens)
        path.write_text("".join(lines), encoding="utf-8")
        if isinstance(source, list):
            source = pl.DataFrame(source, ["lemma", "form", "tags"], orient="row")
        return read_paradigms(read_treebank(path), source)

    return read


def paradigm(paradigms, lemma):
    return dict(paradigms.rows.filter(lemma=lemma).select("tags", "form").rows())


def agreement(paradigms, pos):
    return paradigms.agreement.filter(pos=pos).row(0, named=True)


def test_every_cell_gets_the_treebanks_tags_with_the_lexemes_gender(read):
    paradigms = read(TOKENS, NOUNS)
    assert paradigm(paradigms, "talo") == {
        "NOUN|Case=Nom|Gender=Masc|Number=Sing": "talo",
        "NOUN|Case=Gen|Gender=Masc|Number=Sing": "talon",
        "NOUN|Case=Nom|Gender=Masc|Number=Plur": "talot",
        "NOUN|Case=Gen|Gender=Masc|Number=Plur": "taloten",
    }
    assert paradigm(paradigms, "kala")["NOUN|Case=Gen|Gender=Fem|Number=Plur"] == "kalaten"
    assert paradigms.attested["cell"].equals(paradigms.attested["tags"])
    assert agreement(paradigms, "VERB")["agreement"] is None


def test_a_lexicon_with_ud_features_gives_the_same(read):
    names = {"N": "NOUN", "NOM": "Case=Nom", "GEN": "Case=Gen", "SG": "Number=Sing", "PL": "Number=Plur"}
    rows = [(lemma, form, "|".join(names[tag] for tag in tags.split(";"))) for lemma, form, tags in NOUNS]
    assert_frame_equal(read(TOKENS, rows).rows, read(TOKENS, NOUNS).rows)


def test_nested_tags_become_layered_features_even_where_paradigms_have_holes(read):
    feats = "Case=Acc|Number=Sing|Number[psor]=Sing|Person[psor]={}".format
    tokens = [(stem + "ni", stem, "NOUN", feats(3)) for stem in STEMS] + [("evini", "evi", "NOUN", feats(2))]
    rows = [(stem, stem + "ni", "N;ACC(SG;PSS(2,SG))") for stem in [*STEMS, "evi"]]
    rows += [("kala", "kalani", "N;ACC(SG;PSS(3,SG))")]
    found = read(tokens, rows)
    assert paradigm(found, "kala") == {f"NOUN|{feats(2)}": "kalani", f"NOUN|{feats(3)}": "kalani"}
    assert paradigm(found, "talo") == {f"NOUN|{feats(2)}": "taloni"}


def test_the_order_of_the_input_means_nothing(read):
    rows = [*NOUNS, ("talo", "talojen", "N;GEN;PL")]
    forwards, backwards = read(TOKENS, rows), read(TOKENS[::-1], rows[::-1])
    assert forwards.digest == backwards.digest != read(TOKENS, NOUNS).digest
    assert_frame_equal(forwards.attested, backwards.attested)


def test_what_the_treebank_omits_or_renames_is_learned_and_what_it_never_uses_is_gone(read):
    tokens = [(*token[:3], token[3].replace("Gen|", "Par|").replace("|Number=Sing", "")) for token in TOKENS]
    rows = NOUNS + [(stem, stem + "x", "N;NOM;DU") for stem in STEMS]
    cells = paradigm(read(tokens, rows), "talo")
    assert cells["NOUN|Case=Par|Gender=Masc"] == "talon"
    assert cells["NOUN|Case=Par|Gender=Masc|Number=Plur"] == "taloten"
    assert not any("Dual" in tags or "Sing" in tags for tags in cells)


def test_a_cell_is_divided_where_the_treebank_divides_it(read):
    verbs = ["walk", "talk", "kick", "look", "jump"]
    rows = [(verb, verb + end, tags) for verb in verbs for end, tags in [("", "V;NFIN"), ("ed", "V;PST")]]
    tokens = [(verb, verb, "VERB", "VerbForm=Inf") for verb in verbs] + [
        (verb + "ed", verb, "VERB", f"Person={person}|Tense=Past") for verb in verbs[:4] for person in "13"
    ]
    assert paradigm(read(tokens, rows), "jump") == {
        "VERB|VerbForm=Inf": "jump",
        "VERB|Person=1|Tense=Past": "jumped",
        "VERB|Person=3|Tense=Past": "jumped",
    }


def test_the_treebank_chooses_among_rivals_and_no_token_leaves_for_disagreeing(read):
    feats = "Case=Gen|Gender=Masc|Number=Plur"
    tokens = [*TOKENS, *[("talozen", "talo", "NOUN", feats)] * 2, ("taloten", "talo", "NOUN", feats)]
    tokens += [("talossa", "talo", "NOUN", "Case=Ine|Gender=Masc|Number=Sing")]
    paradigms = read(tokens, [*NOUNS, ("talo", "talozen", "N;GEN;PL")])
    assert paradigm(paradigms, "talo")[f"NOUN|{feats}"] == "talozen"
    assert paradigms.attested.filter(form="taloten")["cell"].item() == f"NOUN|{feats}"
    assert paradigms.attested.filter(form="talossa")["cell"].item() is None
    assert agreement(paradigms, "NOUN")["agreement"] == 38 / 40


def test_lemmas_without_a_full_paradigm_are_dropped_with_their_reason(read):
    feats = "Case=Nom|Gender=Fem|Number=Sing"
    tokens = [*TOKENS, *[("Uusi", "Uusi", "NOUN", feats)] * 2, ("osa", "osa", "NOUN", feats)]
    paradigms = read(tokens, [*NOUNS, ("osa", "osa", "N;NOM;SG"), ("osa", "on osa", "N;GEN;SG")])
    assert paradigms.dropped.rows() == [
        ("uusi", "NOUN", 2, "not_in_source"),
        ("osa", "NOUN", 1, "partial_paradigm"),
    ]
    assert set(paradigms.rows["lemma"]) == set(paradigms.attested["lemma"]) == set(STEMS)


def test_a_part_of_speech_with_no_cell_in_common_is_dropped(read):
    tokens = [*TOKENS, ("meni", "menna", "VERB", "Tense=Past")]
    paradigms = read(tokens, [*NOUNS, ("menna", "menee", "V;PRS")])
    assert paradigms.dropped.rows() == [("menna", "VERB", 1, "no_shared_cell")]


def test_russian_loses_yo_and_stress_marks_on_both_sides(read):
    tokens = [("Ёлки", "ёлка", "NOUN", "Number=Plur"), ("рука", "рука", "NOUN", "Number=Sing")]
    rows = [
        ("елка", "елки", "N;PL"),
        ("ёлка", "ёлка", "N;SG"),
        ("рука́", "рука́", "N;SG"),
        ("рука́", "ру́ки", "N;PL"),
    ]
    paradigms = read(tokens, rows, "russian")
    assert paradigms.attested["form"].to_list() == ["елки", "рука"]
    assert paradigm(paradigms, "рука") == {"NOUN|Number=Plur": "руки", "NOUN|Number=Sing": "рука"}
    assert agreement(paradigms, "NOUN")["agreement"] == 1


def test_opencorpora_homonyms_other_aspects_and_reflexive_passives(read):
    pytest.importorskip("pymorphy3")
    present = "Aspect=Imp|Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin|Voice="
    tokens = [
        *[("решает", "решать", "VERB", present + "Act")] * 3,
        ("решается", "решать", "VERB", present + "Pass"),
        ("решить", "решать", "VERB", "Aspect=Perf|VerbForm=Inf|Voice=Act"),
        ("операторов", "оператор", "NOUN", "Animacy=Anim|Case=Acc|Gender=Masc|Number=Plur"),
        ("члены", "член", "NOUN", "Animacy=Inan|Case=Acc|Gender=Masc|Number=Plur"),
    ]
    paradigms = read(tokens, "opencorpora")
    assert paradigms.left_out == {"other_aspect": 1, "reflexive_passive": 1}
    verbs = agreement(paradigms, "VERB")
    assert (verbs["tokens"], verbs["agreement"], verbs["tokens_all"], verbs["agreement_all"]) == (
        3,
        1,
        5,
        0.6,
    )
    assert paradigms.attested.filter(pos="VERB")["form"].to_list() == ["решает"]
    assert list(paradigm(paradigms, "оператор").values()) == ["операторов"]
    assert list(paradigm(paradigms, "член").values()) == ["члены"]


@pytest.mark.parametrize(
    ("tokens", "rows", "message"),
    [
        (TOKENS, [("x" + lemma, form, tags) for lemma, form, tags in NOUNS], "only 0 of the 6"),
        (TOKENS, [(lemma, "x" + form, tags) for lemma, form, tags in NOUNS], "No token of toy has the form"),
        (TOKENS, [(*row[:2], f"N;c{i % 4}") for i, row in enumerate(NOUNS)], r"cannot be mapped .*\(c0, c1"),
        (TOKENS, [(*row[:2], row[2][2:]) for row in NOUNS], "must name the part of speech"),
        ([(*token[:3], "_") for token in TOKENS], NOUNS, "FEATS"),
        ([(token[0], "_", *token[2:]) for token in TOKENS], NOUNS, "LEMMA"),
    ],
)
def test_a_pair_that_cannot_work_says_why(read, tokens, rows, message):
    with pytest.raises(WuglabError, match=message):
        read(tokens, rows)


def test_opencorpora_refuses_another_language(read):
    pytest.importorskip("pymorphy3")
    with pytest.raises(WuglabError, match=r"opencorpora has paradigms for only 0 .* lexicon of Czech"):
        read(TOKENS, "opencorpora", "czech")


def test_a_neighbouring_language_is_refused_but_not_a_misleading_name(read, tmp_path):
    path = tmp_path / "por.tsv"
    path.write_text("".join("\t".join(row) + "\n" for row in NOUNS))
    assert agreement(read(TOKENS, path, "spanish"), "NOUN")["agreement"] == 1
    path.write_text(path.read_text().replace("n\t", "m\t"))
    with pytest.raises(WuglabError, match=r"seems to be Portuguese.* 67%"):
        read(TOKENS, path, "spanish")


def test_syntagrus_agrees_with_opencorpora_well_enough_to_compare_arms(data):
    pytest.importorskip("pymorphy3")
    paradigms = read_paradigms(read_treebank(data / "ud" / "Russian-SynTagRus"), "opencorpora")
    attested, rows = paradigms.attested, paradigms.rows
    assert not rows.select("lemma", "pos", "tags").is_duplicated().any()
    features = [set(table["tags"].unique().str.split("|").explode()) for table in (rows, attested)]
    assert features[0] <= features[1]
    verbatim = attested.join(rows, on=["lemma", "pos", "tags", "form"])
    for pos, tokens, share in paradigms.agreement.select("pos", "tokens", "agreement").rows():
        assert 0.95 <= verbatim.filter(pos=pos)["count"].sum() / tokens <= share
