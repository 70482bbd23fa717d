"""The options of a function that ends in `**options: Unpack[GROUP]`."""

import inspect
from collections.abc import Callable
from typing import Any, get_args

from wuglab.options.declare import Option, declared


def options_of(function: Callable[..., Any]) -> dict[str, Option]:
    """Each option by its keyword, for a command line or a form to be made from."""
    return declared(_group(function))


def spelled_out(function: Callable[..., Any]) -> inspect.Signature:
    """Its signature with a keyword for each option, which is what `help` and notebooks show."""
    signature, hints = inspect.signature(function), _group(function).__annotations__
    *named, _ = signature.parameters.values()
    keywords = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=option.default, annotation=get_args(hints[name])[0]
        )
        for name, option in options_of(function).items()
    ]
    return signature.replace(parameters=named + keywords)


def _group(function: Callable[..., Any]) -> type:
    *_, options = inspect.signature(inspect.unwrap(function)).parameters.values()
    group: type = get_args(options.annotation)[0]
    return group
