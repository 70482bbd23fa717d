"""The layer for syntax around a model that does not keep its training rows."""

from wuglab.models.protocol import Fitted, State
from wuglab.models.syntax.habits import Habits
from wuglab.models.syntax.model import WithSyntax


class StoredSyntax(WithSyntax[Fitted]):
    def state(self) -> State:
        state, syntax = self.words.state(), {"habits": self.habits.saved(), "marks": self.marks}
        return State(state.config | {"syntax": syntax}, state.arrays)

    @classmethod
    def around(cls, words: Fitted, state: State) -> Fitted:
        """The restored model of words, inside the layer if it was fitted with one."""
        saved = state.config.get("syntax")
        return words if saved is None else cls(words, Habits.restored(saved["habits"]), saved["marks"])
