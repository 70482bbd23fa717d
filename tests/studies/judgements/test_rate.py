import json
import random

import numpy as np
import polars as pl
import pytest
from browser import PHONE, assert_labels_apart, assert_usable, rows_of
from scipy.special import expit
from scipy.stats import pearsonr, spearmanr

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.errors import WuglabError
from wuglab.studies.judgements.rating import agreement

MEANS = [
    ("spling", "splung", "irregular", 5.4),
    ("blafe", "blafed", "regular", 6.3),
    ("spling", "splinged", "regular", 4.4),
    ("dreep", "drept", "irregular", 5.0),
    ("blafe", "bleft", "irregular", 2.5),
    ("dreep", "dreeped", "regular", 5.6),
    ("nace", "naced", "regular", 6.5),
    ("nace", "noce", "irregular", 2.0),
    ("gleed", "gled", "irregular", 4.8),
    ("gleed", "gleeded", "regular", 4.2),
]


@pytest.fixture(scope="module")
def verbs():
    return read_lexicon(read_lexicon("example").rows.filter(tags="V;PST").select("lemma", "form", "tags"))


@pytest.fixture(scope="module")
def means():
    return pl.DataFrame(MEANS, ["lemma", "form", "group", "rating"], orient="row")


@pytest.fixture(scope="module")
def rated(verbs, means):
    return wuglab.rate(verbs, means)


def trials(means, people, noise, seed=0):
    chance = random.Random(seed)
    rows = [
        (f"p{n:02}", *row[:3], row[3] + chance.gauss(0, noise)) for n in range(people) for row in means.rows()
    ]
    return pl.DataFrame(rows, ["participant", *means.columns], orient="row")


def test_the_table_comes_back_in_order_with_the_scores(rated, means):
    assert rated.items.select(means.columns).equals(means)
    score = dict(rated.items.select("form", "predicted").rows())
    assert score["blafed"] > score["splung"] > score["noce"]


def test_the_default_is_the_mean_that_the_manual_gives(rated):
    for row in rated.items.iter_rows(named=True):
        parts = [row["rules"], row["rules"] ** 10, row["neighbours"] ** 0.5, row["analogy"] ** 0.25, 0.5]
        parts += [1 - 1 / (1 + row["similarity"]), expit(row["form_wordlikeness"]), 1 - row["rival"]]
        assert row["predicted"] == pytest.approx(sum(parts) / 8)


def test_correlations_are_scipys_overall_and_by_group(rated):
    for row in rated.correlations.iter_rows(named=True):
        own = rated.items if row["by"] is None else rated.items.filter(group=row["group"])
        assert row["pearson"] == pytest.approx(pearsonr(own[row["model"]], own["rating"])[0])
        assert row["spearman"] == pytest.approx(spearmanr(own[row["model"]], own["rating"])[0])
    assert rated.correlations["group"].unique().sort().to_list() == ["all", "irregular", "regular"]
    assert rated.summary["pearson_low"] < rated.summary["pearson"] < rated.summary["pearson_high"]


def test_a_score_depends_on_neither_the_ratings_nor_the_other_rows(verbs, means, rated):
    alone = wuglab.rate(verbs, means.drop("rating").head(1))
    assert alone.items["predicted"][0] == pytest.approx(rated.items["predicted"][0])
    assert alone.pearson is None and "pearson" not in alone.summary
    assert wuglab.rate(verbs, means.reverse()).correlations.equals(rated.correlations)


def test_the_interval_is_as_wide_as_fishers_for_independent_items():
    x, noise = np.random.default_rng(1).normal(size=(2, 400))
    found = agreement.correlation(pl.DataFrame({"lemma": range(400), "x": x, "observed": x + noise}), "x", 0)
    fisher = pearsonr(x, x + noise).confidence_interval()
    assert (found["pearson_low"], found["pearson_high"]) == pytest.approx(fisher, abs=0.015)


def test_the_noise_ceiling_is_what_the_true_values_reach():
    chance = np.random.default_rng(0)
    truth = chance.normal(size=600)
    values = truth + chance.normal(scale=3, size=(12, 600))
    item = np.tile(np.arange(600), 12)
    people = np.repeat(list("abcdefghijkl"), 600)
    rows = pl.DataFrame({"participant": people, "item": item, "lemma": item, "value": values.ravel()})
    ceiling = agreement.noise_ceiling(rows.with_columns(tags=1, form=1), "rating", 0, rows["item"])
    assert ceiling == pytest.approx(pearsonr(truth, values.mean(0))[0], abs=0.03)


def test_a_row_for_each_participant_gives_the_correlation_of_the_means(verbs, means):
    table = trials(means, 8, 1.5).with_columns(age=pl.col("participant") < "p04")
    result = wuglab.rate(verbs, table, by="age")
    averaged = result.items.group_by("form").agg(pl.mean("rating", "predicted"))
    assert result.items.height == 80 and result.summary["n"] == 10 and result.summary["participants"] == 8
    assert result.pearson == pytest.approx(pearsonr(averaged["rating"], averaged["predicted"])[0])
    assert 0.6 < result.noise_ceiling < 1
    young = result.items.filter("age").group_by("form").agg(pl.mean("rating", "predicted"))
    expected = pearsonr(young["rating"], young["predicted"])[0]
    assert result.correlations.filter(group="true", model="predicted")["pearson"].item() == pytest.approx(
        expected
    )


def test_productions_agree_as_counts_and_as_rows(verbs, means):
    counts = means.select("lemma", "form", count=pl.col("rating").cast(int))
    rows = counts.select("lemma", response=pl.col("form").repeat_by("count")).explode("response")
    rows = rows.with_columns(subject=pl.int_range(pl.len()).shuffle(0).over("lemma"))
    counted, listed = wuglab.rate(verbs, counts), wuglab.rate(verbs, rows)
    assert counted.forms.filter(form="splung")["observed"].item() == pytest.approx(5 / 9)
    assert listed.pearson == pytest.approx(counted.pearson) and listed.summary["measure"] == "production"


def test_a_file_as_experiment_software_saves_it(verbs, rated, tmp_path):
    lines = ["trial;Stem;Past;response;id;predicted;", "instructions;;;space;007;;"]
    lines += [f"test;{a.title()};{b} ;{str(r).replace('.', ',')};007;x;" for a, b, _, r in MEANS]
    lines += ["test;nace;naced;NA;007;x;"]
    (tmp_path / "data.csv").write_text("\r\n".join(lines), "utf-8-sig")
    result = wuglab.rate(verbs, tmp_path / "data.csv")
    assert result.items.columns[:7] == [
        "trial",
        "Stem",
        "Past",
        "response",
        "id",
        "predicted_given",
        "predicted",
    ]
    assert result.items["id"].unique().item() == "007" and result.items["Stem"][1] == "Spling"
    assert result.items["predicted"][0] is None
    assert result.pearson == pytest.approx(rated.pearson)


def test_a_table_without_a_header(verbs, rated):
    result = wuglab.rate(verbs, [(lemma, form, "V;PST", rating) for lemma, form, _, rating in MEANS])
    assert result.pearson == pytest.approx(rated.pearson)


def test_a_real_verb_is_judged_without_itself(verbs):
    result = wuglab.rate(verbs, {"lemma": ["go", "go"], "form": ["went", "goed"]})
    assert result.items["predicted"][0] < result.items["predicted"][1]


def test_phonemes_are_read_as_the_lexicon_writes_them():
    stems = [f"{a} {b} {c}" for a in "blmn" for b in ("aɪ", "iː", "ə") for c in "td"]
    lexicon = [(stem, f"{stem} ɨ d", "V;PST") for stem in stems]
    wugs = ["d aɪ t", "t iː d", "d iː t"]
    own = wuglab.rate(lexicon, {"lemma": wugs, "form": [f"{wug} ɨ d" for wug in wugs]}, segments=True)
    other = {"lemma": ["daɪt", "t i: d", "d iːt"], "form": [f"{wug} ə d" for wug in wugs]}
    result = wuglab.rate(lexicon, other, segments=True)
    assert result.items["predicted"].equals(own.items["predicted"]) and own.items["rules"].min() > 0.9
    assert any("/ə/" in note.text and note.warning for note in result.notes)


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        ({"lemma": ["wug"], "form": ["wugged"]}, {}, "which cell"),
        ({"lemma": ["wug"], "form": ["wugged"]}, {"tags": "V;PAST"}, "no cell"),
        ({"lemma": ["wug"], "gloss": ["x"]}, {}, "no column called form"),
        ({"lemma": ["wug"], "form": ["wugged"], "rating": ["good"]}, {}, "'good' in the column rating"),
        ({"lemma": ["wug"], "form": ["wugged"]}, {"by": "age"}, "no column 'age'"),
        ({"lemma": ["wug"], "form": ["wugged"]}, {"model": "best"}, "combined, transducer"),
        (
            {"lemma": list("жзи"), "form": ["жа", "за", "иа"]},
            {"tags": "V;PST"},
            "symbols that the lexicon lacks",
        ),
    ],
)
def test_mistakes_are_named(items, options, message):
    with pytest.raises(WuglabError, match=message):
        wuglab.rate("example", items, **options)


def test_the_command_saves_a_report_with_named_dots(cli, means, tmp_path, open_report):
    means.write_csv(tmp_path / "ratings.csv")
    run = cli(
        "rate",
        "example",
        tmp_path / "ratings.csv",
        "--tags=V;PST",
        "--model=rules",
        "--out",
        tmp_path / "out",
    )
    saved = pl.read_csv(tmp_path / "out" / "items.tsv", separator="\t")
    assert run.status == 0 and saved["predicted"].equals(saved["rules"])
    summary = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))
    assert summary["pearson"] == pytest.approx(pearsonr(saved["rules"], saved["rating"])[0])
    page = open_report(tmp_path / "out" / "report.html", PHONE)
    page.locator(".chart svg text", has_text="splung").wait_for()
    assert_usable(page)
    assert len(assert_labels_apart(page.locator(".chart svg .mark-text.role-mark text"))) >= 8
    figures = page.locator("section", has=page.get_by_role("heading", name="Correlations"))
    assert rows_of(figures)[0][:3] == ["every form", "rules", f"{summary['pearson']:.2f}"]
    figures.locator("select").first.select_option(label="group: irregular")
    page.locator("[aria-busy]").wait_for(state="detached")
    models = ["rules", "neighbours", "analogy", "word-likeness", "combined"]
    assert [row[:2] for row in rows_of(figures)] == [["group: irregular", model] for model in models]
    forms = page.locator("section", has=page.get_by_role("heading", name="Forms"))
    forms.get_by_role("button", name="lemma", exact=True).click()
    assert "blafe" in forms.locator("tbody tr").first.inner_text()


def test_validate_takes_graded_ratings(verbs, means):
    result = wuglab.validate(verbs, trials(means, 4, 0).drop("group"), model="analogy")
    assert result.forms.height == 10 and result.auc is None and "irregularity" in result.report()
    assert result.pearson == pytest.approx(
        pearsonr(result.forms["irregularity"], result.forms["observed"])[0]
    )
    assert result.pearson < -0.5


@pytest.mark.parametrize("suffix", ["csv", "frame"])
def test_score_keeps_the_rows_their_order_and_the_other_columns(verbs, means, tmp_path, suffix):
    table = trials(means, 2, 1).with_columns(tags=pl.lit("V;PST"), seen=pl.lit("01"))
    table.write_csv(tmp_path / "trials.csv")
    model = wuglab.train(verbs, model="analogy", jobs=1)
    cells = wuglab.score(model, table if suffix == "frame" else tmp_path / "trials.csv").cells
    assert cells.columns[:5] == ["lemma", "tags", "form", "log_prob", "irregularity"]
    assert cells.drop("seen").rename({"seen_given": "seen"}).select(table.columns).equals(table)
    assert cells["log_prob"].head(10).equals(cells["log_prob"].tail(10))
