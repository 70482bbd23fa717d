import os
import socket

import psutil
import pytest
from workbench import Client, table_with_gaps

from wuglab.web.server import Workbench
from wuglab.web.store import uploads


def test_it_listens_on_loopback_only_and_takes_another_port_if_one_is_in_use(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken, Workbench(folder, taken.getsockname()[1]) as bench:
        assert bench.port != taken.getsockname()[1]
        assert Client(bench.address).get().ok
        own = [one.laddr for one in psutil.Process().net_connections() if one.status == "LISTEN"]
        assert [address.ip for address in own if address.port == bench.port] == ["127.0.0.1"]


@pytest.mark.parametrize("path", ["", "static/page.js", "wrong/", "projects/nouns/table", "é/"])
def test_nothing_is_served_without_the_token(bench, client, path):
    client.project("nouns.csv", table_with_gaps())
    answer = Client(f"http://127.0.0.1:{bench.port}/").get(path)
    assert answer.status_code == 403
    assert bench.site.root not in answer.text and "nouns" not in answer.text


@pytest.mark.parametrize(
    ("header", "value", "allowed"),
    [
        ("Host", "localhost:{}", True),
        ("Host", "elsewhere.example:{}", False),
        ("Origin", "http://127.0.0.1:{}", True),
        ("Origin", "http://127.0.0.1:1", False),
        ("Origin", "http://elsewhere.example", False),
        ("Origin", "null", False),
    ],
)
def test_host_and_origin_are_checked(bench, client, header, value, allowed):
    headers = {header: value.format(bench.port)}
    answer = client.post("upload", params={"name": "a.tsv", "size": 1}, data=b"a", headers=headers)
    assert answer.status_code == (200 if allowed else 403)
    assert len(bench.site.workspace.projects()[0]) == allowed


@pytest.mark.parametrize(
    "name", ["../../out.csv", "..\\..\\out.csv", "..", ".hidden", "x" * 400 + ".csv", "a%2F#?.csv"]
)
def test_any_file_name_stays_inside_the_folder(client, folder, name):
    project = client.project(name, table_with_gaps())
    assert "40 lexemes" in project.get("table").text
    assert list(folder.parent.iterdir()) == [folder]
    assert len(list(folder.glob("*/original/*"))) == 1


def test_no_address_or_field_reads_outside_the_folder(client, folder):
    (secret := folder.parent / "secret.tsv").write_text("lemma\tform\ttags\nsecret\tsecrets\tN;PL\n")
    project = client.project("nouns.csv", table_with_gaps())
    project.export("confirmed")
    if os.name != "nt":
        (folder / "nouns/.exports/link.tsv").symlink_to(secret)
    for path in ("exports/..%2F..%2F..%2Fsecret.tsv", "exports/link.tsv", "exports/%00", "answers/1/files/x"):
        assert project.get(path).status_code == 404, path
    assert client.get("projects/%2E%2E/table").status_code == 404
    assert client.get("static/..%2Fserver.py").status_code == 404
    for value in (str(secret), "../../secret.tsv", "deu"):
        answer = project.post("ask/fill", {"train": value})
        assert answer.json() == {"error": "Choose “Lexicon to learn from” from its list."}


def test_the_form_cannot_choose_where_results_go(client, folder):
    project = client.project("nouns.csv", table_with_gaps())
    project.post("ask/irregularity", {"model": "analogy", "out": str(folder.parent / "x"), "scheduler": "x"})
    project.post("answers/1/cancel")
    page = project.get("answers/1").text
    assert "--out nouns-1-irregularity" in page and "scheduler" not in page


def test_an_upload_past_the_stated_limit_is_refused_at_once(client, folder):
    assert f"up to {uploads.MEGABYTES} MB" in client.get().text
    answer = client.post("upload", params={"name": "a.tsv", "size": uploads.MEGABYTES * 10**6 + 1}, data=b"a")
    assert f"more than {uploads.MEGABYTES} MB" in answer.json()["error"]
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(("size", "message"), [(2, "changed while"), (9, "Only a part"), ("x", "No file")])
def test_a_body_must_be_as_long_as_it_was_announced(client, folder, size, message):
    assert message in client.post("upload", params={"name": "a", "size": size}, data=b"abcde").json()["error"]
    assert list(folder.iterdir()) == []


def test_a_folder_that_cannot_be_made_is_a_plain_mistake(cli, tmp_path):
    (tmp_path / "file").touch()
    run = cli("serve", "--folder", tmp_path / "file" / "projects", "--no-browser")
    assert run.status == 2 and "Choose another --folder." in run.err
