"""What every public function does besides its own work."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from wuglab.data.io.atomic import needing_room
from wuglab.data.lexicon.wiktextract import is_wiktextract
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError
from wuglab.messages import in_python
from wuglab.notes import listening
from wuglab.options.declare import Option, settle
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
            _check_words(given, signature)
            values |= {k: list(v) if isinstance(v, Iterator) else v for k, v in given.items()}
            origin = _origin([values.get(key) for key in inputs if key != "out"], values, options)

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


def _check_words(given: dict[str, Any], signature: inspect.Signature) -> None:
    for name, value in given.items():
        hint = signature.parameters[name].annotation
        if hint in (str, str | None) and not isinstance(value, hint):
            raise WuglabError(f"`{name}` must be one string, not {value!r}.")


def _origin(arguments: list[object], values: dict[str, Any], options: dict[str, Option]) -> Origin:
    """The arguments, and the options that choose a part of them, such as a sheet or a language.

    To leave such an option out is a choice too. A yes-or-no option, such as `paper`, counts only when set.
    """
    chosen = {key: values[key] for key, option in options.items() if option.is_input}
    if "wiktionary_language" in chosen and values.get("language"):
        reading = ReadOptions.of(values)
        if any(is_wiktextract(file, reading.encoding) for file in Origin(arguments[:1]).files):
            chosen["wiktionary_language"] = reading.wiktionary_language
    return Origin([*arguments, *(_as_input(key, value) for key, value in chosen.items())])


def _as_input(name: str, value: object) -> object:
    if isinstance(value, bool):
        return name if value else None
    return f"no {name}" if value is None else value
