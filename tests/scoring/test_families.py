import random

import polars as pl
import pytest
from toy_transducer import stems

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.scoring.families.find import find_relatives


def table(cells, text, pos="V"):
    """Paradigms separated by semicolons, each the lemma and its forms separated by commas."""
    paradigms = [[word.strip() for word in paradigm.split(",")] for paradigm in text.split(";")]
    found = [
        (lemma, pos, f"{pos};{tags}", form)
        for lemma, *forms in paradigms
        for tags, form in zip(cells.split(), forms, strict=False)
    ]
    return pl.DataFrame(found, ["lemma", "pos", "tags", "form"], orient="row")


def regular(*shapes, count=40):
    return ";".join(",".join(shape.format(stem + "l") for shape in shapes) for stem in stems(count))


def spanish(text):
    return table("PRS PST FUT IMP", f"{regular('{}er', '{}o', '{}ió', '{}eré', '{}e')};{text}")


def german(text):
    return table("PRS PST PTCP", f"{regular('{}en', '{}t', '{}te', 'ge{}t')};{text}")


def english(text):
    return table("PRS PST PTCP", f"{regular('{}', '{}s', '{}ed', '{}ed')};{text}")


def links(rows):
    return dict(find_relatives(rows).select("lemma", "derived_from").iter_rows())


TENER = "tener, tengo, tuvo, tendré, ten; mantener, mantengo, mantuvo, mantendré, mantén"
KOMMEN = """kommen, kommt, kam, gekommen; mitkommen, kommt mit, kam mit, mitgekommen;
    entkommen, entkommt, entkam, entkommen; denken, denkt, dachte, gedacht;
    bedenken, bedenkt, bedachte, bedacht"""


def test_one_differing_cell_does_not_part_a_family():
    assert links(spanish(TENER)) == {"mantener": "tener"}


def test_a_particle_may_move_and_a_prefix_may_displace_another():
    assert links(german(KOMMEN)) == {"mitkommen": "kommen", "entkommen": "kommen", "bedenken": "denken"}


def test_the_shortest_sibling_stands_for_a_missing_base():
    siblings = ";".join(f"{p}poner, {p}pongo, {p}puso, {p}pondré, {p}pón" for p in ("com", "ex", "contra"))
    assert links(spanish(siblings)) == {"componer": "exponer", "contraponer": "exponer"}


def test_a_clitic_joins_its_verb():
    assert links(spanish(f"{TENER}; tenerse, me tengo, se tuvo, me tendré, tente"))["tenerse"] == "tener"


def test_phrases_join_their_head_or_one_another():
    give = "give, gives, gave, given; give up, gives up, gave up, given up"
    found = links(english(f"{give}; put on, puts on, put on, put on; put off, puts off, put off, put off"))
    assert found == {"give up": "give", "put off": "put on"}


@pytest.mark.parametrize(
    "text",
    [
        "ant, ants, anted, anted; want, wants, wanted, wanted",
        "pet, pets, peted, peted; carpet, carpets, carpeted, carpeted",
        "ring, rings, rang, rung; spring, springs, sprang, sprung",  # The addition is no syllable.
        "come, comes, came, come; welcome, welcomes, welcomed, welcomed",
        "see, sees, saw, seen; seed, seeds, seeded, seeded",
    ],
)
def test_words_that_only_look_alike_are_no_family(text):
    assert links(english(text)) == {}


def test_a_cell_that_repeats_the_lemma_is_no_evidence():
    assert links(table("NOM GEN", f"{regular('{}', '{}', '{}а')}; д, д; год, год, года", "N")) == {}


def test_a_prefix_of_many_bases_joins_regular_words_too():
    prefixed = ";".join(f"re{s}l, re{s}ls, re{s}led, re{s}led" for s in stems(40)[:12])
    assert links(english(prefixed)) == {f"re{stem}l": f"{stem}l" for stem in stems(40)[:12]}


def test_a_class_with_one_ending_is_no_family():
    shapes = "{}eerse", "me {}eo", "se {}eó", "me {}earé", "{}éate"
    assert links(spanish(regular(*shapes, count=20))) == {}


def test_a_chain_has_one_root():
    rows = spanish(f"{TENER}; remantener, remantengo, remantuvo, remantendré, remantén")
    found = find_relatives(rows).filter(lemma="remantener")
    assert found.select("derived_from", "root").row(0) == ("mantener", "tener")


def test_the_order_of_the_rows_means_nothing():
    rows = german(KOMMEN)
    shuffled = rows[random.Random(0).sample(range(rows.height), rows.height)]
    assert find_relatives(shuffled).equals(find_relatives(rows))


def test_a_base_scores_as_if_it_had_no_relatives():
    def scores(rows, derived="separate"):
        lexemes = wuglab.irregularity(rows, model="analogy", derived=derived).lexemes
        return lexemes.filter(lemma="denken")["irregularity"].item(), dict(lexemes["lemma", "family"].rows())

    rows = german(KOMMEN)
    (together, family), (alone, _) = scores(rows), scores(rows.filter(pl.col("lemma") != "bedenken"))
    assert together == pytest.approx(alone, abs=0.01)
    assert scores(rows, "paper")[0] < alone - 3
    assert (family["denken"], family["bedenken"], family["mitkommen"]) == ("denken", "denken", "kommen")


@pytest.mark.parametrize(
    ("code", "joined"),
    {
        "nld": [("volbrengen", "brengen"), ("bedenken", "denken")],
        "spa": [("componer", "contraponer"), ("extraer", "traer")],
        "deu": [("hereinkommen", "kommen"), ("Strohdach", "Dach")],
    }.items(),
)
def test_families_of_real_lexicons(data, code, joined):
    found = find_relatives(read_lexicon(data / "unimorph" / f"{code}.tsv.gz").rows)
    root = dict(found.select("lemma", "root").iter_rows())
    assert [root.get(one, one) for one, _ in joined] == [root.get(other, other) for _, other in joined]
    assert found["root"].value_counts()["count"].max() < 30


def test_a_large_family_on_a_short_base_is_not_taken_for_a_class():
    firsts = ["re", "out", "over", "under", "up", "on", "pre", "super", "mis", "un", "cross", "be"]
    words = ";".join(
        f"{word}, {word}s, {word}ed, {word}ed" for word in ["out", "over", "under", "super", "cross"]
    )
    family = ";".join(f"{p}sell, {p}sells, {p}sold, {p}sold" for p in ["", *firsts])
    found = links(english(f"{words}; tell, tells, told, told; yell, yells, yelled, yelled; {family}"))
    assert found == {f"{first}sell": "sell" for first in firsts}


def test_a_dozen_siblings_are_still_one_family():
    firsts = ["com", "ex", "contra", "de", "im", "inter", "o", "pos", "pre", "pro", "re", "su"]
    family = ";".join(f"{p}poner, {p}pongo, {p}puso, {p}pondré, {p}pón" for p in firsts)
    assert links(spanish(family)) == {f"{first}poner": "oponer" for first in firsts if first != "o"}
