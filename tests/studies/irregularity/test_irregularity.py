import json
import subprocess
import sys

import polars as pl
import pytest
from toy_learner import EXCEPTIONS, SuffixLearner, toy_language

import wuglab
from wuglab.execution import Pool


@pytest.fixture
def in_process(monkeypatch):
    """Save the time that it takes to start workers."""
    monkeypatch.setattr("wuglab.studies.irregularity.irregularity.Pool", lambda *_, **__: Pool(tasks=1))


def write(path, table):
    table.write_csv(path, separator="\t", include_header=False)
    return path


def test_the_output_is_the_same_whatever_the_jobs_and_the_order_of_the_rows():
    shuffled = toy_language().sample(fraction=1, shuffle=True, seed=1)
    one = wuglab.irregularity(toy_language(), model=SuffixLearner(), repeats=2, jobs=1)
    two = wuglab.irregularity(shuffled, model=SuffixLearner(), repeats=2, jobs=2)
    assert one.summary == two.summary
    assert all(table.equals(two.tables[name]) for name, table in one.tables.items())


def test_the_command_ranks_planted_exceptions_on_top_and_writes_its_tables(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    language = toy_language()
    exceptional = pl.col("lemma").is_in(EXCEPTIONS)
    counts = language.select("form", count=pl.when(exceptional).then(900).otherwise(3)).unique("form")
    write(tmp_path / "toy-verbs.tsv", language)
    run = cli(
        "irregularity",
        "toy-verbs.tsv",
        "--model",
        "analogy",
        "--frequency",
        write(tmp_path / "f.tsv", counts),
    )
    assert run.status == 0, run.err
    top = pl.read_csv(run.out.encode(), separator="\t").head(3)
    assert set(top.select("lemma", "form").rows()) == set(EXCEPTIONS.items())

    out = tmp_path / "toy-verbs-irregularity"
    summary = json.loads((out / "summary.json").read_text("utf-8"))
    assert summary["accuracy"] == 1 - 3 / language.height
    assert summary["correlation"]["lexeme"]["r"] > 0.8
    assert f"{summary['accuracy']:.3f}" in run.err
    assert pl.read_csv(out / "cells.tsv", separator="\t").height == language.height
    assert "wint" in (out / "report.html").read_text("utf-8")


def test_a_second_run_reuses_the_fits_unless_an_input_or_a_setting_changed(tmp_path, in_process, monkeypatch):
    monkeypatch.setattr("wuglab.results.result.Result.report", lambda self: "")
    fits = []
    fit = SuffixLearner.fit
    monkeypatch.setattr(SuffixLearner, "fit", lambda *arguments: fits.append(1) or fit(*arguments))

    def run(language, **settings):
        fits.clear()
        return wuglab.irregularity(language, out=tmp_path, model=SuffixLearner(), folds=3, **settings), len(
            fits
        )

    first, _ = run(toy_language())
    again, made = run(toy_language().reverse())
    assert made == 0
    assert again.cells.equals(first.cells)
    assert run(toy_language(), repeats=2)[1] == 3
    assert run(toy_language(), seed=1)[1] == 3
    changed, made = run(toy_language().with_columns(pl.col("form").replace("wint", "goped")))
    assert made == 3
    assert changed.signature != first.signature


def test_someone_elses_folder_is_refused_before_any_fit(tmp_path):
    (tmp_path / "cells.tsv").write_text("my thesis")
    with pytest.raises(wuglab.WuglabError, match="did not write"):
        wuglab.irregularity(toy_language(), out=tmp_path, model=SuffixLearner(fails_on="gop"))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my thesis"]


def test_phonemes_come_back_as_written_and_never_match_a_spelling():
    spaced = (
        pl.col("lemma", "form").str.replace_all("(.)", "$1 ").str.strip_chars().str.replace_all("w", "kʷ")
    )
    counts = pl.DataFrame({"form": ["gops", "b i m s"], "frequency": [5, 7]})
    result = wuglab.irregularity(
        toy_language().with_columns(spaced), model="analogy", segments=True, frequency=counts
    )
    assert result.forms.drop_nulls("frequency").select("form", "frequency").rows() == [("b i m s", 7)]
    past = result.cells.filter(form="kʷ i n t")
    assert past.select("lemma", "prediction").row(0) == ("g o p", "g o p e d")
    assert result.forms.filter(form="kʷ i n t")["length"].item() == 4


def test_welsh_never_gets_english_frequencies():
    assert wuglab.irregularity(toy_language(), model="analogy", language="cym").statistics.frequency is None
    with pytest.raises(wuglab.WuglabError, match="no list for Welsh"):
        wuglab.irregularity(toy_language(), model="analogy", language="cym", frequency="wordfreq")


def test_three_lexemes_for_ten_folds_get_a_plain_message(cli, tmp_path):
    few = write(tmp_path / "three.tsv", toy_language(size=0))
    run = cli("irregularity", few, "--out", tmp_path / "out", "--jobs", 1)
    assert run.status == 2
    assert "--folds 3" in run.err
    assert not (tmp_path / "out").exists()


def test_preparing_a_run_does_not_load_pytorch():
    script = (
        "import sys; from wuglab.studies.irregularity.irregularity import Method, read_lexicon;"
        "from wuglab.execution.store import keys;"
        "from wuglab.options.signatures import options_of; from wuglab import irregularity;"
        "defaults = {name: option.default for name, option in options_of(irregularity).items()};"
        "keys(Method.of(defaults, 'separate').plan(read_lexicon('example')).starts);"
        "print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_wide_table_s_frequencies_enter_the_correlation_over_lexemes():
    lemmas = ["bake", "go", "jump", "kick", "walk"]
    past = ["baked", "went", "jumped", "kicked", "walked"]
    table = pl.DataFrame({"lemma": lemmas, "V;PST": past, "frequency": [3, 900, 5, 4, 20]})
    result = wuglab.irregularity(table, model="analogy", jobs=1)
    assert result.lexemes["frequency"].to_list() == [3, 900, 5, 4, 20]
    correlation = result.statistics.correlation
    assert (correlation["form"].n, correlation["lexeme"].n) == (0, 5)
    assert correlation["lexeme"].r > 0.5
