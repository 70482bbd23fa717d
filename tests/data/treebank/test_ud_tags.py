import pytest

from wuglab.data.treebank.features import join_cell
from wuglab.data.treebank.ud_tags import is_mapped, ud_features


@pytest.mark.parametrize(
    ("tags", "features"),
    [
        ("N;GEN;PL", "Case=Gen|Number=Plur"),
        ("PL;gen;N", "Case=Gen|Number=Plur"),
        ("N;IN+ABL;SG", "Case=Ela|Number=Sing"),
        ("N;ESS;SG", "Case=Loc|Number=Sing"),
        ("N;NOM/ACC;DU", "Case=Acc,Nom|Number=Dual"),
        ("ADJ;SPRL;MASC+FEM", "Degree=Sup|Gender=Fem,Masc"),
        ("V;SBJV;PST;IPFV;1;PL", "Aspect=Imp|Mood=Sub|Number=Plur|Person=1|Tense=Past|VerbForm=Fin"),
        ("V;IMP;NEG", "Mood=Imp|Polarity=Neg|VerbForm=Fin"),
        ("V;NFIN", "VerbForm=Inf"),
        ("V;V.PTCP;NFIN;PST;PASS", "Tense=Past|VerbForm=Part|Voice=Pass"),
        ("V.CVB;PRS", "Tense=Pres|VerbForm=Conv"),
        ("VERB;Tense=Past|Number=Sing", "Number=Sing|Tense=Past"),
    ],
)
def test_a_cell_gets_the_features_that_ud_has_for_it(tags, features):
    assert join_cell(ud_features(tags)) == features


def test_a_tag_without_a_counterpart_keeps_its_cell_distinct():
    assert ud_features("V;PST;LGSPEC1") != ud_features("V;PST")
    assert [is_mapped(tag) for tag in ("PST", "Case=Nom", "LGSPEC1", "N")] == [True, True, False, False]
