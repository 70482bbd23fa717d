import pytest

import wuglab

VERBS = ["hablar", "cantar", "mirar", "tomar"]
LEXICON = "".join(f"{verb}\t{verb[:-2]}é\tV;PST\n{verb}\t{verb[:-2]}o\tV;PRS\n" for verb in VERBS)
COUNTS = "".join(f"{line.split()[1]} {3**n}\n" for n, line in enumerate(LEXICON.splitlines()))


def found(folder, list_encoding, **options):
    (folder / "verbs.tsv").write_bytes(LEXICON.encode("cp1252"))
    (folder / "counts.txt").write_bytes(COUNTS.encode(list_encoding))
    result = wuglab.irregularity(
        folder / "verbs.tsv", frequency=folder / "counts.txt", encoding="cp1252", model="analogy", **options
    )
    return result.summary["frequency"]["found"]


def test_the_lexicons_encoding_does_not_garble_the_word_list(tmp_path):
    assert found(tmp_path, "utf-8") == 1


def test_a_word_list_in_another_encoding_is_told_its_own_option(tmp_path):
    with pytest.raises(wuglab.WuglabError, match=r"counts\.txt is not UTF-8.*`frequency_encoding`"):
        found(tmp_path, "cp1252")
    assert found(tmp_path, "cp1252", frequency_encoding="cp1252") == 1
