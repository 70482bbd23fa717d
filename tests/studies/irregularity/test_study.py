import json
import random

import polars as pl
import pytest
from toy_learner import EXCEPTIONS, SuffixLearner, toy_language

import wuglab
from wuglab.data.lexicon.frequency_choice import first_match
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.unimorph import PAPER_LANGUAGES
from wuglab.execution import Pool

CODES = ["cym", "deu", "gle", "sqi", "swe"]
TOY = {"model": SuffixLearner(), "folds": 3}


@pytest.fixture
def quick(monkeypatch):
    """No workers to start and no pages to draw."""
    monkeypatch.setattr("wuglab.studies.irregularity.irregularity.Pool", lambda *_, **__: Pool(tasks=1))
    monkeypatch.setattr("wuglab.results.result.Result.report", lambda self: "")


@pytest.fixture
def world(tmp_path):
    """Five languages. The exceptions are frequent in the lists of `high`, and rare in those of `low`."""
    for folder in ("lexicons", "high", "low"):
        (tmp_path / folder).mkdir()
    for seed, code in enumerate(CODES):
        rows, chance = toy_language(seed=seed), random.Random(seed)
        rows.write_csv(tmp_path / "lexicons" / f"{code}.tsv", separator="\t", include_header=False)
        for folder, factor in [("high", 1000), ("low", 0.01)]:
            counts = {
                form: round(chance.randint(100, 900) * (factor if lemma in EXCEPTIONS else 1))
                for lemma, form, _ in rows.rows()
            }
            (tmp_path / folder / f"{code}.txt").write_text("".join(f"{w} {n}\n" for w, n in counts.items()))
    return tmp_path


def lexicons(world):
    return sorted((world / "lexicons").iterdir())


def test_the_command_finds_the_planted_link_and_goes_on_past_languages_that_fail(cli, world):
    (world / "high" / "deu.txt").unlink()
    (world / "low" / "sqi.txt").unlink()
    (world / "high" / "sqi.txt").unlink()
    (world / "lexicons" / "fra.tsv").write_text("")
    (world / "second").mkdir()
    (world / "second" / "de_50k.txt").write_bytes((world / "high" / "cym.txt").read_bytes())
    places = [f"--frequency={world / folder}" for folder in ("high", "second", "low")]
    run = cli("study", *lexicons(world), "--model", "analogy", *places, "--out", world / "out")
    assert run.status == 0, run.err
    assert "deu: language unknown, frequencies from second/de_50k.txt" in run.err  # The words are made up.

    summary = json.loads((world / "out" / "summary.json").read_text("utf-8"))
    assert summary["included"] == ["cym", "deu", "gle", "swe"]
    assert set(summary["left_out"]) == {"fra", "sqi"}
    lexemes = summary["mixed_model"]["lexeme"]
    assert lexemes["converged"]
    assert lexemes["slope"] > 0
    assert lexemes["p"] < 0.01
    table = pl.read_csv(world / "out" / "languages.tsv", separator="\t")
    assert table.filter(pl.col("accuracy").is_null())["language"].to_list() == ["fra"]

    alone = wuglab.irregularity(world / "lexicons/cym.tsv", model="analogy", frequency=world / "high/cym.txt")
    part = json.loads((world / "out" / "cym" / "summary.json").read_text("utf-8"))
    assert (part["signature"], part["mean_irregularity"]) == (
        alone.signature,
        alone.statistics.mean_irregularity,
    )


def test_other_frequencies_reuse_every_fit(world, quick, monkeypatch):
    first = wuglab.study(lexicons(world), frequency=world / "high", out=world / "out", **TOY)
    monkeypatch.delattr(SuffixLearner, "fit")
    second = wuglab.study(lexicons(world)[::-1], frequency=world / "low", out=world / "out", **TOY)
    assert second.languages["accuracy"].equals(first.languages["accuracy"])
    assert second.mixed_model["form"].slope < 0 < first.mixed_model["form"].slope
    assert second.signature != first.signature


def test_a_failed_fit_or_a_low_accuracy_leaves_out_that_language_only(world, quick):
    named = {path.stem: path for path in lexicons(world)[:3]}
    named["deu"] = toy_language().with_columns(pl.col("lemma").replace("gop", "poison"))
    named["gle"] = toy_language().with_columns(pl.col("form").str.reverse())
    result = wuglab.study(named, frequency=world / "high", model=SuffixLearner("poison"), folds=3)
    assert "out of cheese" in result.summary["left_out"]["deu"]
    assert "Accuracy is under 0.75" in result.summary["left_out"]["gle"]
    assert list(result.results) == ["cym", "gle"]
    # One language is left, which is too few for a mixed model.
    assert (result.mixed_model["form"].languages, result.mixed_model["form"].slope) == (1, None)
    assert "at least 2 languages" in result.describe()


@pytest.mark.parametrize("function", [wuglab.study, wuglab.irregularity])
def test_output_that_cannot_be_saved_is_refused_before_the_lexicon_is_read(function, tmp_path):
    with pytest.raises(wuglab.WuglabError, match="needs a folder"):
        function(tmp_path / "absent.tsv", xlsx=True, **TOY)
    with pytest.raises(wuglab.WuglabError, match=r"`figures` must be .*, not 'gif'"):
        function(tmp_path / "absent.tsv", out=tmp_path / "out", figures="gif", **TOY)


def test_paper_names_the_28_lexicons_of_2019(tmp_path, quick, monkeypatch):
    asked = []

    def read(source, options):
        asked.append(source)
        raise wuglab.WuglabError("offline")

    monkeypatch.setattr("wuglab.studies.irregularity.study.read_lexicon", read)
    with pytest.raises(wuglab.WuglabError, match=r"No language could be measured.*offline"):
        wuglab.study(paper=True, out=tmp_path / "out", **TOY)
    assert asked == [f"{code}@2019" for code in PAPER_LANGUAGES]
    assert len(set(asked)) == 28


@pytest.mark.parametrize(
    ("names", "match"),
    [
        (["de.txt", "deu.txt.gz"], "deu.txt.gz"),
        (["de_50k.txt", "dan.txt"], "de_50k.txt"),
        (["dewiki-frequency-lower.tsv.xz"], "dewiki-frequency-lower.tsv.xz"),
        (["German.csv"], "German.csv"),
        (["README.md", "debts.txt", "nld.txt"], None),
    ],
)
def test_a_word_list_is_found_by_its_name(tmp_path, names, match):
    for name in names:
        (tmp_path / name).touch()
    assert first_match(Lexicon("deu", pl.DataFrame(), language="deu"), [tmp_path]) == (
        match and tmp_path / match
    )


def test_two_lists_for_one_language_are_not_chosen_between(tmp_path):
    for name in ("de_50k.txt", "de_full.txt"):
        (tmp_path / name).touch()
    with pytest.raises(wuglab.WuglabError, match="several lists"):
        first_match(Lexicon("deu", pl.DataFrame(), language="deu"), [tmp_path])


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ([], "--paper"),
        (["a/deu.tsv", "b/deu.tsv"], "Two lexicons are called deu"),
        (["deu.tsv", "--frequency", "nowhere"], "no such folder"),
        (["deu.tsv", "--min-accuracy", "75"], "from 0 to 1"),
        (["verbs.tsv", "--language", "deu"], "NAME=deu"),
        (["verbs.tsv", "--language", "nouns=deu"], "names nouns"),
    ],
)
def test_mistakes_are_named_before_any_work(cli, arguments, cure):
    run = cli("study", *arguments, "--model", "analogy")
    assert run.status == 2
    assert cure in run.err
