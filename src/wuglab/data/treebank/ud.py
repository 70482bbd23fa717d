"""Universal Dependencies treebanks by name: `UD_Russian-SynTagRus`, or `UD_Russian-SynTagRus@r2.14`."""

import re
from pathlib import Path

from wuglab.data.io.download import REF, Remote, download
from wuglab.errors import WuglabError

_HOST = "https://github.com"
_NAME = re.compile(rf"(?P<treebank>UD_[A-Za-z_]+(?:-[A-Za-z0-9_]+)?)(?:@(?P<version>{REF}))?")


def is_name(text: str) -> bool:
    """Whether the text has the shape of a treebank's name.

    >>> [is_name(text) for text in ("UD_Old_Irish-DipWBG", "UD_English-EWT@r2.14", "UD_English-EWT.zip")]
    [True, True, False]
    """
    return _NAME.fullmatch(text) is not None


def fetch(name: str) -> Path:
    """The treebank's repository as a .tar.gz, from the cache or else downloaded into it."""
    match = _NAME.fullmatch(name)
    if not match:
        raise WuglabError(f"{name!r} is not a treebank's name. Names look like UD_English-EWT@r2.14.")
    ref = match["version"] or "master"  # UD keeps the latest release there.
    if re.fullmatch(r"\d+\.\d+", ref):
        ref = f"r{ref}"
    return download(
        name,
        Remote(_HOST, f"UniversalDependencies/{match['treebank']}/archive/{ref}.tar.gz"),
        f"ud/{match['treebank']}/{ref}.tar.gz",
        if_missing="Check the treebank's name and its releases at universaldependencies.org.",
    )
