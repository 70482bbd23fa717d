import subprocess
import sys
from pathlib import Path

import pytest

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from wuglab.cli.app import main; main(sys.argv[1:])"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["irregularity", "verbs.tsv"], 2),
        (["score", Path(__file__).with_name("format1") / "transducer.model", "verbs.tsv"], 2),
        (["irregularity", "verbs.tsv", "--model=analogy", "--derived=keep", "--jobs=1"], 0),
    ],
    ids=["training", "loading", "analogy"],
)
def test_without_pytorch_the_analogy_model_works_and_the_others_say_so(tmp_path, arguments, status):
    verbs = [start + end for start in "bdfgkl" for end in ("ank", "ick", "olt")]
    (tmp_path / "verbs.tsv").write_text("".join(f"{verb}\t{verb}ed\tV;PST\n" for verb in verbs))
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_TORCH, *arguments], cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, b"needs PyTorch" in done.stderr) == (status, status == 2), done.stderr
