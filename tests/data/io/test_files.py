import bz2
import gzip
import hashlib
import lzma
import random

import pytest
from xopen import xopen

from wuglab.data.io import files
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

TEXT = "".join(f"wört{random.Random(n).random()}\n" for n in range(500))


def read(path, encoding="utf-8"):
    with files.open_text(path, encoding) as text:
        return text.read()


@pytest.mark.parametrize(
    ("ending", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress)]
)
def test_compressed_file_reads_and_a_damaged_one_says_so(tmp_path, ending, pack):
    path, packed = tmp_path / f"a.tsv.{ending}", pack(TEXT.encode())
    path.write_bytes(packed)
    assert read(path) == TEXT
    for damaged in (packed[:-40], packed[:30] + bytes(200) + packed[230:]):
        path.write_bytes(damaged)
        with pytest.raises(WuglabError, match=r"damaged or cut off|--encoding"):
            read(path)


def test_zstandard(tmp_path):
    with xopen(tmp_path / "a.zst", "wt", encoding="utf-8", threads=0) as text:
        text.write(TEXT)
    assert read(tmp_path / "a.zst") == TEXT


def test_other_encoding_is_named_not_guessed(tmp_path):
    path = tmp_path / "a.tsv"
    path.write_bytes("слово".encode("cp1251"))
    with pytest.raises(WuglabError, match=r"a\.tsv is not UTF-8.*--encoding"):
        read(path)
    assert read(path, "cp1251") == "слово"
    with pytest.raises(WuglabError, match="--encoding klingon is unknown"):
        read(path, "klingon")


@pytest.mark.parametrize("saved", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("named", ["utf-8", "cp1252"])
def test_a_byte_order_mark_says_what_a_file_is(tmp_path, saved, named):
    (tmp_path / "a.gz").write_bytes(gzip.compress("\ufeffсоñó\r\n".encode(saved)))
    assert read(tmp_path / "a.gz", named) == "соñó\n"


def test_one_file_s_encoding_is_not_another_s(tmp_path):
    (tmp_path / "a").write_bytes("soñé".encode("cp1252"))
    with (
        pytest.raises(WuglabError, match=r"not UTF-8 text.*with --gold-encoding"),
        ReadOptions(encoding="cp1252").other_file(None, "--gold-encoding") as options,
    ):
        read(tmp_path / "a", options.encoding)


def test_digest_runs_over_all_files(tmp_path):
    (tmp_path / "a").write_bytes(b"wu")
    (tmp_path / "b").write_bytes(b"g")
    assert files.digest(tmp_path / "a", tmp_path / "b") == hashlib.sha256(b"wug").hexdigest()


def test_stem_drops_formats_only():
    names = ["deu.tsv.gz", "deu.dev", "v.package.json", "Verbs.XLSX"]
    assert [files.stem(name) for name in names] == ["deu", "deu.dev", "v", "Verbs"]
