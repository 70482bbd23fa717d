"""commands.md and api.md list exactly what there is."""

import inspect
import re

import pytest
from manual_pages import DOCS, PROGRAM, options_of
from toy_treebanks import with_paradigms

import wuglab
from wuglab.data.options import ReadKeywords

READING = {f"--{name.replace('_', '-')}" for name in ReadKeywords.__annotations__}
ONLY_IN_THE_TERMINAL = {"--json", "--productivity"}
CHOICES = {"--figures": "FORMAT", "--derived": "RULE"}
TREEBANK = "UD_Russian-SynTagRus"


def synopsis(name):
    """Each argument and option, with its default where it has one."""
    reads = options_of(name).keys() >= READING
    words = ["wuglab", name]
    for parameter in PROGRAM.commands[name].params:
        spelling = parameter.opts[0]
        if parameter.hidden or (reads and spelling in READING):
            continue
        if parameter.param_type_name == "argument":
            word = parameter.metavar
        elif parameter.is_flag:
            word = spelling
        elif parameter.default is None:
            word = f"{spelling} {parameter.metavar or CHOICES[spelling]}"
        else:
            word = f"{spelling} {parameter.default}"
        words.append(word if parameter.required else f"[{word}]")
    return " ".join(words + ["[READING]"] * reads)


def in_any_order(line):
    arguments, *options = re.split(r" (?=\[?--|\[READING)", line)
    return arguments, sorted(options)


def test_every_command_has_its_true_synopsis():
    blocks = "".join(block for language, block in DOCS["commands"].blocks if language == "text")
    shown = [" ".join(entry.split()) for entry in re.split(r"\n(?=wuglab)", blocks)]
    assert sorted(map(in_any_order, shown)) == sorted(in_any_order(synopsis(n)) for n in PROGRAM.commands)


def test_every_option_is_explained():
    explained = {code.split()[0] for code in DOCS["commands"].inline_code}
    assert {option for name in PROGRAM.commands for option in options_of(name)} <= explained


@pytest.mark.parametrize("name", PROGRAM.commands)
def test_every_option_is_a_keyword_with_the_same_default(name):
    keywords = inspect.signature(getattr(wuglab, name)).parameters
    for spelling, option in options_of(name).items():
        if spelling in ONLY_IN_THE_TERMINAL:
            continue
        default = keywords[spelling.removeprefix("--").replace("-", "_")].default
        if spelling != "--out" and not option.required:
            listed = ",".join(map(str, default)) or None if isinstance(default, tuple) else default
            assert listed == option.default, spelling


def test_the_api_page_has_every_function_and_only_real_attributes(folder):
    model = wuglab.train("deu", model="analogy")
    arguments = {
        "lexicon": "deu",
        "lexicons": ["deu"],
        "lemma": "bauen",
        "model": model,
        "source": model.save("deu.model"),
        "gold": "gold.tsv",
        "items": {"lemma": ["plauen"], "form": ["plaute"], "tags": ["V;PST;3;SG"]},
        "treebank": TREEBANK,
        "treebanks": [TREEBANK],
        "corpora": [TREEBANK],
        "tags": "V;PST;3;SG",
    }
    treebank, paradigms = with_paradigms(folder)
    learning = {"treebank": treebank, "paradigms": paradigms, "model": "analogy", "step": 10, "rounds": 1}
    rows = re.findall(r"^\| `(\w+)\((.*?)\)` \|(.*\|.*\|)", DOCS["api"].text, re.MULTILINE)
    assert sorted(name for name, _, _ in rows) == sorted(set(wuglab.__all__) - {"WuglabError"})
    for name, listed, rest in (row for row in rows if row[0] != "serve"):  # It runs until Ctrl-C.
        function, given = getattr(wuglab, name), listed.split(", ")
        by_place = [word for word in given if "=" not in word]
        assert by_place == list(inspect.signature(function).parameters)[: len(by_place)]
        own = learning if name == "learn" else {word: arguments[word] for word in re.findall(r"\w+", listed)}
        if isinstance(getattr(inspect.signature(function).parameters.get("model"), "default", None), str):
            own["model"] = "analogy"  # Every model gives the same attributes.
        result = function(**own)
        for attribute in re.findall(r"`(\w+)", rest):
            assert hasattr(result, attribute), (name, attribute)
