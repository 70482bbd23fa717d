import json
from collections import defaultdict

import pytest
from toy_treebanks import NOUNS, conjugated, declined, saved, sentence, word

import wuglab


def test_table_3_of_a_toy(cli, tmp_path):
    run = cli("coverage", saved(tmp_path, declined()), "--json")
    (entry,) = json.loads(run.out)
    assert [entry[key] for key in ("words", "paradigm_size", "lexemes", "full_paradigms")] == [225, 6, 8, 2]
    assert [row["lexemes"] for row in entry["distribution"]] == [2, 1, 1, 0, 2, 2]
    assert "Case (Nom Gen Dat) × Number (Sing Plur)" in run.err


def test_a_cell_that_no_lexeme_shows_is_named(tmp_path):
    nouns = {lemma: (gender, [*counts[:5], 0]) for lemma, (gender, counts) in NOUNS.items()}
    (entry,) = wuglab.coverage(saved(tmp_path, declined(nouns)), features="Case=Nom/Gen/Dat,Number").treebanks
    assert (entry["unattested_cells"], entry["full_paradigms"]) == (["Case=Dat|Number=Plur"], 0)


def test_the_curve_is_what_shorter_treebanks_would_show(tmp_path):
    text = "".join(
        declined({lemma + "x" * (n % 4): noun for lemma, noun in NOUNS.items()}) for n in range(15)
    )
    lines = [line.split("\t") for line in text.split("\n") if line]
    shown = defaultdict(set)
    for number, fields in enumerate(lines[:3000]):
        if fields[3] == "NOUN":
            shown[number // 1000, fields[2]].add(fields[5])
    full = sum(len(cells) == 6 for cells in shown.values())

    curve = wuglab.coverage(saved(tmp_path, text)).curve
    assert curve["words"].to_list() == [1000, 2000, 3375]
    assert curve["samples", "lexemes", "full_paradigms"].row(0) == (3, len(shown) / 3, full / 3)
    assert curve["lexemes", "full_paradigms"].row(-1) == (32, 8)


def test_treebanks_compare_at_the_smallest_size(cli, tmp_path):
    hapaxes = {f"rare{n}": ("Fem", [1, 0, 0, 0, 0, 0]) for n in range(8)}
    small = saved(tmp_path, declined(), "a/toy.conllu")
    large = saved(tmp_path, declined(NOUNS | hapaxes), "b/toy.conllu")
    verbs = saved(tmp_path, conjugated(), "verbs.conllu")
    run = cli("coverage", small, large, verbs, "--json")
    found = [(e["treebank"], e["percent_full"], e["percent_full_at_common"]) for e in json.loads(run.out)]
    assert found == [(str(small), 25, 25), (str(large), 12.5, 25), ("verbs", None, None)]
    assert "verbs has no word tagged NOUN" in run.err


def test_english_as_in_the_paper(data):
    (entry,) = wuglab.coverage(data / "ud" / "English-EWT-r1.4").treebanks
    assert (entry["words"], entry["paradigm_size"]) == (254_830, 2)
    assert entry["lexemes"] == pytest.approx(6369, rel=0.005)
    assert entry["percent_full"] == pytest.approx(23.92, abs=0.6)


def test_a_lexeme_with_one_caseless_form_for_both_cases_can_still_be_full(tmp_path):
    """As in Romanian, where only feminines have Case in the indefinite singular."""
    definite = {"Case=Nom|Definite=Def": "l", "Case=Gen|Definite=Def": "lui"}
    masculine = definite | {"Definite=Ind": ""}
    feminine = definite | {"Case=Nom|Definite=Ind": "", "Case=Gen|Definite=Ind": "e"}
    lexemes = {f"m{n}": masculine for n in range(6)} | {f"f{n}": feminine for n in range(6)} | {"x": definite}
    text = "".join(
        2 * sentence(word(lemma + ending, lemma, feats=feats))
        for lemma, cells in lexemes.items()
        for feats, ending in cells.items()
    )
    result = wuglab.coverage(saved(tmp_path, text))
    assert result.table["paradigm_size", "lexemes", "full_paradigms"].row(0) == (5, 13, 12)
    assert result.curve["full_paradigms"][-1] == 12
