import json

import pytest

import wuglab
from wuglab.studies.audit.overview import KINDS

LEXICON = """do\tdid\tV;PST
redo\tredid\tV;PST
do\tdid\tPST;V
dream\tdreamed\tV;PST
dream\tdreamt\tV;PST
beware\t--\tV;PST
give up\t*gived up\tV;PST
dream\tdreams\tN;PL
dream\tdreamene\tN;PL
hus\thuse\tN;PL
hus\thusene\tN;PL
bil\tbiler\tN;PL
bil\tbil\u200bеr\u200cne\tN;PL
give up\tgave up\tV;PST
"""

# Lexemes and forms in Table 3 of Wu, Cotterell & O'Donnell (2019).
TABLE_3 = {
    "sqi": (537, 26993), "eus": (26, 10382), "bul": (2042, 36007), "dan": (2580, 19968),
    "nld": (3932, 20680), "eng": (9915, 40210), "est": (817, 31711), "heb": (492, 11240),
    "hin": (254, 26404), "gle": (6527, 69551), "fas": (271, 26336), "ron": (3409, 51670),
    "swe": (6451, 43118), "ukr": (1426, 13844), "urd": (180, 5581), "cym": (179, 9083),
}  # fmt: skip


@pytest.fixture
def lexicon(tmp_path):
    (tmp_path / "toy.tsv").write_text(LEXICON, encoding="utf-8")
    return tmp_path / "toy.tsv"


def test_counts_each_kind_of_finding(cli, lexicon):
    run = cli("check", lexicon, "--json")
    found = json.loads(run.out)
    assert (found["lexemes"], found["lemmas"], found["forms"]) == (7, 6, 11)
    ones = (
        "derived duplicates merging_tags placeholders several_pos multiword starred invisible mixed_scripts"
    )
    assert {kind: found[kind] for kind in KINDS if found[kind]} == {
        "rivals": 4,
        **dict.fromkeys(ones.split(), 1),
    }
    assert found["examples"]["derived"] == ["redo like do"]
    assert found["examples"]["merging_tags"][0].startswith("N;PL in 3 of 3 lexemes")
    assert found["lines"] == {"duplicates": [3], "placeholders": [6], "starred": [7]}
    assert "line 6" in run.err


def test_prints_a_table_with_examples(cli, lexicon):
    lines = [line.split("\t") for line in cli("check", lexicon).out.splitlines()]
    assert lines[0] == ["kind", "count", "meaning", "examples"]
    assert (lines[1][:2], lines[1][3]) == (["lexemes", "7"], "3 N, 4 V")


def test_result_lists_every_case_and_saves(lexicon, tmp_path):
    result = wuglab.check(lexicon)
    assert result.derived.rows() == [("redo", "V", "do", "do")]
    assert ("dream", "V", "V;PST", "dreamed / dreamt") in result.rivals.rows()
    assert "dreamt" in (result.save(tmp_path / "out") / "rivals.tsv").read_text(encoding="utf-8")


def test_wrong_encoding_is_a_plain_message(cli, tmp_path):
    (tmp_path / "a.tsv").write_bytes("café\tcafés\tN;PL\n".encode("cp1252"))
    run = cli("check", tmp_path / "a.tsv")
    assert (run.status, "--encoding" in run.err) == (2, True)
    assert cli("check", tmp_path / "a.tsv", "--encoding", "cp1252").status == 0


def test_a_file_name_that_is_no_text_is_a_plain_message(cli):
    run = cli("check", "w\udcf6rter.csv")
    assert (run.status, "There is no file w" in run.err) == (2, True)


@pytest.mark.parametrize("code", TABLE_3)
def test_table_3(data, code):
    summary = wuglab.check(data / "wu2019" / f"{code}.tsv.gz").summary
    lexemes, forms = TABLE_3[code]
    # The table counts Bulgarian's placeholder "--" as a form. The Romanian file has one form more.
    # It also counts 21 English forms that are starred as unattested.
    extra = {"bul": -1, "ron": 1, "eng": -21}.get(code, 0)
    assert (summary["lexemes"], summary["forms"]) == (lexemes, forms + extra)
