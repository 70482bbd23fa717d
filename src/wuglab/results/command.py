"""What every public function does besides its own work."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from wuglab.messages import in_python
from wuglab.notes import listening
from wuglab.options.declare import settle
from wuglab.options.signatures import options_of, spelled_out
from wuglab.results.result import Result

_P = ParamSpec("_P")
_R = TypeVar("_R")


def command(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Make a public function of one that ends in `**options: Unpack[ITS_GROUP]`.

    The keywords are checked, and `options` arrives with every default filled in. Errors and notes are worded
    for the caller, and the result gets its `notes`. If the group has `out`, that place is checked before the
    work starts, and the result is saved there afterwards.
    """
    options, signature = options_of(function), inspect.signature(function)
    named = list(signature.parameters)[:-1]
    wording = in_python(dict.fromkeys(named, str) | {name: option.kind for name, option in options.items()})

    @wraps(function)
    def public(*arguments: Any, **keywords: Any) -> Any:
        with listening(wording) as notes:
            own = {name: keywords.pop(name) for name in named if name in keywords}
            values = settle(options, keywords, function.__name__)
            saving = values.get("out"), values.get("xlsx", False), values.get("figures")
            if "out" in options:
                kind: type[Result] = signature.return_annotation
                kind.check_out(function.__name__, *saving)
            result: Any = function(*arguments, **own, **values)
            result.notes = notes
            if saving[0] is not None:
                result.save_out(*saving)
        return result

    public.__signature__ = spelled_out(function)  # type: ignore[attr-defined]
    return public
