import logging
import os
import socket
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from wuglab.cli.app import main

pytest_plugins = ["browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def offline(tmp_path_factory):
    """Point downloads at an empty cache and at a loopback port that refuses connections."""
    with socket.socket() as unserved, pytest.MonkeyPatch.context() as patch:
        unserved.bind(("127.0.0.1", 0))
        patch.setenv("WUGLAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("WUGLAB_MIRROR", f"http://127.0.0.1:{unserved.getsockname()[1]}")
        patch.setenv("NO_PROXY", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of public data that the benchmarks use too."""
    folder = os.environ.get("WUGLAB_DATA")
    if not folder:
        pytest.skip("set WUGLAB_DATA to the folder of public data")
    return Path(folder)


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `wuglab` with these arguments, in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    yield run
    logging.getLogger("wuglab").handlers = []  # They write to a stream that is about to close.
