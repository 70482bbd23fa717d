"""Rebuild the list of words that decks keep out: python scripts/make_offensive_words.py WHEEL FOLDER

WHEEL is that of badwords-py (`pip download badwords-py`). FOLDER is the npm package naughty-words, which is
the List of Dirty, Naughty, Obscene and Otherwise Bad Words and has a few more languages.
"""

import gzip
import json
import re
import sys
import zipfile
from pathlib import Path

from wuglab.data.matching.language import language_code

TARGET = Path(__file__).parent.parent / "src/wuglab/studies/usage/decks/offensive.tsv.gz"


def main(wheel, folder):
    lists = [(file.stem, json.loads(file.read_bytes())) for file in Path(folder).glob("??.json")]
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if found := re.search(r"/words/([a-z]{2})\w*\.txt$", name):
                lists.append((found[1], archive.read(name).decode().splitlines()))
    rows = {
        f"{language_code(code)}\t{word.strip().lower()}\n" for code, words in lists for word in words if word
    }
    TARGET.write_bytes(gzip.compress("".join(["language\tword\n", *sorted(rows)]).encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
