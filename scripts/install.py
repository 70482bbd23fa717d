"""Install wuglab into this Python, with PyTorch's small build for the CPU: python scripts/install.py

On Linux, pip alone takes the build for NVIDIA cards, which is several gigabytes. Other arguments go to
`pip install`, as in `python scripts/install.py '.[dask,russian]'`.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TORCH_INDEX = "https://download.pytorch.org/whl/cpu"


def pip(python: object, *arguments: object, silent: bool = False) -> bool:
    command = [str(word) for word in (python, "-m", "pip", *arguments)]
    return subprocess.run(command, capture_output=silent).returncode == 0


def lowest_versions() -> dict[str, str]:
    """The lowest version that pyproject.toml allows of each library that users get."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [
        line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines
    ]
    lowest = {}
    for line in [*project["dependencies"], *extras]:
        if not (found := re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", line)):
            sys.exit(f"pyproject.toml gives no lowest version in {line!r}.")
        lowest[found[1]] = found[2]
    return lowest


def tested_torch() -> str:
    return re.findall(r"^torch==(.+)$", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE)[0]


def install_cpu_torch(python: object, version: str) -> None:
    """Only Linux needs this: elsewhere the usual build is the CPU's. An installed PyTorch is left alone."""
    if sys.platform != "linux" or pip(python, "show", "torch", silent=True):
        return
    print(f"Installing PyTorch {version} for the CPU.", flush=True)
    # Without its dependencies, so that nothing else comes from the second index.
    wheel = ["install", "--quiet", "--no-deps", "--retries=1", f"torch=={version}+cpu"]
    index = os.environ.get("WUGLAB_TORCH_INDEX", TORCH_INDEX)
    # A mirror or a folder of wheels that pip is set up with may have it already.
    if not pip(python, *wheel, silent=True) and not pip(python, *wheel, "--index-url", index):
        print(
            f"The CPU build could not be had from {index}. Going on with the usual build, which works too "
            "but takes several gigabytes. Press Ctrl-C to stop.",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--gpu", action="store_true", help="take PyTorch's usual build, for NVIDIA cards")
    parser.add_argument(
        "--lowest", action="store_true", help="take the lowest allowed version of each library"
    )
    options, arguments = parser.parse_known_args()
    pins = lowest_versions() if options.lowest else {}
    if not options.gpu:
        install_cpu_torch(sys.executable, pins.get("torch") or tested_torch())
    pinned = [f"{name}=={version}" for name, version in pins.items()]
    sys.exit(0 if pip(sys.executable, "install", *(arguments or [ROOT]), *pinned) else 1)


if __name__ == "__main__":
    main()
