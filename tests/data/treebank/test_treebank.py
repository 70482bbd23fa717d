import gzip
import io
import tarfile
import threading
import unicodedata
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_treebanks import declined, saved, sentence, word

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.treebank import conllu, files, treebank
from wuglab.data.treebank.sentences import in_context
from wuglab.data.treebank.treebank import read_treebank
from wuglab.errors import WuglabError

SPANISH = """# text = Salió del café.
1\tSalió\tsalir\tVERB\t_\tTense=Past\t0\troot\t_\t_
2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_
3\tel\tel\tDET\t_\t_\t4\tdet\t_\t_
3.1\tsu\tsu\tDET\t_\t_\t_\t_\t4:det\t_
4\tcafé\tcafé\tNOUN\t_\tNumber=Sing\t1\tobl\t_\tSpaceAfter=No
5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_

1-2\tDame\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
1\tDa\tdar\tVERB\t_\t_\t0\troot\t_\t_
2\tme\tyo\tPRON\t_\t_\t1\tiobj\t_\t_
3\t!\t!\tPUNCT\t_\t_\t1\tpunct\t_\t_

"""


def rows(path, **options):
    found = read_treebank(path, **options)
    return found.words.rows(), found.contractions.rows()


def test_only_syntactic_words_count(tmp_path):
    words, contractions = rows(saved(tmp_path, SPANISH))
    assert [row[2] for row in words] == ["Salió", "de", "el", "café", ".", "Da", "me", "!"]
    assert words[3] == (0, 4, "café", "café", "NOUN", "Number=Sing", 1, "obl", False)
    assert contractions == [(0, 2, 3, "del", True), (1, 1, 2, "Dame", False)]


def test_sentences_are_written_as_they_were(tmp_path):
    found = in_context(read_treebank(saved(tmp_path, SPANISH)), pl.Series([3, 2, 6, 4]))
    assert found.rows() == [
        ("Salió del ", "café", "."),
        ("Salió ", "del", " café."),
        ("", "Dame", "!"),
        ("Salió del café", ".", ""),
    ]


MESSES = {
    "byte-order marks": lambda text: "\ufeff" + text.replace("\n1-2", "\n\ufeff1-2"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "double spacing": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n").strip(),
    "spaces at the edges": lambda text: text.replace("\t", " \t ").replace("\n", " \n "),
    "saved by a spreadsheet": lambda text: text.replace("\n", "\t\t\n"),
    "a title": lambda text: "My treebank\n" + text,
    "lines twice": lambda text: "".join(2 * line for line in text.splitlines(keepends=True)),
    "empty for _": lambda text: text.replace("\tADP\t_\t_", "\tADP\t\t"),
}


@pytest.mark.parametrize("mess", MESSES)
def test_an_ordinary_file_reads_like_a_clean_one(tmp_path, mess):
    assert rows(saved(tmp_path, MESSES[mess](SPANISH), "messy.conllu")) == rows(saved(tmp_path, SPANISH))


AWKWARD = ["null", "NA", "nan", "1e5", '"', '"a', "#", "=x", "-", "_", "New York"]
TEXT = st.sampled_from(AWKWARD) | st.text("aZя\"'#,;\\|=ש", min_size=1, max_size=6)


@given(st.lists(st.lists(TEXT, min_size=1, max_size=4), min_size=1, max_size=4), st.integers(40, 200))
def test_words_come_back_unchanged_wherever_a_chunk_ends(tmp_path_factory, sentences, chunk):
    path = saved(tmp_path_factory.getbasetemp(), "".join(sentence(*map(word, forms)) for forms in sentences))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conllu, "CHUNK_CHARACTERS", chunk)
        found = read_treebank(path).words["sentence", "form", "lemma"].rows()
    assert found == [(number, form, form) for number, forms in enumerate(sentences) for form in forms]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (f"2a\t{word('x')}", "malformed ID"),
        (f"\t{word('x')}", "malformed ID"),
        ("2\tx\tx\tNOUN", "fewer than 10 columns"),
        (f"2\t{word('x')}\tmore", "more than 10 columns"),
        (f"2\t{word('x', head='one')}", "malformed HEAD"),
        (f"2\t{word('x', feats='Sing')}", "malformed FEATS"),
    ],
)
def test_a_broken_line_is_named_and_the_rest_is_used(tmp_path, caplog, monkeypatch, line, fault):
    monkeypatch.setattr(conllu, "CHUNK_CHARACTERS", 2000)
    lines = declined().split("\n")
    lines[201] = line
    assert read_treebank(saved(tmp_path, "\n".join(lines))).words.height == 3 * 75 - 1
    assert f"toy.conllu: left out 1 broken line(s): line 202 ({fault})" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no words"),
        (b"# only a comment\n\n", "has no words"),
        (b"walk\twalked\tV;PST\n", r"most lines are not CoNLL-U: line 1 \(fewer"),
        (SPANISH.replace("\t", "  ").encode(), "separated by tabs"),
        (SPANISH.encode("cp1252"), "--encoding"),
        (gzip.compress(SPANISH.encode())[:-20], "cut off"),
        (b"x" * 6_000_000, "line 1: more than 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_treebank_is_refused(tmp_path, content, message):
    (tmp_path / "t.conllu").write_bytes(content)
    with pytest.raises(WuglabError, match=message):
        read_treebank(tmp_path / "t.conllu")


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "old.conllu").write_bytes(SPANISH.encode("cp1252"))
    assert rows(tmp_path / "old.conllu", encoding="cp1252") == rows(saved(tmp_path, SPANISH))


REPOSITORY = {
    "UD_Toy/xx-ud-train.conllu": declined(),
    "UD_Toy/xx-ud-dev.conllu": SPANISH,
    "UD_Toy/README.md": "About",
    "UD_Toy/not-to-release/source.conllu": SPANISH,
    "UD_Toy/._xx-ud-dev.conllu": "\0",
    "__MACOSX/UD_Toy/xx-ud-dev.conllu": "\0",
}


def packed(path, members):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    elif path.suffix:
        with tarfile.open(path, "w:gz") as archive:
            for name, text in members.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(text.encode())
                archive.addfile(entry, io.BytesIO(text.encode()))
    else:
        for name, text in members.items():
            saved(path, text, name)
    return path


@pytest.mark.parametrize("name", ["toy", "toy.zip", "toy.tgz", "toy.tar.gz"])
def test_folders_and_archives_give_each_sentence_once(tmp_path, name):
    path = packed(tmp_path / name, REPOSITORY)
    assert rows(path) == rows(saved(tmp_path, SPANISH + declined(), "whole.conllu"))
    assert read_treebank(path).name == "toy"


def test_a_name_is_downloaded_once_and_tells_the_language(tmp_path, monkeypatch):
    name = "UD_Turkish-Toy@r2.14"
    releases = tmp_path / "mirror/UniversalDependencies/UD_Turkish-Toy/archive"
    releases.mkdir(parents=True)
    packed(releases / "r2.14.tar.gz", REPOSITORY)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        monkeypatch.setenv("WUGLAB_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("WUGLAB_CACHE", str(tmp_path / "cache"))
        threading.Thread(target=server.handle_request, daemon=True).start()
        found = read_treebank(name)
    assert (found.name, found.language, found.words.height) == (name, "tur", 8 + 3 * 75)
    lexicon = read_lexicon(name)  # The server is gone, so this comes from the cache.
    assert (lexicon.language, lexicon.frequencies.table["frequency"].sum()) == ("tur", 75)


@pytest.mark.parametrize(
    ("name", "members", "message"),
    [
        ("release.tgz", {"ud/UD_A/a.conllu": SPANISH, "ud/UD_B/b.conllu": SPANISH}, "holds 2 treebanks"),
        ("folder", {"a.conllu": SPANISH, "a.conllu.gz": ""}, "would count twice"),
        ("other.zip", {"notes.txt": ""}, "holds no .conllu file"),
    ],
)
def test_an_unclear_collection_is_refused(tmp_path, name, members, message):
    with pytest.raises(WuglabError, match=message):
        read_treebank(packed(tmp_path / name, members))


@pytest.mark.parametrize("name", ["toy.zip", "toy.tgz"])
def test_a_cut_off_archive_is_refused(tmp_path, name):
    path = packed(tmp_path / name, REPOSITORY)
    path.write_bytes(path.read_bytes()[:400])
    with pytest.raises(WuglabError, match="damaged"):
        read_treebank(path)


def test_a_huge_archive_is_refused_by_its_header_alone(tmp_path):
    entry = tarfile.TarInfo("big.conllu")
    entry.size = files.MAX_UNPACKED_BYTES + 1
    (tmp_path / "big.tgz").write_bytes(gzip.compress(entry.tobuf() + bytes(100_000)))
    with pytest.raises(WuglabError, match="more than 2,000,000,000 bytes unpacked"):
        read_treebank(tmp_path / "big.tgz")


@pytest.mark.parametrize(("limit", "what"), [("MAX_WORDS", "words"), ("MAX_UNPACKED_BYTES", "characters")])
def test_reading_stops_at_the_limits(tmp_path, monkeypatch, limit, what):
    monkeypatch.setattr(treebank, limit, 100)
    with pytest.raises(WuglabError, match=f"more than 100 {what}"):
        read_treebank(saved(tmp_path, declined()))


@pytest.mark.parametrize("folder", ["UD_Russian-SynTagRus", "russian"])
def test_a_file_named_dev_does_not_hide_the_language_of_its_folder(tmp_path, folder):
    assert read_treebank(saved(tmp_path / folder, declined(), "dev.conllu").parent).language == "rus"
