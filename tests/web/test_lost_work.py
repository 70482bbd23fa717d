import contextlib
import os
import signal
import sqlite3
import subprocess
import sys
import threading

import psutil
import pytest
import requests
from playwright.sync_api import expect
from workbench import Client, eventually, table_with_gaps


def test_a_kill_in_the_middle_of_saving_loses_no_edit_that_was_acknowledged(start, new_user):
    process, address = start()
    project = Client(address).project("nouns.csv", table_with_gaps())
    user = new_user(address)
    user.page.goto(f"{project.address}lexicon")
    user.settle()
    user.page.keyboard.type("typed\n")
    expect(user.page.locator("#saved")).to_have_text("Saved")
    saved = []

    def keep_editing(tags):
        with contextlib.suppress(requests.RequestException):
            for row in range(1, 40):
                if Client(project.address).edit(row, tags, word := f"w{row}{tags[2]}x").ok:
                    saved.append(word)

    editors = [
        threading.Thread(target=keep_editing, args=(f"N;{case};SG",)) for case in ("NOM", "GEN", "DAT")
    ]
    for editor in editors:
        editor.start()
    eventually(lambda: len(saved) > 5)
    process.kill()
    for editor in editors:
        editor.join()
    assert len(saved) < 3 * 39
    user.page.keyboard.type("too late\n")
    expect(user.page.get_by_role("alert")).to_contain_text("not running")
    expect(user.page.get_by_role("alert")).to_contain_text("“too late” was not saved")
    expect(user.cell(0, 0)).to_have_text("typed")

    user = new_user(address := start()[1])
    user.page.goto(address)
    user.page.get_by_role("link", name="nouns").click()
    user.go("Work on the lexicon")
    expect(user.cell(0, 0)).to_have_text("typed")
    exported = Client(f"{address}projects/nouns/").export("confirmed")[1].decode()
    assert all(word in exported for word in saved)


def test_a_half_written_change_is_rolled_back(client, folder):
    """The kill comes after SQLite has begun to overwrite the project's file."""
    project = client.project("nouns.csv", table_with_gaps())
    project.edit(0, "N;GEN;SG", "kept")
    file = folder / "nouns/project.sqlite"
    size = file.stat().st_size
    script = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('PRAGMA cache_size = 1');"
        "d.execute('UPDATE edits SET forms = zeroblob(900000)'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", script, file], check=False)
    assert file.stat().st_size > size
    assert b"kept" in project.export("confirmed")[1]


def test_a_kill_leaves_no_half_of_a_project_and_no_worker_and_the_answer_can_go_on(start, new_user, folder):
    process, address = start()
    project = Client(address).project("nouns.csv", table_with_gaps())
    release = threading.Event()

    def slowly():
        yield b"lemma,N;PL\n"
        release.wait()

    def upload():
        with contextlib.suppress(requests.RequestException):
            Client(address).post("upload", params={"name": "half.csv", "size": 999}, data=slowly())

    threading.Thread(target=upload, daemon=True).start()
    eventually(lambda: list(folder.glob(".*/original/half.csv")))
    project.post("ask/audit")
    (worker,) = eventually(psutil.Process(process.pid).children)
    process.kill()
    release.set()
    with contextlib.suppress(psutil.NoSuchProcess):
        eventually(lambda: worker.status() == psutil.STATUS_ZOMBIE)

    user = new_user(start()[1])
    user.page.goto(user.address)
    expect(user.page.locator(".list a")).to_have_text(["nouns"])
    user.page.get_by_role("link", name="nouns").click()
    expect(user.page.locator("#job-1")).to_contain_text("Stopped, because the workbench was closed.")
    user.press("Go on")
    expect(user.page.locator("#job-1")).to_contain_text("probable error")


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_two_workbenches_share_a_folder_and_ctrl_c_ends_one_quietly(bench, client, start):
    process, address = start(bench.port)
    project = client.project("nouns.csv", table_with_gaps())
    project.export("confirmed")
    assert Client(f"{address}projects/nouns/").edit(0, "N;GEN;SG", "shared").ok
    assert b"shared" in project.export("confirmed")[1]
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 0


def test_a_newer_or_damaged_project_is_named_and_left_alone(client, folder):
    for name in ("newer", "damaged", "fine"):
        client.project(f"{name}.csv", table_with_gaps())
    with contextlib.closing(sqlite3.connect(folder / "newer/project.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    (folder / "damaged/project.sqlite").write_text("not a database" * 20)
    page = client.get().text
    assert "newer was saved by a newer wuglab" in page and "damaged could not be opened" in page
    assert "projects/fine/ask" in page


def test_a_project_can_be_renamed_and_the_same_file_makes_a_new_one(client, folder):
    client.project("nouns.csv", table_with_gaps()).edit(0, "N;GEN;SG", "kept")
    assert b"kept" not in client.project("nouns.csv", table_with_gaps()).export("confirmed")[1]
    (folder / "nouns").rename(folder / "field trip")
    assert b"kept" in Client(f"{client.address}projects/field trip/").export("confirmed")[1]
