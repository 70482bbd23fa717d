"""Speed and memory of the CoNLL-U reader and the treebank commands: python benchmarks/treebank_speed.py DATA

The input is every treebank in DATA/ud in one plain file, cut to a million words or repeated to ten million.
Each measurement runs in a process of its own.
"""

import gzip
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MEASURE = """
import resource, sys, time
{setup}
path, start, cpu = sys.argv[1], time.perf_counter(), time.process_time()
words = {work}
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(words, seconds, time.process_time() - cpu, peak)
"""
READER = ("from wuglab.data.treebank.treebank import read_treebank", "read_treebank(path).words.height")
PEER = (
    "import conllu",
    "sum(isinstance(word['id'], int) for sentence in conllu.parse_incr(open(path, encoding='utf-8'))"
    " for word in sentence)",
)
COVERAGE = ("import wuglab", "wuglab.coverage(path).treebanks[0]['words']")
PROFILE = ("import wuglab", "wuglab.profile(path, out=path + '-profile').summary['words']")
DECK = ("import wuglab", "wuglab.deck(path, out=path + '.apkg').summary['words']")


def measure(name, task, path):
    code = MEASURE.format(setup=task[0], work=task[1])
    output = subprocess.run([sys.executable, "-c", code, path], check=True, stdout=subprocess.PIPE).stdout
    words, seconds, cpu, peak = map(float, output.split())
    print(f"{name:<10}{words:>12,.0f} words {seconds:6.2f} s ({cpu:5.2f} s of CPU) {peak / 1e9:5.2f} GB")
    return seconds


def write_million(data, path):
    words = 0
    with path.open("wb") as out:
        for file in sorted(data.glob("ud/*/*.conllu.gz")):
            with gzip.open(file) as lines:
                for line in lines:
                    out.write(line)
                    words += line.partition(b"\t")[0].isdigit()
                    if words >= 1_000_000 and not line.strip():
                        return


def main(data):
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.conllu"), Path(folder, "large")
        write_million(data, small)
        ours = measure("wuglab", READER, small)
        print(f"{measure('conllu', PEER, small) / ours:.1f} times as fast as the conllu package")
        for name, task in (("coverage", COVERAGE), ("profile", PROFILE), ("deck", DECK)):
            measure(name, task, small)
        large.mkdir()
        for copy in range(10):
            (large / f"{copy}.conllu").hardlink_to(small)
        measure("wuglab", READER, large)
        measure("coverage", COVERAGE, large)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
