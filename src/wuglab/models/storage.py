"""The model file: safetensors arrays under a JSON header. It holds no code, and loading it runs none."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from wuglab.errors import WuglabError
from wuglab.models.protocol import State

FORMAT = 2  # Models of format 1 lack the layer for phrases and reduplication, and are read as they are.
_KEY = "wuglab"


@dataclass(frozen=True)
class ModelFile:
    """The state of each member of an ensemble, and JSON values `about` them."""

    about: dict[str, Any]
    members: list[State]

    def digest(self) -> str:
        """A hash of all the content."""
        content = [self.about, [member.config for member in self.members]]
        total = hashlib.sha256(json.dumps(content).encode())
        for name, array in sorted(self._arrays().items()):
            total.update(f"{name} {array.dtype.name} {array.shape}".encode())
            total.update(array.tobytes())
        return total.hexdigest()

    def write(self, path: Path) -> None:
        configs = [member.config for member in self.members]
        header = {"format": FORMAT, "about": self.about, "members": configs, "digest": self.digest()}
        path.write_bytes(save(self._arrays(), {_KEY: json.dumps(header)}))

    @classmethod
    def read(cls, path: Path) -> "ModelFile":
        if not path.is_file():
            raise WuglabError(f"There is no model file {path}. Make one with `wuglab train`.")
        try:
            with safe_open(path, "numpy") as file:
                header = json.loads(file.metadata()[_KEY])
                if header["format"] not in range(1, FORMAT + 1):
                    raise WuglabError(
                        f"{path} is a model of format {header['format']!r}, and this wuglab reads formats "
                        f"up to {FORMAT}. Use the version that made it, or train it again."
                    )
                members = [State(config, {}) for config in header["members"]]
                for key in file.keys():  # noqa: SIM118
                    member, _, name = key.partition("/")
                    members[int(member)].arrays[name] = file.get_tensor(key)
            saved = cls(header["about"], members)
            if saved.digest() == header["digest"]:
                return saved
        except (SafetensorError, LookupError, TypeError, ValueError):
            pass
        if starts_as_model(path):
            raise WuglabError(f"The model {path} is cut off or damaged. Copy it again, or train it again.")
        raise WuglabError(f"{path} is not a wuglab model. Give a file that `wuglab train` wrote.")

    def _arrays(self) -> dict[str, NDArray[Any]]:
        return {
            f"{number}/{name}": np.asarray(array, order="C")
            for number, member in enumerate(self.members)
            for name, array in member.arrays.items()
        }


def starts_as_model(path: Path) -> bool:
    """Safetensors puts eight bytes of length before its header, and the metadata first in it."""
    with path.open("rb") as file:
        return file.read(64)[8:].startswith(f'{{"__metadata__":{{"{_KEY}"'.encode())
