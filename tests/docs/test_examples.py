"""Each page's examples run in order, in one folder.

Output is shown after a `$` line of a console block, or after `# prints:` in Python and R. Those lines
must be printed, in that order; others may be left out, and `…` stands for any text. An example that needs
the data folder, a whole download, a cluster or a browser is only parsed.

An example that names no model runs the transducer. `train`, and any example that shows its output, runs it
in full. In the others, which train dozens of networks, each network takes only a few steps.
"""

import ast
import inspect
import io
import logging
import re
import shlex
import shutil
import subprocess
import tomllib
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
from manual_pages import DOCS, PAGES, PROGRAM, ROOT, options_of
from toy_transducer import Brief

import wuglab
from wuglab.cli.app import main

NOT_CODE = {"", "text", "csv"}
ELSEWHERE = re.compile(r"\$[A-Z]|--paper|--paradigms opencorpora|dask_jobqueue|wuglab serve")


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    for name, value in {"TERM": "dumb", "COLUMNS": "200", "LINES": "50"}.items():
        monkeypatch.setenv(name, value)
    yield
    logging.getLogger("wuglab").handlers = []


def printed_by(function, *arguments):
    screen = Terminal(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(screen), redirect_stderr(screen):
        try:
            function(*arguments)
            status = 0
        except SystemExit as stop:
            status = stop.code
    text = screen.buffer.getvalue().decode()
    assert status == 0, (arguments, text)
    return text


def training(in_full):
    return nullcontext() if in_full else patch("wuglab.models.transducer.TransducerLearner", Brief)


def assert_shows(printed, shown):
    lines = (" ".join(line.split()) for line in printed.splitlines())
    for line in filter(str.strip, shown):
        pattern = ".*".join(re.escape(part.strip()) for part in " ".join(line.split()).split("…"))
        assert any(re.fullmatch(pattern, own) for own in lines), f"{line!r} is not in:\n{printed}"


def parse(words):
    """Hold a command against the program, the Makefile, the extras or the scripts, without running it."""
    match words:
        case ["wuglab", name, *arguments]:
            PROGRAM.commands[name].make_context(name, arguments)
        case ["sbatch", *_, "--wrap", command]:
            parse(shlex.split(command))
        case ["make", target]:
            assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")
        case ["python", script, *_]:
            assert (ROOT / script).is_file(), script
        case ["pip", "install", *packages]:
            project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
            for extras in re.findall(r"(?:wuglab|\.)\[(.*?)\]", " ".join(packages)):
                assert set(extras.split(",")) <= project["optional-dependencies"].keys()
        case _:
            assert words[0] in ("dask", "conda"), f"No test knows how to check {words}."


def run_shell(language, block):
    block = block.replace("\\\n", " ")
    steps = re.split(r"^\$ ", block, flags=re.MULTILINE) if language == "console" else block.splitlines()
    for command, *shown in (step.splitlines() for step in steps if step.strip()):
        words = shlex.split(command, comments=True)
        assert ";" not in re.sub(r"'.*?'|\".*?\"|#.*", "", command), f"Quote the tags in: {command}"
        parse(words)
        if words[0] == "wuglab" and not ELSEWHERE.search(command):
            expanded = [sorted(map(str, Path().glob(word))) if "*" in word else [word] for word in words[1:]]
            with training(in_full=any(shown) or words[1] == "train"):
                assert_shows(printed_by(main, [word for some in expanded for word in some]), shown)


def run_python(block, names):
    for call in ast.walk(ast.parse(block)):
        if isinstance(call, ast.Call) and (named := re.fullmatch(r"wuglab\.(\w+)", ast.unparse(call.func))):
            function = inspect.signature(getattr(wuglab, named[1]))
            function.bind(*call.args, **{word.arg: word.value for word in call.keywords})
    if not ELSEWHERE.search(block):
        with training(in_full=bool(marked_output(block))):
            assert_shows(printed_by(exec, block, names), marked_output(block))


def run_r(block):
    if not shutil.which("Rscript"):
        pytest.skip("the other examples passed, but Rscript is not on PATH")
    done = subprocess.run(["Rscript", "--vanilla", "-"], input=block, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert_shows(done.stdout, marked_output(block))


def marked_output(block):
    return re.findall(r"# prints: (.*)", block)


@pytest.mark.parametrize("page", [p for p in PAGES if dict(p.blocks).keys() - NOT_CODE], ids=str)
def test_examples_run_and_print_what_is_shown(page, folder):
    names = {"wuglab": wuglab}
    for language, block in page.blocks:
        if language == "python":
            run_python(block, names)
        elif language in ("sh", "console"):
            run_shell(language, block)
        else:
            assert language in {"r", *NOT_CODE}
    for block in (block for language, block in page.blocks if language == "r"):
        run_r(block)


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_commands_options_and_scripts_named_in_prose_exist(page):
    every = {option for name in PROGRAM.commands for option in options_of(name)}
    for code in page.inline_code:
        if found := re.match(r"wuglab ([a-z]+)", code):
            assert set(re.findall(r"--[\w-]+", code)) <= {*options_of(found[1]), "--help"}, code
        elif found := re.match(r"wuglab\.(\w+)", code):
            assert hasattr(wuglab, found[1]), code
        elif found := re.match(r"--[\w-]+", code):
            assert found[0] in every | {"--help", "--version", "--nthreads"}, code
        elif re.match(r"python \w+/|make |pip install ", code):
            parse(shlex.split(code))


def test_the_default_model_inflects_a_wug_word(folder):
    run_shell("console", "$ wuglab train deu --out m\n$ wuglab inflect m wugen 'V;PST;3;SG'\nwugen … wugte …")
    assert wuglab.load_model("m").name == "transducer"


def test_the_tutorial_quotes_its_own_file():
    shown = dict(DOCS["tutorial"].blocks)["csv"].splitlines()
    assert set(shown) <= set((ROOT / "docs" / "german-verbs.csv").read_text("utf-8").splitlines())


def test_the_explained_forms_of_the_analogy_page():
    printed = "".join(printed_by(main, ["explain", "example", lemma]) for lemma in ("swing", "go"))
    rows = re.findall(r"^\| ((?:sw\w+|went) .*) \|$", DOCS["analogy"].text, re.MULTILINE)
    assert len(rows) == 4
    assert_shows(printed, ["…" + re.sub(r"[|`]|\.0 ", " ", row) for row in rows])


@pytest.mark.parametrize(
    "block",
    [
        "$ wuglab check german-verbs.csv --no-such-option",
        "$ wuglab check no-such-file.csv",
        "$ wuglab study $DATA/deu.tsv --folds many",
        "$ wuglab check german-verbs.csv\nlexemes 163 …",
        "$ wuglab check german-verbs.csv\nforms 481 …\nlexemes 162 …",
    ],
)
def test_a_wrong_example_is_caught(block, folder):
    with pytest.raises(Exception, match=r"no-such|integer|is not in"):
        run_shell("console", block)
