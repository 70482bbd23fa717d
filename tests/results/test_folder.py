import json
from pathlib import Path

import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wuglab import WuglabError, __version__
from wuglab.results.folder import claim, fits_folder
from wuglab.results.names import safe_name
from wuglab.results.result import Result
from wuglab.results.signature import signature


def result(word="went", table="forms", command="irregularity", parts=None):
    return Result(command, {table: pl.DataFrame({"form": [word]})}, {"r": float("nan")}, "sig", parts)


def files(folder):
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return {path for path in paths if not path.startswith(".wuglab")}


def test_a_result_folder(tmp_path):
    folder = result().save(tmp_path / "new" / "out", xlsx=True)
    assert files(folder) == {"forms.tsv", "summary.json", "report.html", "tables.xlsx"}
    assert (folder / "forms.tsv").read_bytes() == b"form\nwent\n"
    assert json.loads((folder / "summary.json").read_bytes()) == {"r": None, "signature": "sig", "format": 1}


def test_someone_elses_folder_is_refused_and_left_alone(tmp_path):
    (tmp_path / ".DS_Store").touch()
    claim(tmp_path)
    (tmp_path / "summary.json").write_text("mine")
    for attempt in (claim, fits_folder, result().save):
        with pytest.raises(WuglabError, match=r"did not write, such as summary\.json"):
            attempt(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {".DS_Store", "summary.json"}
    with pytest.raises(WuglabError, match="is a file"):
        claim(tmp_path / "summary.json" / "out")


def test_one_command_does_not_replace_anothers_results(tmp_path):
    result().save(tmp_path)
    with pytest.raises(WuglabError, match="wuglab irregularity"):
        result(command="classes").save(tmp_path)


def test_a_second_run_removes_stale_files_but_not_fits_or_the_users_own(tmp_path):
    (fit := fits_folder(tmp_path) / "fit").write_text("fit")
    result(parts={"deu": result(), "eng": result()}).save(tmp_path, xlsx=True)
    (tmp_path / "eng" / "plot.R").write_text("mine")
    (killed := tmp_path / ".wuglab" / "draft").mkdir()
    (killed / "half.tsv").touch()
    result(table="cells").save(tmp_path)
    assert files(tmp_path) == {"cells.tsv", "summary.json", "report.html", "eng", "eng/plot.R"}
    assert fit.read_text() == "fit"

    (tmp_path / "forms.tsv").write_text("mine")
    with pytest.raises(WuglabError, match=r"forms\.tsv was not written by wuglab"):
        result().save(tmp_path)
    assert (tmp_path / "forms.tsv").read_text() == "mine"
    assert (tmp_path / "cells.tsv").exists()


def test_a_table_that_the_user_annotated_is_kept(tmp_path):
    result().save(tmp_path)
    (tmp_path / "forms.tsv").write_text("form\tnote\nwent\tsuppletive\n")
    result("sang").save(tmp_path)
    (kept,) = tmp_path.glob("forms.edited-*.tsv")
    assert "suppletive" in kept.read_text()
    assert "sang" in (tmp_path / "forms.tsv").read_text()


def test_a_workbook_that_windows_holds_open_leaves_the_last_run_whole(tmp_path, monkeypatch):
    def replace_unless_open(file, target, replace=Path.replace):
        if file == tmp_path / "tables.xlsx":
            raise PermissionError
        return replace(file, target)

    before = files(result().save(tmp_path, xlsx=True))
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    with pytest.raises(WuglabError, match=r"tables\.xlsx is open in another program"):
        result("sang").save(tmp_path)
    assert files(tmp_path) == before
    assert "went" in (tmp_path / "forms.tsv").read_text()


def test_a_newer_format_is_refused(tmp_path):
    result().save(tmp_path)
    (tmp_path / ".wuglab" / "contents.json").write_text('{"format": 2}')
    with pytest.raises(WuglabError, match="newer wuglab"):
        claim(tmp_path)


@settings(max_examples=10)
@given(names=st.sets(st.text(max_size=80), max_size=4))
@example(
    names={"..", "../up", "/abs", "a\\b", "C:x", "", ".wuglab", "report.html", "nul", "deu", "DEU", "字" * 99}
)
def test_a_name_from_the_data_is_one_new_subfolder(tmp_path_factory, names):
    outer = tmp_path_factory.mktemp("names")
    folder = result(parts={name: result() for name in names}).save(outer / "out")
    assert list(outer.iterdir()) == [folder]
    parts = {path.parent.name.casefold() for path in folder.glob("*/summary.json")}
    assert len(parts) == len(names)
    assert not parts & {"nul", ".wuglab"}


def test_a_plain_name_stays():
    names = ["deu", "deu@2019", "my_verbs-2", "ces.xz", "Welsh"]
    assert [safe_name(name) for name in names] == names


def test_the_signature_names_version_settings_and_inputs():
    text = signature({"seed": 0, "device": None}, {"lexicon": "0123456789abcdef"})
    assert text == f"wuglab:{__version__}|seed:0|lexicon:0123456789ab"


@pytest.mark.parametrize(
    "command", ["score m x", "evaluate m x", "classes x", "validate x y", "coverage x", "profile x", "deck x"]
)
def test_a_workbook_with_no_folder_is_refused_before_any_file_is_read(cli, command):
    run = cli(*command.split(), "--xlsx")
    assert (run.status, run.err) == (2, "wuglab: --xlsx needs a folder. Give one with --out.\n")
