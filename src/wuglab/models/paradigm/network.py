"""A small network that weighs the evidence. It sees counts and likenesses, never letters or tags.

So one set of weights serves every language, and nothing is trained on the user's machine.
`benchmarks/paradigm_weights.py` fits them, by running this same code on PyTorch tensors.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from safetensors.numpy import load

Array = TypeVar("Array")
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Inputs(Generic[Array]):
    """Four (item, feature) matrices, and what each item belongs to."""

    examples: Array
    votes: Array
    guesses: Array
    questions: Array
    change_of_example: Array
    route_of_change: Array
    question_of_route: Array
    change_of_vote: Array
    guess_of_vote: Array
    question_of_guess: Array


class Outputs(NamedTuple):
    guesses: Any  # The log odds of each guess,
    none: Any  # and for each question, of a form that is none of them.
    examples: Any  # How much each example counts,
    votes: Any  # and each vote.


def _sum_by(values: np.ndarray, owner: np.ndarray, size: int) -> np.ndarray:
    return np.array([np.bincount(owner, column, size) for column in values.T], np.float32).T


@cache
def weights() -> dict[str, np.ndarray]:
    return load((files("wuglab.models.paradigm") / WEIGHTS).read_bytes())


def weigh(
    given: Inputs[Any], weights: Mapping[str, Any], xp: ModuleType = np, sum_by: Callable[..., Any] = _sum_by
) -> Outputs:
    """Examples add up to changes, their votes to guesses; each sum is also set against that of its rivals."""

    def layers(name: str, *parts: Any) -> Any:
        joined = xp.hstack(parts) if len(parts) > 1 else parts[0]
        hidden = (joined @ weights[f"{name}.in"] + weights[f"{name}.bias"]).clip(min=0)
        return (hidden @ weights[f"{name}.out"]).clip(-15, 15)

    def log(mass: Any) -> Any:
        return xp.log(mass + 1e-4) / 3

    examples = xp.exp(layers("example", given.examples))
    changes = sum_by(examples, given.change_of_example, len(given.route_of_change))
    routes = sum_by(changes, given.route_of_change, len(given.question_of_route))
    change, route = changes[given.change_of_vote], routes[given.route_of_change[given.change_of_vote]]
    share = change / (route + 1)
    votes = xp.exp(layers("vote", given.votes, log(change), log(route), share)) * (
        share.mean(1)[:, None] + 1e-3
    )
    guesses = sum_by(votes, given.guess_of_vote, len(given.guesses))
    questions = sum_by(guesses, given.question_of_guess, len(given.questions))
    total = questions[given.question_of_guess]
    context = given.questions[given.question_of_guess]
    odds = layers("guess", given.guesses, context, log(guesses), log(total), guesses / (total + 1e-4))[:, 0]
    none = layers("none", given.questions, log(questions))[:, 0]
    return Outputs(odds + 3 * log(guesses).mean(1), none, examples.sum(1), votes.sum(1))
