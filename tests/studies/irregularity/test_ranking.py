import pytest
from toy_transducer import stems

import wuglab
from wuglab.errors import WuglabError

VERBS = [(s, "V;PST", s + "ed") for s in stems(30)] + [("go", "V;PST", "went"), ("sing", "V;PST", "sang")]
NOUNS = [(s + "n", "N;PL", s + "ns") for s in stems(20)] + [("mouse", "N;PL", "mice")]
ROWS = [*VERBS, *NOUNS, ("undergo", "V;PST", "underwent"), ("go", "V;NFIN", "go")]


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    counts = tmp_path_factory.mktemp("counts") / "counts.tsv"
    counts.write_text("went\t900\nsang\t20\nmice\t50\n")
    return wuglab.irregularity(ROWS, model="analogy", frequency=counts, top=2)


def test_the_list_goes_by_part_of_speech_with_the_form_beside_the_expected_one(result):
    listed = result.most_irregular()
    assert listed.equals(result.tables["ranking"])
    assert listed["pos"].to_list() == ["V", "V", "N", "N"]
    assert set(listed.head(3).select("lemma", "form", "prediction").rows()) == {
        ("go", "went", "goed"),
        ("sing", "sang", "singed"),
        ("mouse", "mice", "mouses"),
    }
    assert list(result.lists()) == ["The most irregular verbs", "The most irregular nouns"]


@pytest.mark.parametrize(
    ("options", "lemmas"),
    [
        ({"pos": "N", "top": 1}, {"mouse"}),
        ({"pos": "verbs"}, {"go", "sing"}),
        ({"pos": ["n", "V"], "min_frequency": 50}, {"go", "mouse"}),
        ({"min_frequency": 1, "exclude": ["go"]}, {"sing", "mouse"}),
    ],
)
def test_the_list_can_be_narrowed(result, options, lemmas):
    assert set(result.most_irregular(**options)["lemma"]) == lemmas


@pytest.mark.parametrize(
    "saved",
    [
        b"go\nmouse\n",
        b"\xef\xbb\xbf go \r\n\r\nmouse",
        b"note,Lemma\nloan,go\n,mouse\n",
        "go\nmouse".encode("utf-16"),
    ],
)
def test_lemmas_are_excluded_by_a_file_as_people_save_it(result, tmp_path, saved):
    (tmp_path / "known.txt").write_bytes(saved)
    assert result.most_irregular(min_frequency=1, exclude=tmp_path / "known.txt")["lemma"].to_list() == [
        "sing"
    ]


def test_a_list_changes_no_score_and_names_what_it_could_not_exclude(result):
    narrow = wuglab.irregularity(ROWS, model="analogy", pos="N", exclude=["mouse", "moose"])
    assert narrow.cells.equals(result.cells)
    assert "mouse" not in narrow.most_irregular()["lemma"]
    assert any("moose" in note.text for note in narrow.notes)


@pytest.mark.parametrize(
    ("options", "cause"), [({"pos": "ADJ"}, "It has: N, V"), ({"min_frequency": 5}, "needs freq")]
)
def test_a_list_that_cannot_be_made_is_refused_before_any_fit(options, cause):
    class Unused:
        def fit(self, train, tune, seed):
            raise AssertionError

    with pytest.raises(WuglabError, match=cause):
        wuglab.irregularity(ROWS, model=Unused(), jobs=1, **options)
