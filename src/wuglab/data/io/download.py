"""The download cache. A file is either in it whole or not in it at all."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from wuglab.data.io.atomic import replacing
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.progress import progress

log = Notes(__name__)

# A Git branch, tag or commit. It becomes part of a path, so it has no slash and no "..".
REF = r"[A-Za-z0-9]+(?:[._-][A-Za-z0-9]+)*"

_TIMEOUT = 30  # Seconds of silence, not of downloading.
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})")


@dataclass(frozen=True)
class Remote:
    """A file on a public host. A mirror has the same paths."""

    host: str
    path: str

    @property
    def url(self) -> str:
        return f"{(os.environ.get('WUGLAB_MIRROR') or self.host).rstrip('/')}/{self.path}"


class _Failed(Exception):
    """Why a download gave no usable file."""


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("WUGLAB_CACHE") or user_cache_path("wuglab", appauthor=False)).expanduser()


def download(name: str, remote: Remote, place: str, *, if_missing: str, lfs: Remote | None = None) -> Path:
    """The file at `place` in the cache, downloaded first unless it is there.

    `name` is what the user typed, `if_missing` the advice for a 404, and `lfs` where the
    content is if `remote` turns out to be a Git LFS pointer.
    """
    target = cache_folder() / place
    if target.is_file():
        return target
    log.info("Downloading %s to %s", remote.url, target)
    with replacing(target) as partial:
        try:
            _receive(remote.url, partial, if_missing)
            if lfs and (checksum := _lfs_checksum(partial)):
                remote = lfs
                _receive(lfs.url, partial, "The repository holds only a Git LFS pointer to it.")
                with partial.open("rb") as file:
                    if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
                        raise _Failed("the file does not match the checksum in its Git LFS pointer.")
        except _Failed as cause:
            raise WuglabError(
                f"{name} is not a file here, and could not be downloaded: {cause}\n"
                f"To supply it yourself, save\n  {remote.url}\nas\n  {target}"
            ) from None
    return target


def _receive(url: str, path: Path, if_missing: str) -> None:
    import requests

    try:
        response = requests.get(url, stream=True, timeout=_TIMEOUT)
    except requests.RequestException as error:
        raise _Failed(f"the server cannot be reached ({type(error).__name__}). Are you offline?") from None
    with response:
        if response.status_code != 200:
            advice = if_missing if response.status_code == 404 else "Try again later."
            raise _Failed(f"the server answered {response.status_code}. {advice}")
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise _Failed("the server sent a web page instead. Does this network want you to log in?")
        # The length is that of the bytes on the wire, which may be compressed.
        length = int(response.headers.get("Content-Length", 0)) or None
        with path.open("wb") as file, progress(f"Downloading {path.name}", length) as advance:
            received = 0
            try:
                for block in response.iter_content(1 << 16):
                    file.write(block)
                    advance(response.raw.tell() - received)
                    received = response.raw.tell()
            except requests.RequestException:
                raise _Failed("the connection was cut midway. Try again.") from None
    if not path.stat().st_size:
        raise _Failed("the server sent an empty file.")


def _lfs_checksum(path: Path) -> str | None:
    with path.open("rb") as file:
        pointer = _LFS_POINTER.match(file.read(200))
    return pointer[1].decode() if pointer else None
