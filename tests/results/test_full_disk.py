"""Writes really fail here: the system limits the size of every file, temporary ones included."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pytest
from toy_treebanks import declined

import wuglab
from wuglab.results.result import Result

resource = pytest.importorskip("resource")


@contextmanager
def room_for(size):
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def content(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("name", "out", "size", "options"),
    [
        ("count", "list.tsv", 100, {}),
        ("count", "list.tsv.gz", 50, {}),
        ("train", "m.model", 100, {"model": "analogy"}),
        ("deck", "cards.apkg", 1000, {}),
        ("deck", "cards.xlsx", 1000, {}),
        ("deck", "cards.tsv", 100, {}),
        ("deck", "folder", 100, {}),
        ("deck", "folder", 3000, {"xlsx": True}),
        ("deck", "folder", 20_000, {"xlsx": True}),
    ],
)
def test_the_message_is_plain_and_the_earlier_result_stays_whole(tmp_path, name, out, size, options):
    (source := tmp_path / "toy.conllu").write_text(declined(), "utf-8")
    function = getattr(wuglab, name)
    function(source, out=tmp_path / out, **options)
    before = content(tmp_path)
    with pytest.raises(wuglab.WuglabError, match=r"Could not write .* Free some space"), room_for(size):
        function(source, out=tmp_path / out, **options)
    assert content(tmp_path) == before


def test_a_workbook_that_is_built_in_temporary_files(tmp_path, capfd):
    result = Result("test", {"forms": pl.DataFrame({"form": ["a"] * 5000})}, {}, "")
    with pytest.raises(wuglab.WuglabError, match="Free some space"), room_for(50_000):
        result.save(tmp_path, xlsx=True)
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_standard_output_on_a_full_disk(tmp_path):
    (tmp_path / "a.csv").write_text("lemma,past\ngo,went\n")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "wuglab", "check", tmp_path / "a.csv"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=environment)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("wuglab: The output is cut off: the disk is full.")
