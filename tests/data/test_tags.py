import pytest
from hypothesis import given
from hypothesis import strategies as st

from wuglab.data.tags import part_of_speech, split_tags


def test_order_spaces_and_repeats_mean_nothing():
    assert split_tags(" SG;V ;;3;V") == split_tags("V;3;SG") == ("3", "SG", "V")


def test_nested_tag_is_not_cut_at_its_inner_semicolon():
    assert split_tags("N;NOM(PL;PSS(1,PL))") == ("N", "NOM(PL)", "NOM(PSS(1))", "NOM(PSS(PL))")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("V;NOM(1,SG);ACC(3,PL)", "V;NOM(3,PL);ACC(1,SG)"),
        ("V;ARG(1,SG);ARG(3,PL)", "V;ARG(1,PL);ARG(3,SG)"),
        ("N;NOM(PL;PSS(1,SG))", "N;NOM(SG;PSS(1,PL))"),
    ],
)
def test_subject_and_object_do_not_trade_values(one, other):
    assert split_tags(one) != split_tags(other)


def test_order_inside_brackets_means_nothing():
    assert split_tags("V;NOM(1,SG)") == split_tags("NOM(SG, 1);V")


def test_slashes_stay_and_bars_part_ud_features():
    assert split_tags("N;DAT/GEN") == ("DAT/GEN", "N")
    assert split_tags("Number=Sing|Case=Acc,Dat") == ("Case=Acc,Dat", "Number=Sing")


@given(st.lists(st.sampled_from(["V", "a", "NOM(1,SG)", "ACC(PL;PSS(1,PL))", "ACC(3)", "X()"])))
def test_splitting_again_changes_nothing(tags):
    once = split_tags(";".join(tags))
    assert split_tags(";".join(once)) == once == split_tags(";".join(reversed(tags)))


@pytest.mark.parametrize(
    ("tags", "pos"),
    [
        ("PST;V.PTCP", "V"),
        ("V.CVB", "V"),
        ("SG;N", "N"),
        ("AUX;V", "V"),
        ("PST;3", ""),
        ("NOUN;Case=Nom", "NOUN"),
    ],
)
def test_part_of_speech_need_not_come_first(tags, pos):
    assert part_of_speech(tags) == pos
