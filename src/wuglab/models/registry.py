"""The models that `--model` can name."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from wuglab.errors import WuglabError

if TYPE_CHECKING:
    from wuglab.models.protocol import Learner

MODELS = ("transducer", "paper", "seq2seq", "analogy")


def _require_torch() -> None:
    if find_spec("torch") is None:
        raise WuglabError(
            "This model needs PyTorch, which is not installed. `--model analogy` works without it. "
            "On an Intel Mac, PyTorch comes from conda-forge: see docs/install.md."
        )


def learner(name: "str | Learner", device: str = "cpu") -> "Learner":
    """The learner of that name, or the user's own. PyTorch is not loaded until a network is built."""
    if not isinstance(name, str):
        return name
    if name not in MODELS:
        raise WuglabError(f"There is no model {name!r}. Choose one of: {', '.join(MODELS)}.")
    if name == "analogy":
        from wuglab.models.analogy import AnalogyLearner

        return AnalogyLearner()
    _require_torch()
    if name == "seq2seq":
        from wuglab.models.seq2seq import Seq2seqLearner

        return Seq2seqLearner(device=device)
    from wuglab.models.transducer import TransducerLearner

    return TransducerLearner(preset=name, device=device)
