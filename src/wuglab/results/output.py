"""What a public function returns: a result, or a trained model."""

from pathlib import Path

from wuglab.notes import Note
from wuglab.options.saving import Place
from wuglab.results.origin import Origin


class Output:
    """It has the `notes` of the run that made it, knows its `origin`, and can be saved as `out` asks."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        self.origin = Origin()

    @classmethod
    def check_out(cls, out: Place, command: str, origin: Origin, xlsx: bool, figures: str | None) -> None:
        """Refuse a place that `save_out` could not write to, before the work starts."""
        raise NotImplementedError

    def save_out(self, out: Place, xlsx: bool, figures: str | None) -> Path:
        raise NotImplementedError
