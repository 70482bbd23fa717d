import re
import shlex
from typing import get_args

import psutil
import pytest
from playwright.sync_api import expect
from toy_paradigms import nouns, wide
from workbench import eventually, table_with_gaps

import wuglab
from wuglab.options.signatures import _group
from wuglab.web import forms
from wuglab.web.asking.questions import QUESTIONS

TABLE = wide(nouns(30)).write_csv()


def treebank():
    cases = {"NOM": "Nom", "GEN": "Gen", "DAT": "Dat", "LOC": "Loc", "SG": "Sing", "PL": "Plur"}
    words = [
        f"1\t{form}\t{lemma}\tNOUN\t_\tCase={cases[tags[2:5]]}|Number={cases[tags[6:]]}\t0\troot\t_\t_\n\n"
        * (1 + 7 * number % 23)
        for number, (lemma, form, tags) in enumerate(nouns(12).rows())
    ]
    return "".join(words)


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


@pytest.mark.parametrize("name", ["audit", "predictability", "classes", "profile", "coverage", "deck"])
def test_a_question_is_answered_by_the_ordinary_report(user, folder, name):
    question = QUESTIONS[name]
    user.open(*(("nouns.csv", TABLE) if question.reads_lexicon else ("nouns.conllu", treebank()))).wait_for()
    user.form(question.title)
    user.press("Start")
    expect(user.page.locator("#status")).to_have_attribute("data-phase", re.compile("done|failed"))
    assert user.page.locator(".error").all_inner_texts() == []
    user.report().wait_for()
    assert (folder / f"nouns/results/1-{name}/summary.json").exists()


def test_wug_words_are_made_and_then_rated(user):
    user.open("nouns.csv", TABLE).wait_for()
    user.form("Make wug words")
    user.page.get_by_label("Count").fill("4")
    user.press("Start")
    user.report().wait_for()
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
    user.page.get_by_label("Part of speech").fill("V")
    user.press("Start")
    expect(user.page.locator(".error")).to_contain_text("V")
    assert "--" not in user.page.inner_text(".error")
    user.page.get_by_role("link", name="Ask again with other settings").click()
    expect(user.page.get_by_label("Part of speech")).to_have_value("V")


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
