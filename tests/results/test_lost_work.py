"""wuglab replaces only what it wrote, unchanged, from the same input."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from toy_treebanks import NOUNS, declined

import wuglab
from wuglab.results.writers import write_xlsx


def verbs(ending):
    return "lemma,past\n" + "".join(f"{stem},{stem}{ending}\n" for stem in ("mal", "lach", "sag", "hol"))


def text(ending):
    return f"mal{ending} lach{ending}"


def treebank(ending):
    return declined(NOUNS | {f"lin{ending}": ("Masc", [9, 8, 1, 2, 1, 1])})


WRITERS = {
    "count in.txt --out list.tsv": text,
    "count in.txt --out list.tsv.gz": text,
    "train in.csv --model analogy --out m.model": verbs,
    "deck in.conllu --out cards.tsv": treebank,
    "deck in.conllu --out cards.xlsx": treebank,
    "deck in.conllu --out cards.apkg": treebank,
    "deck in.conllu --out folder": treebank,
    "classes in.csv --out folder": verbs,
}


def put(path, content):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(content, "utf-8")


def content(place):
    files = [place] if place.is_file() else [f for f in place.rglob("*") if f.is_file()]
    return {file: file.read_bytes() for file in files}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.mark.parametrize(("line", "make"), WRITERS.items())
def test_another_input_is_refused_but_an_edited_or_moved_one_is_not(cli, line, make):
    command, source, *rest = line.split()
    out = Path(rest[-1])
    put(f"a/{source}", make("te"))
    put(f"b/{source}", make("de"))
    assert cli(command, f"a/{source}", *rest).status == 0
    first = content(out)

    refused = cli(command, f"b/{source}", *rest)
    assert (refused.status, content(out)) == (2, first)
    assert "another input" in refused.err

    put(f"a/{source}", make("ta"))
    assert cli(command, f"a/{source}", *rest).status == 0
    assert content(out) != first
    shutil.move("a", "moved")
    assert cli(command, f"moved/{source}", *rest).status == 0
    assert {path.name for path in Path().iterdir()} == {"b", "moved", out.name}


@pytest.mark.parametrize(("line", "make"), [(k, v) for k, v in WRITERS.items() if ".tsv" in k])
def test_an_edited_table_is_left_alone(cli, line, make):
    put(line.split()[1], make("te"))
    assert cli(*line.split()).status == 0
    out = Path(line.split()[-1])
    out.write_bytes(edited := out.read_bytes() + b"mine\t1\n")
    run = cli(*line.split())
    assert (run.status, out.read_bytes()) == (2, edited)
    assert "left alone" in run.err


def test_a_users_own_word_list_is_left_alone(cli):
    put("in.txt", "went")
    put("mine.tsv", "word\tcount\ngone\t7\n")
    assert cli("count", "in.txt", "--out", "mine.tsv").status == 2
    assert Path("mine.tsv").read_text() == "word\tcount\ngone\t7\n"


def test_two_inputs_of_one_name_get_a_default_folder_each_and_keep_it(cli):
    put("a/verbs.csv", verbs("te"))
    put("b/verbs.csv", verbs("de"))
    first, second, *again = (cli("irregularity", f"{own}/verbs.csv", "--model", "analogy") for own in "abba")
    assert "go to" not in first.err
    assert "these results go to verbs-irregularity-2" in second.err
    assert str(Path("verbs-irregularity-2/report.html")) in second.err
    assert [run.status for run in again] == [0, 0]
    assert "malte" in Path("verbs-irregularity/forms.tsv").read_text()
    assert "malde" in Path("verbs-irregularity-2/forms.tsv").read_text()
    assert not Path("verbs-irregularity-3").exists()


def test_a_default_name_that_the_user_has_taken_is_passed_over(cli):
    put("verbs.csv", verbs("te"))
    put("verbs-irregularity/notes.txt", "mine")
    assert cli("irregularity", "verbs.csv", "--model", "analogy").status == 0
    assert Path("verbs-irregularity-2/summary.json").exists()


def test_a_project_that_was_moved_and_then_edited_keeps_its_folder(cli):
    put("old/verbs.csv", verbs("te"))
    cli("classes", "old/verbs.csv", "--out", "old/out")
    shutil.move("old", "new")
    put("new/verbs.csv", verbs("de"))
    assert cli("classes", "new/verbs.csv", "--out", "new/out").status == 0


def frame(ending):
    return pl.read_csv(verbs(ending).encode())


def test_another_sheet_is_another_input():
    write_xlsx({"german": frame("te"), "dutch": frame("de")}, Path("verbs.xlsx"))
    wuglab.classes("verbs.xlsx", sheet="german", out="out")
    with pytest.raises(wuglab.WuglabError, match="another input"):
        wuglab.classes("verbs.xlsx", sheet="dutch", out="out")


@pytest.mark.parametrize("option", ["--language", "--wiktionary-language"])
def test_another_language_of_wiktionary_is_another_input(cli, option):
    entries = [
        {"word": stem, "pos": "verb", "lang_code": code, "forms": [{"form": stem + end, "tags": ["past"]}]}
        for code, end in (("fo", "aði"), ("fy", "de"))
        for stem in ("mal", "lach", "sag", "hol")
    ]
    put("all.jsonl", "".join(json.dumps(entry) + "\n" for entry in entries))
    line = ["irregularity", "all.jsonl", "--model", "analogy", option]
    assert [cli(*line, code).status for code in ("fo", "fy")] == [0, 0]
    assert "malaði" in Path("all-irregularity/cells.tsv").read_text("utf-8")
    assert "malde" in Path("all-irregularity-2/cells.tsv").read_text("utf-8")
    assert "another input" in cli(*line, "fy", "--out", "all-irregularity").err


def test_a_chosen_analysis_does_not_replace_the_usual_one():
    rows = [
        f"{s},pst,{s}{end},{tag}\n" for s in ("mal", "sag", "hol") for end, tag in (("te", "a"), ("t", "b"))
    ]
    put("forms.csv", "lexeme,cell,orth_form,analysis_tag\n" + "".join(rows))
    wuglab.classes("forms.csv", out="out")
    with pytest.raises(wuglab.WuglabError, match="another input"):
        wuglab.classes("forms.csv", analysis="b", out="out")


def test_the_results_of_another_data_frame_are_kept_under_a_new_name():
    for rows in (frame("te"), frame("te").reverse()):
        wuglab.classes(rows, out="out")
        wuglab.train(rows, "m", model="analogy")
    assert not list(Path().rglob("*earlier*"))
    rules, model = Path("out/rules.tsv").read_bytes(), Path("m").read_bytes()
    wuglab.classes(frame("de"), out="out")
    wuglab.train(frame("de"), "m", model="analogy")
    assert Path("out/earlier-1/rules.tsv").read_bytes() == rules != Path("out/rules.tsv").read_bytes()
    assert [file.read_bytes() for file in Path().glob("m.earlier-*")] == [model]


def test_saving_later_is_as_safe():
    put("a.csv", verbs("te"))
    put("b.csv", verbs("de"))
    wuglab.classes("a.csv").save("out")
    wuglab.train("a.csv", model="analogy").save("m")
    with pytest.raises(wuglab.WuglabError, match=r"another input. Choose another folder,"):
        wuglab.classes("b.csv").save("out")
    with pytest.raises(wuglab.WuglabError, match=r"another input. Choose another file,"):
        wuglab.train("b.csv", model="analogy").save("m")


def test_a_model_with_no_record_is_kept_under_another_name(cli, monkeypatch, tmp_path):
    put("a.csv", verbs("te"))
    put("b.csv", verbs("de"))
    cli("train", "a.csv", "--model", "analogy", "--out", "m.model")
    before = Path("m.model").read_bytes()
    monkeypatch.setenv("WUGLAB_CACHE", str(tmp_path / "another-computer"))
    run = cli("train", "b.csv", "--model", "analogy", "--out", "m.model")
    (kept,) = Path().glob("m.earlier-*.model")
    assert (run.status, kept.read_bytes()) == (0, before)
    assert kept.name in run.err


def test_a_shared_folder_shows_no_path(tmp_path):
    put("secret-name/verbs.csv", verbs("te"))
    wuglab.classes("secret-name/verbs.csv", out="out")
    assert not any(b"secret-name" in data for data in content(Path("out")).values())


def test_a_study_may_gain_a_language_but_not_lose_one():
    for name, ending in {"deu": "te", "nld": "de"}.items():
        put(f"{name}.csv", verbs(ending))
        put(f"lists/{name}.txt", f"mal{ending} 5\nsag{ending} 9\n")
    options = {"model": "analogy", "frequency": "lists", "out": "out", "jobs": 1}
    wuglab.study(["deu.csv"], **options)
    assert len(wuglab.study(Path().glob("*.csv"), **options).results) == 2
    with pytest.raises(wuglab.WuglabError, match="another input"):
        wuglab.study(["nld.csv"], **options)
