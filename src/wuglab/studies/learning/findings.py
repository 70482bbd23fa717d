"""The learning experiment in sentences, for the page and the terminal."""

from typing import Any

import polars as pl

from wuglab.data.treebank.tokens import describe_left_out
from wuglab.report.wording import SIGNIFICANT, counted, listed, p_value
from wuglab.studies.learning.experiment import Learning
from wuglab.studies.learning.paradigms.paradigms import Paradigms

NAMES = {"single": "single forms", "full": "full paradigms", "random": "random cells", "cut": "cut paradigms"}
_COMPARABLE = 0.95


def finding(data: Learning) -> str:
    """The first two arms compared, or the last accuracy of a lone arm."""
    start = f"In {data.treebank}, the {data.model} model"
    if data.comparisons.is_empty():
        last = data.curves.sort("round").row(-1, named=True)
        return (
            f"{start} learns {last['accuracy']:.1%} of unseen lexemes' forms from {NAMES[last['arm']]} "
            f"by round {last['round']}."
        )
    return f"{start} {comparison(data.comparisons.row(0, named=True))}"


def comparison(row: dict[str, Any]) -> str:
    """What follows "the model" in a sentence on one row of the comparisons."""
    sides = [
        (row["against_accuracy"], row["lost"], row["against"]),
        (row["accuracy"], row["won"], row["arm"]),
    ]
    (low, lost, worse), (high, won, better) = sorted(sides)
    first, second = NAMES[better], NAMES[worse]
    figures = f"{high:.1%} against {low:.1%} of unseen lexemes' forms"
    rounds = counted(row["rounds"], "round")
    if row["p"] is None:
        why = (
            "One round allows" if row["rounds"] == 1 else f"The gap is the same in all {rounds}, which allows"
        )
        return f"was trained on {first} and on {second}: {figures}. {why} no test."
    figures = f"{figures} over {rounds} (paired t-test on the rounds, {p_value(row['p'])})"
    if row["leader"] == worse:
        return (
            f"is never worse with {second} than with {first} from round {row['leads_from']} on. Earlier "
            f"rounds put {first} ahead on average: {figures}."
        )
    if row["p"] < SIGNIFICANT:
        text = f"learns more from {first} than from {second}: {figures}."
    else:
        text = f"shows no clear difference between {first} and {second}: {figures}."
    lead = f", and are never behind from round {row['leads_from']} on" if row["leader"] else ""
    return f"{text} {first.capitalize()} win {counted(won, 'round')} and lose {lost}{lead}."


def describe_paradigms(paradigms: Paradigms) -> str:
    covered = paradigms.agreement.drop_nulls("agreement")
    kept, dropped = int(covered["lexemes"].sum()), int(covered["dropped"].sum())
    lacking = paradigms.agreement.filter(pl.col("dropped") > 0, lexemes=0)["pos"].to_list()
    shares = [
        f"{row['pos']} {row['agreement']:.1%}"
        + (f" ({row['agreement_all']:.1%} with none left out)" if row["tokens_all"] > row["tokens"] else "")
        for row in covered.iter_rows(named=True)
    ]
    return (
        f"{paradigms.name} has paradigms for {counted(kept, 'lexeme')}; {dropped:,} "
        f"({dropped / (kept + dropped):.0%}) have none and are dropped"
        f"{f', as is every {listed(lacking)}' if lacking else ''}. Tokens left out: "
        f"{describe_left_out(paradigms.left_out)}. Tokens that have their cell's form: {listed(shares)}."
    )


def doubts(paradigms: Paradigms) -> str:
    """Why the arms cannot be compared, if they cannot."""
    poor = paradigms.agreement.filter(pl.col("agreement") < _COMPARABLE)["pos"].to_list()
    if not poor:
        return ""
    return (
        f"The arms are not comparable for {listed(poor)}: the treebank and the paradigms agree on under "
        f"{_COMPARABLE:.0%} of the tokens, so the paradigms teach forms that the test counts as wrong."
    )
