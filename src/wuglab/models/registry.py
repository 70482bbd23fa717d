"""The models that `--model` can name."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

from wuglab.errors import WuglabError

if TYPE_CHECKING:
    from wuglab.data.lexicon.lexicon import Lexicon
    from wuglab.models.protocol import Learner

_L = TypeVar("_L", bound="Learner")

MODELS = ("transducer", "paper", "seq2seq", "analogy", "rules")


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
    if name == "rules":
        from wuglab.models.generalisation.model import RulesLearner

        return RulesLearner()
    _require_torch()
    if name == "seq2seq":
        from wuglab.models.seq2seq import Seq2seqLearner

        return Seq2seqLearner(device=device)
    from wuglab.models.transducer import TransducerLearner

    return TransducerLearner(preset=name, device=device)


def for_lexicon(chosen: _L, lexicon: "Lexicon") -> _L:
    """The learner, told which sounds the lexicon's symbols stand for if it has a use for that."""
    adapt = getattr(chosen, "for_lexicon", None)
    return adapt(lexicon) if adapt else chosen
