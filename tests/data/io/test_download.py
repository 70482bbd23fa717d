"""Downloads, against a server on loopback that misbehaves on request."""

import gzip
import hashlib
import lzma
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from wuglab import WuglabError
from wuglab.data.lexicon import unimorph
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.treebank import ud

ROWS = b"gehen\tging\tV;PST\n" * 50
DEU = "/unimorph/deu/HEAD/deu"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, body, headers = self.server.files.get(self.path, (404, b"Not Found", {}))
        self.send_response(status)
        for header in ({"Content-Length": str(len(body))} | headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = {}, []
        server.put = lambda path, body, status=200, **headers: server.files.update(
            {path: (status, body, {name.replace("_", "-"): value for name, value in headers.items()})}
        )
        monkeypatch.setenv("WUGLAB_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("WUGLAB_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def pointer_to(content):
    checksum = hashlib.sha256(content).hexdigest()
    return (
        f"version https://git-lfs.github.com/spec/v1\noid sha256:{checksum}\nsize {len(content)}\n".encode()
    )


def test_a_lexicon_is_downloaded_once(server):
    server.put(DEU, gzip.compress(ROWS), Content_Encoding="gzip")
    assert [unimorph.fetch("deu")[0].read_bytes() for _ in range(2)] == [ROWS, ROWS]
    assert server.asked == [DEU]


def test_the_papers_version_is_kept_apart_from_todays(server):
    server.put(DEU, b"new")
    server.put("/unimorph/deu/66c81859cb9273f2d542a06543bc2f4edbf367a4/deu", b"old")
    assert [unimorph.fetch(code)[0].read_bytes() for code in ("deu", "deu@2019")] == [b"new", b"old"]


def test_every_language_of_the_paper_asks_for_its_published_commit(server, data):
    rows = [line.split() for line in (data / "unimorph/commits-2019.tsv").read_text().splitlines()[1:]]
    assert list(unimorph.PAPER_LANGUAGES) == [language for language, *_ in rows]
    for language, commit, file in rows:
        server.put(f"/unimorph/{language}/{commit}/{file}", commit.encode())
        assert unimorph.fetch(f"{language}@2019")[0].read_text() == commit


def test_a_language_outside_the_paper_has_no_2019_version(server):
    with pytest.raises(WuglabError, match="only for the paper's languages"):
        unimorph.fetch("fin@2019")
    assert server.asked == []


def test_finnish_comes_in_two_parts_or_not_at_all(server):
    server.put("/unimorph/fin/HEAD/fin.1", b"one")
    with pytest.raises(WuglabError, match=r"fin\.2"):
        unimorph.fetch("fin")
    server.put("/unimorph/fin/HEAD/fin.2", b"two")
    assert [path.read_bytes() for path in unimorph.fetch("fin")] == [b"one", b"two"]


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("kaz", ["kaz.noun.tsv", "kaz.sm"]),
        ("uzb", ["uzb", "uzb_verbs"]),
        ("krl", ["krl-new-written-karelian"]),
        ("ckb", ["arab/ckb-arab.tsv"]),
        ("ckb:latn/ckb-latn-large.tsv", ["latn/ckb-latn-large.tsv"]),
    ],
)
def test_a_lexicon_that_is_not_named_after_its_code(server, code, files):
    for name in {code[:3], *files}:
        server.put(f"/unimorph/{code[:3]}/HEAD/{name}", f"{name}\tform\tN;PL\n".encode())
    assert read_lexicon(code).rows["lemma"].to_list() == files


@pytest.mark.parametrize("folder", ["deu", "deu-master"])
def test_a_cloned_repository_is_read_without_its_side_files(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    (tmp_path / folder).mkdir()
    texts = {
        "deu": "tun\ttat\tV;PST",
        "deu.segmentations": "sagen\tsagte\tV|PST\tsag|te",
        "deu.derivations": "a\tb\tV:N",
    }
    for name, text in texts.items():
        (tmp_path / folder / name).write_text(text)
    lexicon = read_lexicon(folder)
    assert (lexicon.rows["form"].to_list(), lexicon.language) == (["tat"], "deu")


def test_the_other_polish_lexicon_never_stands_in(server):
    server.put("/unimorph/pol/HEAD/pol.xz", b"other")
    with pytest.raises(WuglabError, match="404"):
        unimorph.fetch("pol")
    assert unimorph.fetch("pol.xz")[0].read_bytes() == b"other"


@pytest.mark.parametrize(
    ("body", "answer", "cause"),
    [
        (ROWS, {"Content_Length": "99999"}, "cut midway"),
        (b"5\r\ngehen\r\n", {"Transfer_Encoding": "chunked"}, "cut midway"),
        (b"Not Found", {"status": 404}, "404. Check the code"),
        (b"Slow down", {"status": 429}, "429. Try again"),
        (b"<html>Log in</html>", {"Content_Type": "text/html; charset=utf-8"}, "web page"),
        (b"", {}, "empty"),
        (pointer_to(ROWS), {}, "Git LFS pointer"),
    ],
    ids=["cut", "cut-chunks", "missing", "refused", "login", "empty", "pointer"],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(server, tmp_path, body, answer, cause):
    server.put(DEU, body, **answer)
    with pytest.raises(WuglabError, match=cause):
        unimorph.fetch("deu")
    assert files_in(tmp_path) == []
    server.put(DEU, ROWS)
    assert unimorph.fetch("deu")[0].read_bytes() == ROWS


def test_a_git_lfs_pointer_is_followed_and_its_checksum_checked(server):
    server.put(DEU, pointer_to(ROWS))
    server.put(f"/media{DEU}", ROWS[:-1])
    with pytest.raises(WuglabError, match="checksum"):
        unimorph.fetch("deu")
    server.put(f"/media{DEU}", ROWS)
    assert unimorph.fetch("deu")[0].read_bytes() == ROWS


def test_offline_the_message_names_a_place_that_works(monkeypatch, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WUGLAB_MIRROR", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(WuglabError, match="offline") as failure:
            unimorph.fetch("deu@2019")
        place = tmp_path / str(failure.value).splitlines()[-1].strip()
        place.write_bytes(ROWS)
        assert unimorph.fetch("deu@2019") == [place]


@pytest.mark.parametrize(("version", "ref"), [("", "master"), ("@r2.14", "r2.14"), ("@2.14", "r2.14")])
def test_a_treebank_comes_as_the_archive_of_its_release(server, version, ref):
    server.put(f"/UniversalDependencies/UD_Russian-SynTagRus/archive/{ref}.tar.gz", b"archive")
    assert ud.fetch(f"UD_Russian-SynTagRus{version}").read_bytes() == b"archive"


@pytest.mark.parametrize(
    "tail", ["@..", "@../../x", "/../x", "@a/b", "@a\\b", "@C:", "@a?b", "@", "\n", ".tsv"]
)
def test_a_name_cannot_steer_a_path(server, tmp_path, tail):
    for recognises, fetch, name in [
        (unimorph.is_code, unimorph.fetch, "deu"),
        (ud.is_name, ud.fetch, "UD_A-B"),
    ]:
        assert not recognises(name + tail)
        with pytest.raises(WuglabError, match="look like"):
            fetch(name + tail)
    assert server.asked == list(tmp_path.iterdir()) == []


def test_a_code_reads_as_one_lexicon_whatever_its_files(server):
    server.put("/unimorph/fin/HEAD/fin.1", b"talo\ttalon\tN;GEN;SG")
    server.put("/unimorph/fin/HEAD/fin.2", b"kala\tkalan\tN;GEN;SG\n")
    server.put("/unimorph/pol/HEAD/pol.xz", lzma.compress(b"kot\tkota\tN;GEN;SG\n"))
    finnish, polish = read_lexicon("fin"), read_lexicon("pol.xz")
    assert (finnish.language, finnish.rows["form"].to_list()) == ("fin", ["kalan", "talon"])
    assert (polish.language, polish.rows["form"].to_list()) == ("pol", ["kota"])
