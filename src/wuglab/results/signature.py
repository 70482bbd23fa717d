"""The line that says how a result was made, for the methods section of a paper."""

from collections.abc import Mapping

from wuglab.version import __version__

_DIGEST_LENGTH = 12


def signature(settings: Mapping[str, object], inputs: Mapping[str, str]) -> str:
    """The version, each setting that is not None, and the start of each input's hash.

    For example `wuglab:0.2.0|model:analogy|seed:0|lexicon:9f86d081884c`.
    """
    parts = [f"wuglab:{__version__}"]
    parts += [f"{name}:{value}" for name, value in settings.items() if value is not None]
    parts += [f"{name}:{digest[:_DIGEST_LENGTH]}" for name, digest in inputs.items()]
    return "|".join(parts)
