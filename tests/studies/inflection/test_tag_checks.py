import polars as pl
import pytest

import wuglab
from wuglab.data.tags import split_tags
from wuglab.studies.inflection.tag_checks import contradiction

ENGLISH = "V;NFIN V;PST V;PRS;3;SG V;V.PTCP;PST V;V.PTCP;PRS N;PL"


@pytest.mark.parametrize(
    ("cells", "tags", "pair"),
    [
        (ENGLISH, "V;SG;PL", ("PL", "SG")),
        (ENGLISH, "V;PST;PRS", ("PRS", "PST")),
        (ENGLISH, "N;V;PST", ("N", "V")),
        (ENGLISH, "V;PST;3;SG", None),
        ("V;IMP;2 V;IND;PRS;2", "V;IMP;IND;2", ("IMP", "IND")),
        ("ADJ;FEM ADJ;PL", "ADJ;FEM;PL", None),
        ("V;PST;PRF;PROG V;PRS;PROG", "V;PRS;PRF;PROG", None),
        ("Case=Nom|Number=Sing Case=Gen|Number=Plur", "Case=Nom|Case=Gen", ("Case=Gen", "Case=Nom")),
        ("Case=Nom|Number=Sing Case=Gen|Number=Plur", "Case=Nom|Number=Plur", None),
        ("N;NOM(SG) N;NOM(PL)", "N;NOM(SG,PL)", ("NOM(PL)", "NOM(SG)")),
        ("N;SG;PSS(1,SG) N;PL;PSS(1,SG) N;SG;PSS(1,PL)", "N;PL;PSS(1,PL)", None),
        ("einzahl;nah mehrzahl;nah einzahl;fern", "einzahl;mehrzahl", ("einzahl", "mehrzahl")),
        ("einzahl;nah mehrzahl;nah einzahl;fern", "mehrzahl;fern", None),
    ],
)
def test_two_values_of_one_category_contradict_unless_a_cell_has_both(cells, tags, pair):
    assert contradiction(tags, {frozenset(split_tags(cell)) for cell in cells.split()}) == pair


@pytest.fixture(scope="module")
def model():
    rows = pl.DataFrame({"lemma": "kat", "form": ["kata", "kati"], "tags": ["V;SG", "V;PL"]})
    return wuglab.train(rows, model="analogy")


def test_typed_tags_that_contradict_are_refused(model):
    with pytest.raises(wuglab.WuglabError, match="'PL' and 'SG' contradict"):
        wuglab.inflect(model, "wug", "V;SG;PL")


def test_a_table_with_such_tags_gets_a_warning(model):
    result = wuglab.inflect(model, input=pl.DataFrame({"lemma": "wug", "tags": ["V;SG", "V;SG;PL"]}))
    (note,) = result.notes
    assert note.warning
    assert "contradict" in note.text
    assert "1 of 2" in note.text


def test_an_unknown_keyword_is_refused(model):
    with pytest.raises(wuglab.WuglabError, match=r"no option 'topp'. Did you mean 'top'"):
        wuglab.inflect(model, "wug", "V;SG", topp=3)
