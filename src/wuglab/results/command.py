"""What every public function does besides its own work."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from wuglab.data.io.atomic import needing_room
from wuglab.errors import WuglabError
from wuglab.messages import in_python
from wuglab.notes import listening
from wuglab.options.declare import settle
from wuglab.options.signatures import options_of, spelled_out
from wuglab.results.origin import Origin
from wuglab.results.output import Output

_P = ParamSpec("_P")
_R = TypeVar("_R", bound=Output)


def command(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Make a public function of one that ends in `**options: Unpack[ITS_GROUP]`.

    The keywords are checked, and `options` arrives with every default filled in. Errors and notes are worded
    for the caller, and the result gets its `notes`. If `out` is given, that place is checked before the work
    starts, and the result is saved there afterwards. The function's other arguments count as its input.
    """
    name, options, signature = function.__name__, options_of(function), inspect.signature(function)
    *named, _ = signature.parameters
    inputs = [p.name for p in signature.parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    wording = in_python(dict.fromkeys(named, str) | {key: option.kind for key, option in options.items()})
    kind: type[Output] = signature.return_annotation

    @wraps(function)
    def public(*arguments: Any, **keywords: Any) -> Any:
        with listening(wording) as notes, needing_room("a temporary file"):
            values = settle(options, {k: v for k, v in keywords.items() if k not in named}, name)
            given = signature.bind(*arguments, **{k: v for k, v in keywords.items() if k in named}).arguments
            values |= {k: list(v) if isinstance(v, Iterator) else v for k, v in given.items()}
            chosen = [_as_input(key, values[key]) for key, option in options.items() if option.is_input]
            origin = Origin([*(values.get(key) for key in inputs if key != "out"), *chosen])

            out, xlsx, figures = values.get("out"), values.get("xlsx", False), values.get("figures")
            if out is not None:
                kind.check_out(out, name, origin, xlsx, figures)
            elif xlsx or figures:
                raise WuglabError(f"{'--xlsx' if xlsx else '--figures'} needs a folder. Give one with --out.")
            result = function(**values)  # type: ignore[call-arg]
            result.notes, result.origin = notes, origin
            if out is not None:
                result.save_out(out, xlsx, figures)
        return result

    public.__signature__ = spelled_out(function)  # type: ignore[attr-defined]
    return public


def _as_input(name: str, value: object) -> object:
    """A yes-or-no option, such as `paper`, is an input only when it is set."""
    return (name if value else None) if isinstance(value, bool) else value
