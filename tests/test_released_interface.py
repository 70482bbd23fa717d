"""The calls that the manual of 0.2.0 shows. Programs make them, so they must stay possible."""

import inspect

import pytest
from manual_pages import options_of

import wuglab

READING = "encoding columns sheet segments lemma_cell decimal rivals tag_case"
SAVING = "out xlsx figures"
RUNNING = "model seed jobs device scheduler"
METHOD = f"frequency frequency_encoding language folds repeats derived {RUNNING} {SAVING} {READING}"
# The arguments in their order, and then the options.
RELEASED = {
    "check": ("lexicon", READING),
    "classes": ("lexicon", f"derived {SAVING} {READING}"),
    "count": ("corpora out", f"out lexicon language min_count jobs {READING}"),
    "coverage": ("treebanks", f"pos features encoding {SAVING}"),
    "deck": ("treebank", f"pos lexemes cover min_count features encoding {SAVING}"),
    "evaluate": ("model lexicon out", f"out xlsx device {READING}"),
    "explain": ("lexicon lemma", f"pos top derived {READING}"),
    "inflect": ("model lemma tags", f"input pos top device {READING}"),
    "irregularity": ("lexicon", METHOD),
    "learn": (
        "treebank paradigms",
        f"paradigms rounds step arms seeds every treebank_encoding {RUNNING} {SAVING} {READING}",
    ),
    "profile": ("treebank", f"pos lemma min_count where by features encoding {SAVING}"),
    "score": ("model lexicon out", f"out xlsx device {READING}"),
    "study": ("lexicons", f"paper min_accuracy {METHOD}"),
    "train": ("lexicon out", f"out dev model ensemble seed jobs device {READING}"),
    "validate": ("lexicon gold", f"tags model out seed device xlsx {READING}"),
}


@pytest.mark.parametrize("name", RELEASED)
def test_arguments_keep_their_places_and_options_their_names(name):
    arguments, options = map(str.split, RELEASED[name])
    signature = inspect.signature(getattr(wuglab, name))
    assert list(signature.bind(*arguments).arguments) == arguments
    assert set(options) <= signature.parameters.keys()
    assert {f"--{option.replace('_', '-')}" for option in options} <= options_of(name).keys()


def test_a_place_to_save_may_be_given_by_position(tmp_path):
    verbs = {stem: {"past": stem + "te"} for stem in ("mal", "sag", "hol")}
    wuglab.train(verbs, tmp_path / "model", model="analogy")
    wuglab.score(tmp_path / "model", verbs, tmp_path / "scores")
    wuglab.evaluate(tmp_path / "model", verbs, tmp_path / "errors")
    assert "sagte" in (tmp_path / "scores" / "cells.tsv").read_text()
    assert (tmp_path / "errors" / "errors.tsv").exists()
