import json
import subprocess
import sys

import polars as pl
import pytest
from toy_treebanks import NOUNS, declined, saved

import wuglab
from wuglab.errors import WuglabError


@pytest.fixture
def toy(tmp_path):
    return saved(tmp_path, declined())


def test_shares_fall_in_the_papers_bands(toy):
    profiles = wuglab.profile(toy, dictionary=False).profiles
    assert profiles.filter(lemma="dom")["form", "share", "band"].rows() == [
        ("dom", 0.5, "over 20%"),
        ("doma", 0.25, "over 20%"),
        ("domu", 0.1, "10–20%"),
        ("domi", 0.1, "10–20%"),
        ("domov", 0.05, "under 10%"),
    ]


def test_any_form_finds_its_lexeme(cli, toy):
    lines = cli("profile", toy, "--lemma", "nos", "MELA").out.splitlines()
    assert lines[:3] == ["Cell\tnos\tmel", "Nom.Sing\tnos 100.0%\t", "Gen.Sing\t\tmela 87.5%"]
    assert len(lines) == 7


@pytest.mark.parametrize(
    ("options", "groups"),
    [
        ({}, {"all": 7, "Gender=Masc": 4, "Gender=Fem": 3}),
        ({"where": ["Gender=Masc,ending=-s/t", "ending=l"]}, {"Gender=Masc,ending=-s/t": 3, "ending=l": 2}),
        (
            {"where": "ending=s/l/m/n", "by": "Gender"},
            {"ending=s/l/m/n": 6, "ending=s/l/m/n,Gender=Fem": 3, "ending=s/l/m/n,Gender=Masc": 3},
        ),
    ],
)
def test_groups(toy, options, groups):
    found = wuglab.profile(toy, min_count=5, dictionary=False, **options)
    assert dict(found.groups["group", "lexemes"].rows()) == groups


def test_the_map_is_of_shares_so_frequency_does_not_move_it(tmp_path):
    louder = NOUNS | {"dom": ("Masc", [3 * count for count in NOUNS["dom"][1]])}
    maps = [
        wuglab.profile(saved(tmp_path, declined(n)), min_count=5, dictionary=False) for n in (NOUNS, louder)
    ]
    assert maps[0].ca["factor1"].to_list() == pytest.approx(maps[1].ca["factor1"].to_list())
    lexemes = maps[0].ca.filter(group="all", kind="lexeme").sort("factor1")["label"]
    extremes = maps[0].summary["groups"]["all"]["extremes"]
    assert (extremes["left"][0], extremes["right"][0]) == (lexemes[0], lexemes[-1])


@pytest.mark.parametrize(
    ("options", "note"),
    [([], "With --min-count"), (["--min-count", 1, "--features", "Number=Sing"], "the same profile")],
)
def test_too_little_for_a_map_is_plainly_missing(cli, toy, tmp_path, options, note):
    run = cli("profile", toy, "--out", tmp_path / "out", "--json", *options)
    assert json.loads(run.out)["groups"]["all"]["inertia1"] is None
    assert note in run.err
    assert (tmp_path / "out" / "ca.tsv").read_text().startswith("group\tkind\tlabel\tfactor1\tfactor2")


def test_two_cells_have_one_factor(toy):
    ca = wuglab.profile(toy, min_count=5, features="Number", dictionary=False).ca
    assert (ca["factor1"].null_count(), ca["factor2"].count()) == (0, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lemma": "domm"}, "The nearest: dom"),
        ({"where": "Gender=Neut"}, "chosen by Gender=Fem/Masc, ending"),
        ({"where": "Case=Nom"}, "chosen by Gender"),
        ({"by": "Case"}, "grouped by Gender, ending"),
    ],
)
def test_a_mistake_names_the_choices(toy, options, message):
    with pytest.raises(WuglabError, match=message):
        wuglab.profile(toy, **options)


def test_pytorch_is_not_loaded(toy):
    calls = "wuglab.coverage(p); wuglab.profile(p); wuglab.deck(p)"
    code = f"import sys, wuglab; p = sys.argv[1]; {calls}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, toy], check=True, capture_output=True)


def test_russian_as_in_the_paper(data):
    found = wuglab.profile(data / "ud" / "Russian-SynTagRus", min_count=10, where="paper", dictionary=False)
    commonest = dict(found.profiles.unique("lemma", keep="first")["lemma", "cell"].rows())
    assert commonest["слово"] == "Case=Dat|Number=Plur"
    assert commonest["понедельник"] == "Case=Acc|Number=Sing"
    assert found.profiles.filter(lemma="протяжение")["cell"].to_list() == ["Case=Loc|Number=Sing"]
    cells = found.ca.filter(group="Gender=Masc,Animacy=Anim", kind="cell")
    sides = cells.select(pl.col("label").str.ends_with("Sing") == (pl.col("factor1") > 0)).to_series()
    assert (len(sides), sides.n_unique(), found.groups.height) == (12, 1, 5)
