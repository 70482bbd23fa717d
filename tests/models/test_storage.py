import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

from wuglab import WuglabError
from wuglab.models import storage
from wuglab.models.protocol import State
from wuglab.models.storage import ModelFile

ARRAYS = {"a/b": np.arange(6.0).reshape(2, 3).T, "scalar": np.array(2), "empty": np.zeros(0, np.uint8)}
SAVED = ModelFile({"name": "é"}, [State({"size": (1, 2)}, ARRAYS), State({}, {"w": np.ones(9, np.float32)})])


@pytest.fixture
def path(tmp_path):
    SAVED.write(tmp_path / "model")
    return tmp_path / "model"


def test_a_model_is_read_back(path):
    read = ModelFile.read(path)
    assert (read.about, read.members[0].config) == ({"name": "é"}, {"size": [1, 2]})
    for got, wanted in zip(read.members, SAVED.members, strict=True):
        assert got.arrays.keys() == wanted.arrays.keys()
        for name, array in wanted.arrays.items():
            np.testing.assert_array_equal(got.arrays[name], array, strict=True)


def test_every_cut_gets_a_plain_message(path):
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(WuglabError, match="cut off" if length > 40 else None):
            ModelFile.read(path)


def test_a_changed_weight_is_noticed(path):
    path.write_bytes(path.read_bytes()[:-1] + b"\x01")
    with pytest.raises(WuglabError, match="damaged"):
        ModelFile.read(path)


def test_foreign_files_are_not_loaded(tmp_path):
    (tmp_path / "lexicon").write_text("go\twent\tV;PST\n")
    (tmp_path / "pickle").write_bytes(pickle.dumps({"weights": [1.0]}))
    save_file({"w": np.ones(2)}, tmp_path / "bare")
    save_file({"w": np.ones(2)}, tmp_path / "torch", {"format": json.dumps("pt")})
    for path in list(tmp_path.iterdir()):
        assert not storage.starts_as_model(path)
        with pytest.raises(WuglabError, match="not a wuglab model"):
            ModelFile.read(path)
    with pytest.raises(WuglabError, match="no model file"):
        ModelFile.read(tmp_path)


def test_a_model_of_another_format_is_refused(path, monkeypatch):
    monkeypatch.setattr(storage, "FORMAT", 1)
    with pytest.raises(WuglabError, match="format 2, and this wuglab reads formats up to 1"):
        ModelFile.read(path)
