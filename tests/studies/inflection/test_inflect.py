import io
import itertools
import json
import math

import numpy as np
import polars as pl
import pytest

import wuglab
from wuglab import WuglabError
from wuglab.data.lexicon.lexemes import with_homonym
from wuglab.data.lexicon.lexicon import Lexicon, read_lexicon
from wuglab.models.analogy import AnalogyLearner
from wuglab.studies.inflection import train

STEMS = ["".join(letters) for letters in itertools.product("bdgm", "aiu", "klnpt")]
ENDINGS = {"V;PST;SG": "ed", "V;PST;PL": "eden", "V;PRS;SG": "s", "N;PL": "im"}
LEXICON = pl.DataFrame(
    [(stem, stem + ending, tags) for stem in STEMS for tags, ending in ENDINGS.items()],
    schema=["lemma", "form", "tags"],
    orient="row",
)


def write(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def table(run):
    assert run.status == 0, run.err
    return pl.read_csv(io.StringIO(run.out), separator="\t", infer_schema=False)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "toy.wug"
    wuglab.train(LEXICON, path, model="analogy")
    return path


def test_the_file_is_the_same_whatever_the_order_of_the_rows(cli, model, tmp_path):
    LEXICON.reverse().write_csv(tmp_path / "toy.tsv", separator="\t", include_header=False)
    assert (
        cli("train", tmp_path / "toy.tsv", "--out", tmp_path / "new" / "m", "--model", "analogy").status == 0
    )
    assert (tmp_path / "new" / "m").read_bytes() == model.read_bytes()


def test_train_does_not_overwrite_the_lexicon(cli, tmp_path):
    lexicon = write(tmp_path / "toy.tsv", "go\twent\tV;PST")
    run = cli("train", lexicon, "--out", lexicon, "--model", "analogy")
    assert (run.status, lexicon.read_text()) == (2, "go\twent\tV;PST\n")
    assert "left alone" in run.err


@pytest.mark.parametrize("lemma", ["wug", "cafe\u0301", "null", '"q', "=1", "V"])
def test_one_cell_with_any_characters_and_any_order_of_tags(cli, model, lemma):
    forms = table(cli("inflect", model, lemma, "SG;PST;V"))
    assert forms.columns == ["lemma", "tags", "form", "log_prob"]
    assert forms["form"].to_list() == [lemma.replace("e\u0301", "é") + "ed"]


def test_a_whole_paradigm(model):
    forms = wuglab.inflect(model, "wug").forms
    assert dict(forms.select("tags", "form").rows()) == {tags: f"wug{end}" for tags, end in ENDINGS.items()}
    assert wuglab.inflect(model, "wug", pos="N").forms["form"].to_list() == ["wugim"]


def test_homonyms_add_no_part_of_speech():
    rows = read_lexicon(LEXICON).rows
    rows = pl.concat(
        [with_homonym(rows), with_homonym(rows).filter(pos="V").with_columns(pl.col("homonym") + 1)]
    )
    assert list(wuglab.train(Lexicon("toy", rows), model="analogy").paradigms) == ["N", "V"]


def test_known_tags_in_a_new_combination(model):
    (form,) = wuglab.inflect(model, "wug", "V;PRS;PL").forms["form"]
    assert form.startswith("wug")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wug", "V;FUT"], "never saw the tag 'FUT'"),
        (["wug", "V;past"], "Did you mean 'PST'"),
        (["wug", "--pos", "ADJ"], "It has: N, V"),
        (["wug", "--top", "0"], "--top"),
        (["w" * 301], "more than 300"),
        ([" "], "empty"),
        (["w u g", "--segments"], "trained without --segments"),
        ([], "--input"),
    ],
)
def test_mistakes(cli, model, arguments, message):
    run = cli("inflect", model, *arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_file_of_cells_keeps_its_order_and_its_repeats(cli, model, tmp_path):
    cells = write(tmp_path / "cells.tsv", "zup\tV;PST;SG", "ak\t", "zup\tV;PST;SG", "ek\tV;PRS;SG;FUT")
    run = cli("inflect", model, "--input", cells, "--pos", "V")
    assert table(run)["form"].to_list() == ["zuped", "aks", "akeden", "aked", "zuped", "eks"]
    assert "'FUT'" in run.err


@pytest.mark.parametrize(
    "lines", [["wug", "null"], ["wug\tx\tN;PL", "null\t\tN;PL"], ["tags,lemma", "N;PL,wug", "N;PL,null"]]
)
def test_layouts_of_a_file_of_cells(model, tmp_path, lines):
    forms = wuglab.inflect(model, input=write(tmp_path / "cells.txt", *lines), pos="N").forms
    assert forms["form"].to_list() == ["wugim", "nullim"]


def test_an_empty_file_of_cells(cli, model, tmp_path):
    for lines in ([], ["lemma\ttags"]):
        assert cli("inflect", model, "--input", write(tmp_path / "cells.tsv", *lines)).status == 2


def test_score_agrees_with_inflect_and_with_equation_4(cli, model, tmp_path):
    forms = write(tmp_path / "t.tsv", "wug\twugim\tN;PL", "zo\tzent\tV;PST;SG")
    printed = table(cli("score", model, forms, "--out", tmp_path / "out"))
    scores = pl.read_csv(tmp_path / "out" / "cells.tsv", separator="\t")
    assert printed["log_prob"].to_list() == [f"{exact:.4g}" for exact in scores["log_prob"]]
    assert scores.columns == ["lemma", "tags", "form", "log_prob", "irregularity", "seen"]
    (regular, low), (irregular, high) = scores.select("log_prob", "irregularity").cast(pl.Float64).rows()
    assert regular == pytest.approx(wuglab.inflect(model, "wug", "N;PL").forms["log_prob"].item())
    assert [low, high] == pytest.approx([math.log(math.exp(-each) - 1) for each in (regular, irregular)])
    assert low < 0 < high


def test_evaluate_counts_rows_with_an_unseen_tag(cli, model, tmp_path):
    rows = ["wug\twugim\tN;PL", "zo\tzoed\tV;PST;SG", "zo\tzos\tV;PRS;SG", "zo\tzoxyz\tV;PRS;SG;FUT"]
    run = cli("evaluate", model, write(tmp_path / "t.tsv", *rows), "--json", "--out", tmp_path / "out")
    figures = json.loads(run.out)
    assert (figures["rows"], figures["accuracy"], figures["edit_distance"]) == (4, 0.75, 0.75)
    assert "'FUT'" in run.err
    assert "1 of 4" in run.err
    assert (tmp_path / "out" / "errors.tsv").read_text().splitlines()[1:] == [
        "zo\tV;PRS;SG;FUT\tzoxyz\tzos\tFALSE"
    ]
    assert table(cli("evaluate", model, tmp_path / "t.tsv"))["accuracy"].item() == "0.75"


def test_phonemes_stay_whole_through_the_file(tmp_path):
    spaced = pl.col("lemma").str.split("").list.join(" ")
    sounds = LEXICON.filter(tags="N;PL").with_columns(lemma=spaced, form=spaced + " t͡ʃ aː")
    wuglab.train(sounds, tmp_path / "m", model="analogy", segments=True)
    loaded = wuglab.load_model(tmp_path / "m")
    assert wuglab.inflect(loaded, "d͡ʒ a", "N;PL").forms["form"].item() == "d͡ʒ a t͡ʃ aː"
    assert wuglab.inflect(loaded, input=sounds.head(3)).forms["form"].equals(sounds["form"].head(3))
    with pytest.raises(WuglabError, match="spaces between"):
        wuglab.inflect(loaded, "dak")
    wrong = wuglab.evaluate(loaded, pl.DataFrame({"lemma": "k a", "form": "k a d͡ʒ aː", "tags": "N;PL"}))
    assert (wrong.edit_distance, wrong.errors["prediction"].item()) == (1, "k a t͡ʃ aː")


def test_an_ensemble_is_the_mean_of_members_from_different_seeds(tmp_path, monkeypatch):
    class Sampling:
        """Learns from a seeded half of the rows."""

        restore = AnalogyLearner().restore

        def fit(self, train, tune, seed):
            assert tune.height == 4
            return AnalogyLearner().fit(train.sample(fraction=0.5, seed=seed))

    for module in ("train", "trained"):
        monkeypatch.setattr(f"wuglab.studies.inflection.{module}.learner", lambda name, device: Sampling())
    wuglab.train(LEXICON, tmp_path / "m", dev=LEXICON.head(4), ensemble=2, jobs=1)
    loaded = wuglab.load_model(tmp_path / "m")
    cells = wuglab.score(loaded, LEXICON).cells
    first, second = (np.exp(member.log_prob(cells)) for member in loaded.fitted.members)
    assert not np.allclose(first, second, rtol=1e-9)
    assert np.exp(cells["log_prob"].to_numpy()) == pytest.approx((first + second) / 2, rel=1e-9)


def test_a_state_that_its_model_cannot_use(model, tmp_path):
    file = train.ModelFile.read(model)
    file.members[0].arrays.clear()
    file.write(tmp_path / "m")
    with pytest.raises(WuglabError, match="Train the model again"):
        wuglab.load_model(tmp_path / "m")


@pytest.mark.parametrize("command", ["score", "evaluate", "inflect --input"])
def test_a_file_with_no_known_tag_is_refused(cli, tmp_path, command):
    wuglab.train(
        pl.DataFrame({"lemma": "go", "form": "went", "tags": "V;PST"}), tmp_path / "m", model="analogy"
    )
    (tmp_path / "other.tsv").write_text("walk\twalked\tv;pst\n")
    name, *option = command.split()
    run = cli(name, tmp_path / "m", *option, tmp_path / "other.tsv")
    assert (run.status, run.out) == (2, "")
    assert "never saw the tags 'pst', 'v'" in run.err
    assert "'PST', 'V'" in run.err


@pytest.mark.parametrize("function", [wuglab.score, wuglab.evaluate])
def test_the_folder_may_be_the_third_argument(function, tmp_path):
    verbs = [("walk", "walked", "V;PST"), ("talk", "talked", "V;PST")]
    function(wuglab.train(verbs, model="analogy"), verbs, tmp_path / "out")
    assert (tmp_path / "out" / "summary.json").exists()


def test_the_dev_lexicon_has_an_encoding_of_its_own(tmp_path):
    for name in ("train", "dev"):
        (tmp_path / name).write_bytes("sauté\tsautéed\tV;PST\n".encode("cp1252"))
    with pytest.raises(wuglab.WuglabError, match=r"dev is not UTF-8.*`dev_encoding`"):
        wuglab.train(tmp_path / "train", dev=tmp_path / "dev", encoding="cp1252")
