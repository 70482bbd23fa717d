import json
import re
import shlex
import zipfile
from typing import get_args

import polars as pl
import psutil
import pytest
from playwright.sync_api import expect
from toy_paradigms import nouns, wide
from workbench import eventually, table_with_gaps, treebank

import wuglab
from wuglab.options.signatures import _group
from wuglab.results.folder import fits_folder
from wuglab.web import forms
from wuglab.web.asking.questions import QUESTIONS
from wuglab.web.asking.runner import Runner
from wuglab.web.asking.worker import work
from wuglab.web.store import jobs
from wuglab.web.store.jobs import Call

TABLE = wide(nouns(30)).write_csv()


def workers():
    return [child for child in psutil.Process().children() if "wuglab.web.asking.worker" in child.cmdline()]


def test_the_quick_answer_comes_first_and_the_slow_one_can_be_cancelled(user):
    user.open("nouns.csv", TABLE).wait_for()
    user.form("Which words are irregular?")
    user.press("Start")
    expect(user.report()).to_contain_text("model:analogy")
    expect(user.page.locator("#follower")).to_contain_text("Scoring unseen lexemes")
    (worker,) = workers()
    family = [worker, *worker.children(recursive=True)]

    user.go("Try a word")
    user.page.get_by_label("Try a word").fill("wugan")
    expect(user.page.locator("#forms")).to_contain_text("wuganis")
    user.go("Ask")
    user.press("Cancel")
    expect(user.page.locator("#job-2")).to_contain_text("Cancelled.")

    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(ended, family)))
    user.page.locator("#open-1").click()
    expect(user.report()).to_contain_text("model:analogy")


def test_the_command_repeats_the_answer_even_after_more_edits(user, cli, folder, tmp_path, monkeypatch):
    user.grid("nouns.csv", table_with_gaps())
    user.page.keyboard.type("odd\n")
    user.settle()
    user.form("Which words are irregular?")
    expect(user.page.locator("main")).to_contain_text("your edits to 1 cell")
    with user.page.expect_file_chooser() as chooser:
        user.press("Add a file: Word list")
    counts = "".join(f"{form}\t{9000 // (number + 1)}\n" for number, form in enumerate(nouns(40)["form"]))
    chooser.value.set_files({"name": "my counts.tsv", "mimeType": "text/plain", "buffer": counts.encode()})
    expect(user.page.locator("#field-frequency")).to_have_value("files/1/my counts.tsv")
    user.page.get_by_text("More settings").click()
    user.page.get_by_label("Model", exact=True).select_option("analogy")
    user.page.get_by_label("Folds").fill("one")
    user.press("Start")
    expect(user.page.get_by_role("alert")).to_have_text("“Folds” must be a whole number, not 'one'.")
    user.page.get_by_label("Folds").fill("")
    user.press("Start")
    user.report().wait_for()
    command = user.page.text_content(".command code")
    user.page.get_by_text("Download the tables").click()
    cells = user.download(user.page.get_by_role("link", name="cells.tsv").click).path().read_bytes()
    assert b"\todd\t" in cells and (folder / "nouns/results/1-irregularity/tables.xlsx").exists()

    user.go("Work on the lexicon")
    user.settle()
    user.page.keyboard.type("other\n")
    user.settle()
    monkeypatch.chdir(tmp_path)
    assert cli(*shlex.split(command)[1:]).status == 0
    assert (tmp_path / "nouns-1-irregularity/cells.tsv").read_bytes() == cells


@pytest.mark.parametrize("name", ["audit", "classes", "profile", "coverage"])
def test_a_question_asked_by_keyboard_gets_the_ordinary_report(user, folder, name):
    question = QUESTIONS[name]
    user.open(*(("nouns.csv", TABLE) if question.reads_lexicon else ("nouns.conllu", treebank()))).wait_for()
    user.go("Ask")
    user.tab_to(question.title)
    user.page.keyboard.press("Enter")
    expect(user.page.get_by_role("button", name="Start")).to_be_focused()
    user.page.wait_for_load_state()
    user.page.keyboard.press("Enter")
    expect(user.page.locator("#status")).to_have_attribute("data-phase", re.compile("done|failed"))
    assert user.page.locator(".error").all_inner_texts() == []
    user.report().wait_for()
    assert (folder / f"nouns/results/1-{name}/summary.json").exists()


def test_cells_and_properties_are_ticked_in_lists(user, folder):
    table = wide(nouns(30)).with_columns(gender=pl.Series(list("mf" * 15)))
    user.open("nouns.csv", table.write_csv()).wait_for()
    user.form("How predictable")
    user.page.get_by_text("More settings").click()
    for name in ("gender", "genitive singular", "dative plural"):
        user.page.get_by_role("checkbox", name=name).check()
    user.press("Start")
    shown = user.download(user.report().get_by_role("button", name="TSV").first.click)
    assert shown.path().read_text("utf-8").count("\n") > 1
    result = folder / "nouns/results/1-predictability"
    assert set(pl.read_csv(result / "pairs.tsv", separator="\t")["predictor"]) == {"N;GEN;SG", "N;DAT;PL"}
    assert json.loads((result / "summary.json").read_bytes())["known"] == ["gender"]


def test_a_teacher_makes_a_deck_with_glosses(user):
    user.open("nouns.conllu", treebank()).wait_for()
    user.form("Make a deck")
    with user.page.expect_file_chooser() as chooser:
        user.press("Add a file: Glosses")
    glosses = "".join(f"{lemma},meaning {n}\n" for n, lemma in enumerate(nouns(12)["lemma"].unique()))
    chooser.value.set_files({"name": "meanings.csv", "mimeType": "text/csv", "buffer": glosses.encode()})
    expect(user.page.locator("#field-glosses")).to_have_value("files/1/meanings.csv")
    user.press("Start")
    expect(user.report()).to_contain_text("meaning")
    assert zipfile.is_zipfile(user.download(user.page.get_by_role("link", name=".apkg").first.click).path())


def test_slow_answers_hold_up_no_quick_one(client, bench, monkeypatch):
    def run(runner, project, number):
        """A quick job ends at once, and a slow one never."""
        jobs.update(project, number, state="running" if jobs.find(project, number).after else "done")
        eventually(lambda: not runner._wanted(project, number))

    monkeypatch.setattr(Runner, "_run", run)
    asking, project = client.project("nouns.csv", TABLE), bench.site.workspace.open("nouns")
    for question in ("irregularity",) * 4 + ("classes",):
        asking.post(f"ask/{question}")
    states = ["done"] * 5 + ["running"] + ["waiting"] * 3
    eventually(lambda: sorted(job.state for job in jobs.all_of(project)) == states)


def test_asking_again_with_another_filter_trains_nothing(client, bench):
    client.project("nouns.csv", TABLE)
    project, fits = bench.site.workspace.open("nouns"), []
    for top in (10, 3):
        options = {"model": "rules", "folds": 2, "jobs": 1, "top": top}
        number, lock = jobs.add(
            project, "irregularity", Call("irregularity", ["original/nouns.csv"], options), 0, 9
        )
        work(jobs.find(project, number))
        lock.release()
        job = jobs.find(project, number)
        assert job.state == "done"
        fits.append({fit.name: fit.stat().st_mtime for fit in fits_folder(job.folder).iterdir()})
    assert fits[0] and fits[0] == fits[1]


def test_wug_words_are_made_and_then_rated(user):
    user.open("nouns.csv", TABLE).wait_for()
    user.form("Make wug words")
    user.page.get_by_label("Number of words").fill("4")
    user.page.get_by_label("Cell").select_option(label="genitive singular")
    user.page.get_by_label("Language").fill("Ainu")
    user.press("Start")
    user.report().wait_for()
    assert "N;GEN;SG" in user.page.text_content(".command code")
    user.form("What is wrong")
    expect(user.page.get_by_label("Language")).to_have_value("Ainu")
    user.form("Rate wug words")
    expect(user.page.locator("#field-items option:checked")).to_have_text("the wug words of answer 1")
    user.press("Start")
    user.report().wait_for()
    user.page.get_by_text("Download the tables").click()
    items = user.download(user.page.get_by_role("link", name="items.tsv").click).path().read_text("utf-8")
    assert "predicted" in items.splitlines()[0].split("\t")


def test_fill_knows_what_was_confirmed_and_rejected(client):
    project = client.project("nouns.csv", table_with_gaps())
    lemma = nouns(1)["lemma"][0]
    project.edit(0, "N;GEN;SG", "odd")
    project.edit(0, "N;DAT;PL", f"{lemma}etul", "reject")
    project.post("ask/fill")
    eventually(lambda: "<iframe" in project.get("answers/1").text)
    row = project.get("answers/1/files/completed.csv").content.decode().splitlines()[1]
    assert "✓odd" in row and f"°{lemma}etul" not in row


def test_a_failed_answer_says_why_in_the_words_of_the_form(user):
    user.open("nouns.csv", TABLE).wait_for()
    user.form("Make a deck")
    user.press("Start")
    expect(user.page.get_by_role("alert")).to_have_text("Add a file for “Treebank” first.")
    user.form("How predictable")
    user.page.get_by_text("Settings").click()
    user.page.get_by_label("Weight").select_option("token")
    user.press("Start")
    expect(user.page.locator(".error")).to_contain_text("“Word list”")
    assert "--" not in user.page.inner_text(".error")
    user.page.get_by_role("link", name="Ask again with other settings").click()
    expect(user.page.get_by_label("Weight")).to_have_value("token")


@pytest.mark.parametrize("name", QUESTIONS)
def test_no_field_takes_a_path_or_names_a_command_line_option(name):
    hints = _group(getattr(wuglab, name)).__annotations__
    shown = forms.fields(QUESTIONS[name].options(), {})
    assert set(QUESTIONS[name].first) <= {field.name for field in shown}
    for field in shown:
        assert field.takes_file == bool(re.search("Source|Path", str(get_args(hints[field.name])[0]))), (
            field.name
        )
        assert "--" not in field.help + field.unset
