import inspect
import subprocess
import sys
from typing import Annotated, Literal, Unpack

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

import wuglab
from wuglab.cli import options as command_line
from wuglab.notes import Notes
from wuglab.options.declare import Option
from wuglab.options.running import Seed
from wuglab.options.signatures import options_of
from wuglab.results.command import command
from wuglab.results.result import Result


class WugOptions(Seed, total=False):
    top: Annotated[int, Option(3, "K", "How many wugs.", least=1, most=9)]
    tag_case: Annotated[Literal["keep", "ignore"] | None, Option(None, "", "Case.")]
    loud: Annotated[bool, Option(False, "", "Shout.")]


@command
def wug(word: str, **options: Unpack[WugOptions]) -> Result:
    Notes("wuglab.wug").info("%s: try `--top 2`, `--tag-case keep` or --loud.", word)
    if word == "bad":
        raise wuglab.WuglabError("Use `--top 2`, and start workers with --nthreads 1.")
    return Result("wug", {}, options, "")


def test_one_declaration_gives_the_keywords_the_command_line_and_a_form():
    assert wug("a", top=np.int64(5)).summary.items() >= {"top": 5, "seed": 0, "loud": False}.items()
    assert inspect.signature(wug).parameters["top"].default == 3
    assert options_of(wug)["tag_case"].choices == ("keep", "ignore")

    app = typer.Typer()

    @command_line.command(app)
    def run(**options: Unpack[WugOptions]):
        print(sorted(options.items()))

    printed = CliRunner().invoke(app, ["--tag-case", "keep", "--loud"]).output
    assert printed == "[('loud', True), ('seed', 0), ('tag_case', 'keep'), ('top', 3)]\n"
    assert "How many wugs." in CliRunner().invoke(app, ["--help"]).output


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"top": 0}, "`top` must be from 1 to 9, not 0."),
        ({"top": "3"}, "`top` must be a whole number, not '3'."),
        ({"top": 2.5}, "`top` must be a whole number, not 2.5."),
        ({"seed": -1}, "`seed` must be at least 0, not -1."),
        ({"loud": "no"}, "`loud` must be True or False, not 'no'."),
        ({"tag_case": "kep"}, "`tag_case` must be 'keep' or 'ignore', not 'kep'."),
        ({"tagcase": "keep"}, "wug() has no option 'tagcase'. Did you mean 'tag_case'?"),
    ],
)
def test_a_wrong_keyword_is_named(given, message):
    with pytest.raises(wuglab.WuglabError) as caught:
        wug("a", **given)
    assert str(caught.value) == message


@pytest.mark.parametrize("name", sorted(set(wuglab.__all__) - {"WuglabError", "load_model"}))
def test_every_function_refuses_an_unknown_keyword(name):
    with pytest.raises(wuglab.WuglabError, match="no option 'sed'"):
        getattr(wuglab, name)(sed=1)


def test_errors_and_notes_are_data_and_worded_for_python():
    (note,) = wug("a--top b/--top.csv").notes
    assert note.text == "a--top b/--top.csv: try top=2, tag_case='keep' or loud=True."
    assert [(own.name, own.value) for own in note.options] == [
        ("top", "2"),
        ("tag_case", "keep"),
        ("loud", None),
    ]
    with pytest.raises(wuglab.WuglabError, match=r"^Use top=2, and start workers with --nthreads 1\.$"):
        wug("bad")


def test_one_mistake_has_its_cure_in_the_words_of_each_caller(cli, tmp_path):
    (path := tmp_path / "a.csv").write_text("lemma,past\ngo,went\nsee,saw\nsit,sat\n")
    assert "Use --folds 3, or --model analogy" in cli("irregularity", path, "--out", tmp_path / "out").err
    with pytest.raises(wuglab.WuglabError, match="Use folds=3, or model='analogy'"):
        wuglab.irregularity(path)


def test_help_imports_no_heavy_library():
    script = "import sys, wuglab.cli.app; print(*{'numpy', 'polars', 'torch', 'altair'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_python_values_are_taken_or_named():
    verbs = {"go": {"past": "went", "present": "goes"}, "see": {"past": "saw", "present": "sees"}}
    assert wuglab.check(verbs, columns=["lemma", "cell", "-"]).summary["forms"] == 2
    with pytest.raises(wuglab.WuglabError, match=r"`sheet` must be text, not 2\."):
        wuglab.check(verbs, sheet=2)
    with pytest.raises(wuglab.WuglabError, match=r"`lemma` must be one string, not \['go'\]"):
        wuglab.explain(verbs, ["go"])


def test_a_results_description_names_no_flag():
    verbs = {stem: {"past": stem + "te"} for stem in ("mal", "sag", "hol")}
    assert "language='deu'" in wuglab.irregularity(verbs, model="analogy").describe()
