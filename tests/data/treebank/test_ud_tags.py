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
        ("N;DAT(SG)", "Case=Dat|Number=Sing"),
        ("N;IN+ESS(PL;PSS(2,SG))", "Case=Ine|Number=Plur|Number[psor]=Sing|Person[psor]=2"),
        ("N;ABL;PL;PSS1S", "Case=Abl|Number=Plur|Number[psor]=Sing|Person[psor]=1"),
        ("N;SG;PSS3PF", "Gender[psor]=Fem|Number=Sing|Number[psor]=Plur|Person[psor]=3"),
        ("N;SG;PSSD", "Number=Sing|PSSD=Yes"),
        ("V;PST;NOM(MASC,SG)", "Gender=Masc|Number=Sing|Tense=Past|VerbForm=Fin"),
        ("V;NOM(3,PL);ACC(1,SG)", "Number=Plur|Number[obj]=Sing|Person=3|Person[obj]=1|VerbForm=Fin"),
        ("V;ARGABS3;ARGABSPL;ARGIO1", "Number[abs]=Plur|Person[abs]=3|Person[dat]=1|VerbForm=Fin"),
        ("N;PL;PST;NOM(1,SG)", "Number=Plur|Number[subj]=Sing|Person[subj]=1|Tense=Past"),
        ("V.PTCP;NOM(FEM,SG)", "Case=Nom|Gender=Fem|Number=Sing|VerbForm=Part"),
        ("VERB;Tense=Past|Number=Sing", "Number=Sing|Tense=Past"),
    ],
)
def test_a_cell_gets_the_features_that_ud_has_for_it(tags, features):
    assert join_cell(ud_features(tags)) == features


def test_a_tag_without_a_counterpart_keeps_its_cell_distinct():
    assert ud_features("V;PST;LGSPEC1") != ud_features("V;PST")
    assert ud_features("V;PST;PRF") != ud_features("V;PST;PFV")
    assert [is_mapped(tag) for tag in ("PST", "Case=Nom", "LGSPEC1", "N")] == [True, True, False, False]


def test_an_argument_goes_into_the_layer_that_the_treebank_uses():
    georgian = ud_features("V;NOM(1);ACC(3);DAT(2)", {"subj", "obj", "io"})
    assert georgian == {"Person[subj]": "1", "Person[obj]": "3", "Person[io]": "2", "VerbForm": "Fin"}
    assert ud_features("V;ERG(1);ABS(3)", {"erg", "abs"}).keys() == {"Person[erg]", "Person[abs]", "VerbForm"}
