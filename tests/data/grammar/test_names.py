import random

import pytest

from wuglab.data.grammar.grid import paradigm_grid
from wuglab.data.grammar.names import cell_name, cell_names, in_order
from wuglab.data.matching.language import language_name


@pytest.mark.parametrize(
    ("tags", "name"),
    [
        ("V;3;SG;PST", "past, 3rd singular"),
        ("V;V.PTCP;PST;NFIN", "past participle"),
        ("Mood=Ind|Number=Sing|Person=3|Tense=Imp|VerbForm=Fin", "imperfect indicative, 3rd singular"),
        ("Aspect=Imp|Mood=Imp", "imperfective imperative"),
        ("Case=Acc,Nom|Number=Plur", "nominative/accusative plural"),
        ("N;IN+ESS;PL", "inessive plural"),
        ("N;GEN(PL;PSS(1,SG))", "genitive plural, 1st singular possessor"),
        ("N;GEN;PL;PSS1S", "genitive plural, 1st singular possessor"),
        ("Case=Gen|Number=Plur|Number[psor]=Sing|Person[psor]=1", "genitive plural, 1st singular possessor"),
        ("V;FUT;NOM(2,SG);ACC(1,PL)", "future, 2nd singular, 1st plural object"),
        ("V;ARGABS3;ARGABSPL;ARGERG1;ARGERGSG;PRES", "present, 1st singular ergative, 3rd plural absolutive"),
        ("V;PRS;1+EXCL;PL", "present, 1st plural exclusive"),
        ("pst.sbjv.3pl", "past subjunctive, 3rd plural"),
        ("V;PST;LGSPEC1", "past, LGSPEC1"),
        ("Genitiv Singular", "Genitiv Singular"),
    ],
)
def test_a_cell_in_words(tags, name):
    assert cell_name(tags) == name


def test_the_essive_of_a_slavic_language_is_its_locative():
    assert cell_names(["N;ESS;SG", "N;INS;SG"])["N;ESS;SG"] == "locative singular"
    assert cell_names(["N;ESS;SG", "N;INS;SG", "N;TRANS;SG"])["N;ESS;SG"] == "essive singular"


def test_two_cells_never_share_a_name():
    assert len(set(cell_names(["V;PRS", "V;PRES", "V;PRS;POS"]).values())) == 3


@pytest.mark.parametrize(
    "cells",
    [
        "V;NFIN V;IND;PRS;1;SG V;IND;PRS;3;SG V;IND;PRS;1;PL V;IND;PST;1;SG V;SBJV;PRS;1;SG V;IMP;2;SG "
        "V.PTCP;PRS V.PTCP;PST N;NOM;SG N;GEN;SG N;DAT;SG N;ACC;SG N;NOM;PL",
        "inf prs.1sg prs.2sg prs.1pl ipfv.1sg pst.1sg fut.1sg sbjv.1sg cond.1sg imp.2sg pst.ptcp.m.sg",
        "Case=Nom|Number=Sing Case=Gen|Number=Sing Case=Loc|Number=Sing Case=Nom|Number=Plur",
    ],
)
def test_cells_come_in_the_order_of_a_grammar(cells):
    cells = cells.split()
    assert in_order(random.Random(0).sample(cells, len(cells))) == cells


def test_a_verb_has_a_table_for_each_tense_and_a_list_of_other_forms():
    cells = [
        f"V;{tense};{person};{number}"
        for tense in ("PST", "PRS")
        for person in "321"
        for number in ("PL", "SG")
    ]
    others, present, past = paradigm_grid([*cells, "V;IMP;2;SG", "V;NFIN"])
    assert others.rows == [("infinitive", ["V;NFIN"]), ("imperative, 2nd singular", ["V;IMP;2;SG"])]
    assert (present.heading, present.columns) == ("present", ["singular", "plural"])
    assert past.rows[2] == ("3rd", ["V;PST;3;SG", "V;PST;3;PL"])


def test_every_cell_has_one_place_in_the_grid():
    chance = random.Random(1)
    choices = [
        ("PRS", "PRES", "PST", ""),
        ("1", "3", "NOM", ""),
        ("SG", "PL", ""),
        ("FEM", "ACC(1,SG)", "X", ""),
    ]
    for _ in range(50):
        cells = {";".join(["V", *filter(None, map(chance.choice, choices))]) for _ in range(20)}
        placed = [cell for block in paradigm_grid(cells) for _, row in block.rows for cell in row if cell]
        assert sorted(placed) == sorted(cells)


def test_names_of_languages():
    codes = ["deu", "kat", "klr", "ang", "mine"]
    assert list(map(language_name, codes)) == ["German", "Georgian", "Khaling", "Old English", "mine"]
