"""File names made from names in the data."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection

_PLAIN_NAME = re.compile(r"\w[\w@.-]{0,59}(?<!\.)")
# Windows' devices, and what a result folder has already.
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?|figures|.*\.(tsv|json|html|xlsx)")


def safe_name(name: str) -> str:
    """A file name for a name from the data: it stays in its folder, and every system accepts it.

    `deu@2019` stays as it is. A name that had to change gets a hash of the original, to keep it distinct.
    """
    if _PLAIN_NAME.fullmatch(name) and not _RESERVED.fullmatch(name):
        return name
    return _hashed(name)


def safe_names(names: Collection[str]) -> dict[str, str]:
    """`safe_name` of each, also distinct on a file system that ignores case."""
    alike = Counter(name.casefold() for name in names)
    return {name: safe_name(name) if alike[name.casefold()] == 1 else _hashed(name) for name in names}


def _hashed(name: str) -> str:
    plain = re.sub(r"[^\w@-]+", "_", name).strip("_-")[:50]
    return f"{plain or 'unnamed'}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"
