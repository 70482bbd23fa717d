"""Alignment, contexts and classes against plain Python and regular expressions."""

import re
from collections import Counter, defaultdict
from math import log2

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Postfix

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.models.patterns.cases import analyse
from wuglab.models.patterns.entropy import Tally
from wuglab.models.patterns.inventory import Inventory
from wuglab.models.patterns.keys import distinct
from wuglab.models.patterns.notation import written
from wuglab.models.patterns.paradigms import Paradigms

WORD = st.text("abti", min_size=1, max_size=6)


def analysed(pairs):
    rows = [(cell, lexeme, form) for lexeme, forms in enumerate(pairs) for cell, form in enumerate(forms)]
    rows = pl.DataFrame(rows, ["cell", "lexeme", "form"], orient="row")
    paradigms = Paradigms(rows, Inventory(rows["form"], Spelling()), (2, len(pairs)))
    return analyse(paradigms, np.array([[0, 1]]))


def patterns_of(text):
    """The pattern of each pair in `one~other one~other`, and its full context."""
    analysis = analysed([pair.split("~") for pair in text.split()])
    texts, own = written(analysis.patterns), analysis.directions[0].outcome
    return texts.directions[0].gather(own).to_list(), texts.context.gather(own).to_list()


def expression(patterns, number, side):
    """A pattern as it reads one of its forms, with a group for each kept stretch, and the changes."""
    examples, names = patterns.examples, np.array(patterns.words.inventory.names)
    parts, changes = [], []
    for step in np.flatnonzero(examples.owner == number):
        changed = patterns.words.symbols[examples.changed[side, step] : examples.kept[side, step]]
        slots = range(patterns.width[:step].sum(), patterns.width[: step + 1].sum())
        kept = "".join(
            f"[{''.join(names[patterns.allowed[at]])}]{'*' * int(patterns.repeats[at])}" for at in slots
        )
        changes.append("".join(names[changed]))
        parts.append(f"{changes[-1]}({kept})")
    return "".join(parts), changes


@pytest.mark.parametrize(
    ("pairs", "changes"),
    [
        ("chantons~chanter", "ons ⇌ er"),
        ("sing~sang", "i ⇌ a"),
        ("sagen~gesagt holen~geholt", "∅…en ⇌ ge…t"),
        ("geben~gegeben lesen~gelesen sehen~gesehen", "∅ ⇌ ge"),
        ("sulat~sumulat bili~bumili", "∅ ⇌ um"),
        ("kataba~yaktubu darasa~yadrusu", "∅…a…a…a ⇌ ya…∅…u…u"),
        ("cut~cut", "∅ ⇌ ∅"),
        ("go~went", "go ⇌ went"),
    ],
)
def test_what_changes(pairs, changes):
    assert {pattern.split(" / ")[0] for pattern in patterns_of(pairs)[0]} == {changes}


def test_a_pattern_shows_its_narrow_conditions_and_the_context_all_of_them():
    patterns, contexts = patterns_of("finissons~finir agissons~agir salissons~salir")
    assert patterns[0] == "ssons ⇌ r / …[ai][gln]i_"
    assert contexts[0] == "C*[ai][gln]i_"


@given(st.lists(st.tuples(WORD, WORD), min_size=2, max_size=12))
def test_classes_and_entropy_are_those_of_regular_expressions(pairs):
    analysis = analysed(pairs)
    numbers = range(len(analysis.patterns))
    for side, cases in enumerate(analysis.directions):
        reading = [expression(analysis.patterns, number, side)[0] for number in numbers]
        classes = defaultdict(list)
        for forms, own in zip(pairs, cases.outcome, strict=True):
            applying = frozenset(number for number in numbers if re.fullmatch(reading[number], forms[side]))
            assert own in applying
            classes[applying].append(own)
        chances = [kind.count(own) / len(kind) for kind in classes.values() for own in kind]
        entropy, success, _ = Tally(cases, np.ones(len(pairs))).measures()[:, 0]
        assert (entropy, success) == pytest.approx((-np.mean(list(map(log2, chances))), np.mean(chances)))


@given(st.lists(st.tuples(WORD, WORD), min_size=2, max_size=12))
def test_a_pattern_turns_each_of_its_forms_into_the_other(pairs):
    analysis = analysed(pairs)
    for (one, other), own in zip(pairs, analysis.directions[0].outcome, strict=True):
        old, new = (expression(analysis.patterns, own, side)[1] for side in (0, 1))
        before = "".join(f"{change}(.*)" for change in old)
        after = "".join(f"{change}\\{group}" for group, change in enumerate(new, 1))
        assert re.fullmatch(f"{before}~{after}", f"{one}~{other}")


@pytest.mark.parametrize("cells", [("V;NFIN", "V;PST"), ("V;V.PTCP;PRS", "V;NFIN")])
def test_held_out_accuracy_is_close_to_that_of_learning_everything_anew(cells):
    forms = read_lexicon("example").rows.pivot(
        "tags", index="lemma", values="form", aggregate_function="first"
    )
    pairs = forms.select(cells).drop_nulls().sample(120, seed=0).rows()
    right = []
    for held, (known, answer) in enumerate(pairs):
        others = pairs[:held] + pairs[held + 1 :]
        analysis = analysed(others)
        outcomes, numbers = analysis.directions[0].outcome, range(len(analysis.patterns))
        reading = [expression(analysis.patterns, number, 0)[0] for number in numbers]
        kinds = [[bool(re.fullmatch(one, form)) for one in reading] for form, _ in [*others, pairs[held]]]
        votes = Counter(own for own, kind in zip(outcomes, kinds, strict=False) if kind == kinds[-1])
        nearest = max(range(len(others)), key=lambda at: Postfix.similarity(others[at][0], known))
        guess = votes.most_common(1)[0][0] if votes else outcomes[nearest]
        old, new = (expression(analysis.patterns, guess, side)[1] for side in (0, 1))
        before = "".join(f"{change}(.*)" for change in old)
        after = "".join(f"{change}\\{group}" for group, change in enumerate(new, 1))
        right.append(bool(re.fullmatch(f"{before}~{after}", f"{known}~{answer}")))
    quick = Tally(analysed(pairs).directions[0], np.ones(len(pairs))).measures()[2, 0]
    assert quick == pytest.approx(np.mean(right), abs=0.04)


def test_a_whole_sentence_is_a_form_too():
    sentence = "a very long form of many words, which has more letters than a pattern has states"
    analysis = analysed([(sentence, sentence + "!"), ("cat", "cats"), ("bat", "bats")])
    assert Tally(analysis.directions[0], np.ones(3)).measures()[:2, 0].tolist() == [0, 1]


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(0, 2**62)), min_size=1))
def test_distinct_rows_are_numbered_as_they_appear(rows):
    number, first = distinct(*np.array(rows).T.copy())
    seen = list(dict.fromkeys(rows))
    assert number.tolist() == list(map(seen.index, rows))
    assert first.tolist() == list(map(rows.index, seen))
