import sys
from functools import partial
from types import SimpleNamespace

import pytest

from wuglab.execution import code
from wuglab.models.registry import learner
from wuglab.scoring.wug_test import fit_fold

FILES = {
    "net/__init__.py": "def fit():\n    from wuglab.net import layers\n",
    "net/layers.py": "from ..sizes import WIDTH\n",
    "sizes.py": "WIDTH = 48\n",
    "report.py": "COLOUR = 'red'\n",
}


@pytest.fixture
def version(tmp_path, monkeypatch):
    """The version of the module `net`, in a package that has these files in place of the usual ones."""
    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    (tmp_path / "net").mkdir()

    def with_files(changed):
        for name, text in (FILES | changed).items():
            (tmp_path / name).write_text(text)
        code._read.cache_clear()
        return code.source_version(frozenset(["wuglab.net"]))

    yield with_files
    code._read.cache_clear()


def test_code_that_is_imported_lazily_or_indirectly_counts(version):
    assert version({"sizes.py": "WIDTH = 64\n"}) != version({})


def test_other_code_comments_and_layout_do_not_count(version):
    edits = {"report.py": "COLOUR = 'blue'\n", "sizes.py": '"""Sizes."""\n\nWIDTH = (\n  48  # Enough.\n)\n'}
    assert version(edits) == version({})


def test_a_fit_depends_on_its_own_model_only():
    reached = code._closure(code.modules_of(partial(fit_fold, learner("transducer"))))
    assert {"wuglab.scoring.wug_test", "wuglab.models.transducer.learner", "torch"} <= reached
    assert not [name for name in reached if name.startswith(("wuglab.models.analogy", "wuglab.report"))]


def test_a_users_own_learner_counts_by_its_file_and_one_without_a_file_is_never_reused(tmp_path, monkeypatch):
    file, modules = tmp_path / "mine.py", frozenset(["mine"])
    monkeypatch.setitem(sys.modules, "mine", SimpleNamespace(__file__=file))
    file.write_text("WIDTH = 48")
    before = code.code_version(modules)
    assert code.code_version(modules) == before
    file.write_text("WIDTH = 64")
    assert code.code_version(modules) != before
    monkeypatch.setitem(sys.modules, "mine", SimpleNamespace())
    assert code.code_version(modules) != code.code_version(modules)
