"""Install wuglab as a user would, and run its main job: python scripts/check_install.py

One new environment gets the wheel of the working tree, and then the last commit from a git URL. Each must
give the same scores from the command line, a script and a notebook. The workbench must answer
a question. Only pip may use the network.
"""

import json
import os
import re
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
import tomllib
import urllib.request
import venv
from pathlib import Path

from install import ROOT, install_cpu_torch, tested_torch

LEXICON = "german wörter.csv"
VERBS = 20

# No `__main__` guard: a worker that ran this again would add a line to runs.txt.
JOB = f"""
import sys
from pathlib import Path

import wuglab

with open("runs.txt", "a") as runs:
    runs.write(OUT + "\\n")
package = Path(wuglab.__file__).resolve().parent
assert package.is_relative_to(Path(sys.prefix).resolve()), package
assert (package / "py.typed").exists()
result = wuglab.irregularity({LEXICON!r}, folds=2, jobs=2, out=OUT)
assert "torch" not in sys.modules, "The fits were not made by workers."
result
"""
RUN_NOTEBOOK = """
import sys, nbclient, nbformat

notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(sys.stdin.buffer.read().decode())])
nbclient.execute(notebook, kernel_name="python3")
nbformat.write(notebook, "job.ipynb")
"""


class Tripwire(socketserver.TCPServer):
    """Stands in for the network, as the proxy and the mirror. It counts connections and hangs up."""

    calls = 0

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def verify_request(self, *_: object) -> bool:
        self.calls += 1
        return False


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {problem}")


def run(*command: object, status: int = 0, **settings: object) -> str:
    """The command's standard error."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", **settings)
    require(done.returncode == status, f"{words} ended with {done.returncode}\n{done.stdout}\n{done.stderr}")
    return done.stderr


class User:
    """Someone with the environment's programs, an empty folder, an empty cache and no network."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder, self.network = programs, folder, Tripwire()
        folder.mkdir()
        kept = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().endswith("_PROXY") and not name.startswith(("PYTHON", "WUGLAB"))
        }
        exits = ("WUGLAB_MIRROR", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
        homes = ("WUGLAB_CACHE", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        self.environment = (
            kept
            | dict.fromkeys(exits, f"http://{self.network.address}")
            | {name: str(folder / name.lower()) for name in homes}
        )

    def run(self, program: str, *arguments: object, **settings: object) -> str:
        return run(self.programs / program, *arguments, cwd=self.folder, env=self.environment, **settings)


def check_main_job(user: User) -> None:
    lines = (ROOT / "docs" / "german-verbs.csv").read_bytes().splitlines(keepends=True)
    (user.folder / LEXICON).write_bytes(b"".join(lines[: VERBS + 1]))
    (user.folder / "job.py").write_text(f"OUT = 'script'{JOB}", "utf-8")

    user.run("wuglab", "check", "example")
    user.run("wuglab", "irregularity", LEXICON, "--folds=2", "--jobs=2", "--figures=pdf", "--out=command")
    user.run("python", "job.py")
    user.run("python", "-c", RUN_NOTEBOOK, input=f"OUT = 'notebook'{JOB}")

    summary = json.loads((user.folder / "command" / "summary.json").read_bytes())
    require(summary["lexemes"] == VERBS and "model:transducer" in summary["signature"], f"summary: {summary}")
    require(list(user.folder.glob("command/figures/*.pdf")), "no figure was written")
    scores = {(user.folder / way / "cells.tsv").read_bytes() for way in ("command", "script", "notebook")}
    require(len(scores) == 1, "the command, the script and the notebook give different scores")
    require(
        (user.folder / "runs.txt").read_text().split() == ["script", "notebook"], "a worker reran the job"
    )
    outputs = json.loads((user.folder / "job.ipynb").read_bytes())["cells"][0]["outputs"]
    require("<iframe" in str(outputs[-1].get("data")), "the notebook does not show the report")
    for output in outputs:
        text = output.get("text") or output["data"].get("text/plain")
        require("Warning" not in str(text), f"the notebook shows {text}")

    require(user.network.calls == 0, "the main job asked for the network")
    user.run("wuglab", "check", "deu", status=2)
    require(user.network.calls > 0, "a download went unnoticed, so the check above proves nothing")


def check_workbench(user: User) -> None:
    """Its pages and their scripts are in the package, and its worker finds the package too."""
    command = [user.programs / "wuglab", "serve", "--no-browser", "--port=0", "--folder=projects"]
    direct, calls = urllib.request.build_opener(urllib.request.ProxyHandler({})), user.network.calls
    with subprocess.Popen(command, cwd=user.folder, env=user.environment, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"(http://[^/]+)(\S+)", server.stdout.readline().decode())
            require(address, "the workbench did not start")

            def fetch(path: str, form: object = None) -> str:
                body = None if form is None else json.dumps(form).encode()
                with direct.open(address[1] + path, body, timeout=120) as answer:
                    return answer.read().decode()

            table = json.loads(fetch(f"{address[2]}example", {"which": "gaps"}))["go"]
            project = table.removesuffix("table")
            for page in (address[2], table, f"{project}lexicon", f"{project}word", f"{project}ask/fill"):
                for asset in re.findall(r'"([^"]+/static/[^"]+)"', fetch(page)):
                    require(fetch(asset), f"{asset} is empty")
            require("wugs" in fetch(f"{project}word/forms?lemma=wug"), "the workbench cannot inflect a word")
            answer, end = json.loads(fetch(f"{project}ask/fill", {}))["go"], time.monotonic() + 120
            while "data-live" in fetch(answer) and time.monotonic() < end:
                time.sleep(0.5)
            require("<iframe" in fetch(answer), f"the workbench gave no report:\n{fetch(answer)}")
        finally:
            server.terminate()
    require(user.network.calls == calls, "the workbench asked for the network")


def check_missing_extras(user: User) -> None:
    needs = {
        "dask": ["irregularity", "example", "--scheduler", f"tcp://{user.network.address}"],
        "russian": ["check", "opencorpora"],
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for extra in sorted(project["optional-dependencies"].keys() - {"dev"}):
        message = user.run("wuglab", *needs[extra], status=2)
        require(f"pip install 'wuglab[{extra}]'" in message, f"without {extra}: {message}")
        print(f"  {message.splitlines()[-1]}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="wuglab ü ") as name:
        folder = Path(name).resolve()
        venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = [programs / "python", "-m", "pip"]
        install = [*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt"]

        install_cpu_torch(programs / "python", tested_torch())
        print("From the wheel", flush=True)
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        run(*install, *folder.glob("wuglab-*.whl"), "ipykernel", "nbclient")
        user = User(programs, folder / "from wheel")
        check_main_job(user)
        check_workbench(user)
        check_missing_extras(user)

        print("From a git URL", flush=True)
        run(*pip, "uninstall", "--yes", "wuglab")
        run(*install, f"git+{ROOT.as_uri()}")
        check_main_job(User(programs, folder / "from git"))
    print("Both installs ran the main job offline: as a command, in a script and in a notebook.")
    print("The workbench answered a question offline.")


if __name__ == "__main__":
    main()
