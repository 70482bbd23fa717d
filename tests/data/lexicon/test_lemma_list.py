import polars as pl
import pytest

import wuglab
from wuglab.data.lexicon.lemma_list import read_lemmas

VERBS = ["go", "stem", "sauté"]


@pytest.mark.parametrize(
    "text",
    [
        "go\nstem\nsauté\ngo\n",
        "go, stem, sauté",
        "1. go\n2. stem\n3. sauté\n",
        "- go\n- stem\n- sauté\n",
        "1\tgo\n2\tstem\n3\tsauté\n",
        "Verbs\ngo\nstem\nsauté\n",
        "Words to leave out\n\nlemma\ngo\nstem\nsauté\n",
        "sep=,\nreason,lemma\nold,go\n,stem\nreason,lemma\nloan,sauté\n",
        "Checked in May,\nid,Verb\n1,go\n2,stem\n3,sauté\n",
        "about,entry\nreason,lemma\nold,go\n,stem\nloan,sauté\n",
        "go\twent\tV;PST\nstem\tstemmed\tV;PST\nsauté\tsautéed\tV;PST\n",
        "go,gehen\nstem,stammen\nsauté,braten\n",
    ],
)
def test_a_list_as_people_type_or_save_it(tmp_path, text):
    (tmp_path / "list.txt").write_text(text, "utf-8")
    assert read_lemmas(tmp_path / "list.txt").to_list() == VERBS


def test_a_word_of_the_lexicon_is_no_heading(tmp_path):
    (tmp_path / "list.txt").write_text("stem\ngo\n")
    assert read_lemmas(tmp_path / "list.txt", known=VERBS).to_list() == ["stem", "go"]


def test_the_name_of_a_data_frames_column_is_no_lemma():
    assert read_lemmas(pl.DataFrame({"mine": VERBS})).to_list() == VERBS


def test_a_list_has_an_encoding_of_its_own(tmp_path):
    (path := tmp_path / "list.txt").write_text("sauté\n", "cp1252")
    result = wuglab.irregularity({verb: {"past": verb + "d"} for verb in VERBS}, model="analogy")
    with pytest.raises(wuglab.WuglabError, match=r"list.encoding"):
        result.most_irregular(exclude=path)
    assert "sauté" in result.most_irregular()["lemma"]
    assert "sauté" not in result.most_irregular(exclude=path, list_encoding="cp1252")["lemma"]
