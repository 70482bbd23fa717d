"""A user of the workbench, with a browser or with plain requests."""

import subprocess
import sys
import time

import requests
from playwright.sync_api import expect
from toy_paradigms import nouns, wide, with_holes

PATIENCE = 90_000  # Milliseconds. A job starts a process, on a machine that may be busy.
expect.set_options(timeout=PATIENCE)


def table_with_gaps():
    return wide(with_holes(nouns(40))).write_csv()


def treebank():
    cases = {"NOM": "Nom", "GEN": "Gen", "DAT": "Dat", "LOC": "Loc", "SG": "Sing", "PL": "Plur"}
    words = [
        f"1\t{form}\t{lemma}\tNOUN\t_\tCase={cases[tags[2:5]]}|Number={cases[tags[6:]]}\t0\troot\t_\t_\n\n"
        * (1 + 7 * number % 23)
        for number, (lemma, form, tags) in enumerate(nouns(12).rows())
    ]
    return "".join(words)


def eventually(condition):
    end = time.monotonic() + PATIENCE / 1000
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return found


def started(folder, port=0):
    """`wuglab serve` as a process, and its address."""
    command = [
        sys.executable,
        "-m",
        "wuglab",
        "serve",
        "--no-browser",
        f"--port={port}",
        f"--folder={folder}",
    ]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    return process, process.stdout.readline().split()[-1]


class Client:
    """The requests that the pages' scripts make."""

    def __init__(self, address):
        self.address, self.http = address, requests.Session()
        self.http.trust_env = False

    def get(self, path="", **settings):
        return self.http.get(self.address + path, **settings)

    def post(self, path, values=None, **settings):
        return self.http.post(self.address + path, json=values, **settings)

    def upload(self, files, path="upload"):
        files = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
        query = {"name": list(files), "size": [len(content) for content in files.values()]}
        return self.post(path, params=query, data=b"".join(files.values()))

    def project(self, name, text):
        """A client whose addresses start at a new project."""
        return Client(f"{self.address}projects/{self.upload({name: text}).json()['go'].split('/')[-2]}/")

    def edit(self, row, tags, text, action="confirm", tab="one", seen=0):
        reading = self.get("lexicon/state").json()["reading"]
        edit = {"row": row, "cells": {tags: text}, "action": action, "tab": tab, "seen": seen}
        return self.post("lexicon/edit", edit | {"reading": reading})

    def export(self, kind):
        name = self.post("lexicon/export", {"kind": kind}).json()["download"].rpartition("/")[2]
        return name, self.get(f"exports/{name}").content


class User:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, name, content):
        self.page.goto(self.address)
        buffer = content.encode() if isinstance(content, str) else content
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose a file…")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": buffer})
        return self.page.locator("#finding")

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def tab_to(self, text):
        self.page.wait_for_load_state()
        for _ in range(30):
            self.page.keyboard.press("Tab")
            focused = self.page.evaluate("document.activeElement.id || document.activeElement.textContent")
            if focused.startswith(text):
                return
        raise AssertionError(f"Tab never reaches {text}")

    def go(self, name):
        self.page.locator("#finding, .top nav").first.wait_for()
        self.page.locator(".top nav").get_by_role("link", name=name).click()
        self.page.wait_for_load_state()

    def form(self, question):
        self.go("Ask")
        self.page.locator("a.card", has_text=question).click()
        self.page.wait_for_load_state()

    def report(self):
        return self.page.frame_locator("iframe").locator("body[data-ready]")

    def grid(self, name, content):
        self.open(name, content).wait_for()
        self.go("Work on the lexicon")
        self.settle()

    def settle(self):
        """Wait until every edit is saved, and the guesses have followed."""
        expect(self.page.locator("#grid")).to_have_attribute("aria-busy", "false")

    def cell(self, row, column):
        return self.page.locator(f"#cell-{row}-{column}")

    def download(self, action):
        with self.page.expect_download() as download:
            action()
        return download.value
