"""The models that `--model` can name."""

from typing import TYPE_CHECKING

from wuglab.errors import WuglabError

if TYPE_CHECKING:
    from wuglab.models.protocol import Learner

MODELS = ("transducer", "paper", "analogy")


def learner(name: str, device: str = "cpu") -> "Learner":
    """The learner of that name. PyTorch is not loaded until a neural model is fitted or restored."""
    if name not in MODELS:
        raise WuglabError(f"There is no model {name!r}. Choose one of: {', '.join(MODELS)}.")
    if name == "analogy":
        from wuglab.models.analogy import AnalogyLearner

        return AnalogyLearner()
    from wuglab.models.transducer import TransducerLearner

    return TransducerLearner(preset=name, device=device)
