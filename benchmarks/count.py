"""`wuglab count` against gensim's segment_wiki followed by NLTK's tokens, on the same dump.

    python benchmarks/count.py DATA [PYTHON]

PYTHON is an interpreter that has gensim and nltk (default: this one). Both sides get all cores and are
timed as whole commands. NLTK runs the two steps of `word_tokenize`, but with an untrained sentence
splitter, which needs no download.
"""

import bz2
import csv
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

COPIES = 5


def nltk_counts(text):
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    words = NLTKWordTokenizer()
    sentences = PunktSentenceTokenizer().tokenize(text)
    return Counter(token.lower() for sentence in sentences for token in words.tokenize(sentence))


def peer(dump, out):
    import nltk  # noqa: F401  Imported once, before the workers fork.
    from gensim.scripts.segment_wiki import segment_all_articles

    total = Counter()
    with Pool() as pool:
        articles = segment_all_articles(dump, workers=os.cpu_count())
        texts = ("\n".join(text for _, text in sections) for _, sections in articles)
        for counts in pool.imap_unordered(nltk_counts, texts):
            total.update(counts)
    with Path(out).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows([("word", "count"), *total.most_common()])


def timed(*command):
    """Seconds, and the peak memory of the largest process in MB."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def read_list(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["word"]: int(row["count"]) for row in csv.DictReader(file, delimiter="\t")}


def main(data, python=sys.executable):
    dump = next(Path(data, "wikipedia").glob("*.bz2"))
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs, longer = (Path(scratch, name) for name in ("ours.tsv", "theirs.tsv", "longer.xml.bz2"))
        xml = bz2.decompress(dump.read_bytes())
        first, last = xml.index(b"<page>"), xml.rindex(b"</mediawiki>")
        pages = bz2.compress(xml[first:last])  # One stream after another, as in a multistream dump.
        longer.write_bytes(bz2.compress(xml[:first]) + pages * COPIES + bz2.compress(xml[last:]))
        for copies, path in ((COPIES, longer), (1, dump)):
            seconds, memory = timed(sys.executable, "-m", "wuglab", "count", path, "--out", ours)
            peer_seconds, _ = timed(python, __file__, "--peer", path, theirs)
            print(
                f"{copies} x dump, {copies * len(xml) / 1e6:.0f} MB of XML: wuglab {seconds:.2f} s "
                f"({memory:.0f} MB), gensim + NLTK {peer_seconds:.2f} s: {peer_seconds / seconds:.1f} times"
            )
        found, expected = read_list(ours), read_list(theirs)
        for copies in (COPIES, 5 * COPIES):  # The same vocabulary in ever more text.
            text = Path(scratch, "text.txt")
            with text.open("wb") as file:
                file.writelines([xml[first:last]] * copies)
            seconds, memory = timed(sys.executable, "-m", "wuglab", "count", text, "--out", ours)
            print(f"{text.stat().st_size / 1e6:.0f} MB of plain text: {seconds:.2f} s ({memory:.0f} MB)")
    common = [word for word in expected if word.isalpha()][:5000]
    logs = ([math.log1p(counts.get(word, 0)) for word in common] for counts in (found, expected))
    print(f"log counts of the peer's 5,000 commonest words: r = {statistics.correlation(*logs):.3f}")


if __name__ == "__main__":
    peer(*sys.argv[2:]) if sys.argv[1] == "--peer" else main(*sys.argv[1:])
