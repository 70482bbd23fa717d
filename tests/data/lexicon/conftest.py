import pytest

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions


@pytest.fixture
def saved(tmp_path):
    """Read this text as a lexicon."""

    def saved(text, name="words.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_lexicon(tmp_path / name, ReadOptions(**options))

    return saved
