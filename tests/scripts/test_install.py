"""scripts/install.py, against package indexes on loopback that hold empty stand-ins for PyTorch."""

import os
import subprocess
import sys
import threading
import venv
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distributions
from pathlib import Path

import pip
import pytest

ROOT = Path(__file__).parent.parent.parent
TESTED = next(
    line[7:] for line in (ROOT / "constraints.txt").read_text().split() if line.startswith("torch==")
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has two builds")


def publish(index, version):
    (index / "torch").mkdir(parents=True, exist_ok=True)
    about = f"torch-{version}.dist-info"
    with zipfile.ZipFile(index / "torch" / f"torch-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/RECORD", "")


@pytest.mark.parametrize(
    ("cpu_build_at", "options", "installed", "asks_pytorch"),
    [
        ("pytorch", [], f"{TESTED}+cpu", True),
        ("usual", [], f"{TESTED}+cpu", False),
        ("nowhere", [], "99.0", True),
        ("pytorch", ["--gpu"], "99.0", False),
    ],
)
def test_the_cpu_build_is_preferred(tmp_path, cpu_build_at, options, installed, asks_pytorch):
    publish(tmp_path / "usual", "99.0")
    publish(tmp_path / cpu_build_at, f"{TESTED}+cpu")
    venv.create(tmp_path / "venv", symlinks=True)
    packages = next(tmp_path.glob("venv/lib/*/site-packages"))
    (packages / "pip").symlink_to(Path(pip.__file__).parent)
    asked = []

    class Index(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Index, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        settings = {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_CACHE_DIR": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_INDEX_URL": f"{address}/usual",
            "WUGLAB_TORCH_INDEX": f"{address}/pytorch",
        }
        command = [tmp_path / "venv/bin/python", ROOT / "scripts/install.py", *options, "torch>=2"]
        done = subprocess.run(command, env=settings, capture_output=True, text=True)
        server.shutdown()
    assert done.returncode == 0, done.stderr
    assert [found.version for found in distributions(path=[str(packages)])] == [installed]
    assert any(path.startswith("/pytorch") for path in asked) == asks_pytorch
    assert ("several gigabytes" in done.stdout) == (cpu_build_at == "nowhere")
