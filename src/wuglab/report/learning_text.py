"""The learning experiment in sentences, for the page and the terminal."""

from typing import Any

import polars as pl

from wuglab.analysis.learning import Learning
from wuglab.data.paradigms import Paradigms
from wuglab.data.treebank_tokens import describe_left_out
from wuglab.report.wording import SIGNIFICANT, counted, listed, p_value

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
    sides = [(row["accuracy"], NAMES[row["arm"]]), (row["against_accuracy"], NAMES[row["against"]])]
    (low, worse), (high, better) = sorted(sides)
    figures = f"{high:.1%} against {low:.1%} of unseen lexemes' forms over {counted(row['rounds'], 'round')}"
    if row["p"] is None:
        text = f"was trained on {better} and on {worse}: {figures}, with too little to test."
    elif row["p"] < SIGNIFICANT:
        text = f"learns more from {better} than from {worse}: {figures} ({p_value(row['p'])})."
    else:
        text = f"shows no clear difference between {better} and {worse}: {figures} ({p_value(row['p'])})."
    if row["leader"] is None:
        return f"{text} Neither has a lasting lead."
    return f"{text} {NAMES[row['leader']].capitalize()} stay ahead from round {row['leads_from']}."


def describe_paradigms(paradigms: Paradigms) -> str:
    kept, dropped = int(paradigms.agreement["lexemes"].sum()), len(paradigms.dropped)
    shares = [
        f"{row['pos']} {row['agreement']:.1%}"
        + (f" ({row['agreement_all']:.1%} with none left out)" if row["tokens_all"] > row["tokens"] else "")
        for row in paradigms.agreement.drop_nulls("agreement").iter_rows(named=True)
    ]
    return (
        f"{paradigms.name} has paradigms for {counted(kept, 'lexeme')}; {dropped:,} "
        f"({dropped / (kept + dropped):.0%}) have none and are dropped. Tokens left out: "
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
