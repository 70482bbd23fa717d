import errno
from functools import partial
from pathlib import Path

import polars as pl
import pytest
from toy_learner import SuffixLearner

from wuglab.errors import WuglabError
from wuglab.execution import Pool
from wuglab.execution.store import keys

made = []


def fit(table, seed=0):
    made.append(seed)
    return pl.DataFrame({"value": [seed + 0.1]})


def run(folder):
    made.clear()
    with Pool(tasks=1) as pool:
        return pl.concat(pool.run([partial(fit, None, seed) for seed in range(3)], "", folder))[
            "value"
        ].to_list()


def test_every_change_of_data_or_settings_changes_the_key():
    def call(words, *settings, **named):
        return partial(fit, pl.DataFrame({"form": words}, schema={"form": pl.String}), *settings, **named)

    calls = [
        *(call(words) for words in (["a", "b"], ["b", "a"], ["a\nb"], ["a", ""], ["a", None])),
        call(["a"] * 50 + ["b"] + ["a"] * 50),  # Its repr hides the middle.
        call(["a"] * 101),
        call(["a"], 1),
        call(["a"], seed=2),
        call(["a"], SuffixLearner()),
        call(["a"], SuffixLearner(fails_on="x")),
    ]
    assert len(set(keys(calls))) == len(calls)
    assert keys([call(["a", "b"])]) == keys(calls[:1])


def test_a_table_inside_another_argument_is_refused_rather_than_keyed_by_its_repr():
    with pytest.raises(TypeError, match="argument of its own"):
        keys([partial(fit, [pl.DataFrame({"form": ["a"]})])])


def test_a_damaged_file_is_fitted_again(tmp_path):
    first = run(tmp_path)
    cut, emptied, _ = tmp_path.glob("*.parquet")
    cut.write_bytes(cut.read_bytes()[:-20])
    emptied.write_bytes(b"")
    assert run(tmp_path) == first
    assert len(made) == 2


def test_a_full_disk_loses_only_the_fit_being_written(tmp_path, monkeypatch):
    write = Path.write_bytes

    def fills_up(path, content):
        if len(made) < 2:
            return write(path, content)
        write(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fills_up)
        with pytest.raises(WuglabError, match=r"disk is full.*goes on from the fits"):
            run(tmp_path)
    assert len(list(tmp_path.iterdir())) == 1
    assert run(tmp_path) == [0.1, 1.1, 2.1]
    assert made == [1, 2]
