"""`wuglab deck`: flash cards for the forms that a learner will really meet."""

import zipfile
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from wuglab.data.treebank.cells import OPEN_CLASSES, infer_paradigm, infer_paradigms
from wuglab.data.treebank.features import parse_selection
from wuglab.data.treebank.files import TreebankSource
from wuglab.data.treebank.treebank import read_treebank
from wuglab.errors import WuglabError
from wuglab.messages import when_saving
from wuglab.notes import listening
from wuglab.options.saving import Place
from wuglab.results.command import command
from wuglab.results.origin import Origin
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.results.single_file import claim_file, writing
from wuglab.results.writers import write_tsv, write_xlsx
from wuglab.studies.usage.cards import Deck, build_deck
from wuglab.studies.usage.deck_report import deck_page, finding
from wuglab.studies.usage.dictionary import entry_table
from wuglab.studies.usage.options import DeckOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

_FORMATS = (".apkg", ".tsv", ".xlsx")
_STAMP = b"wuglab deck 1"


class DeckResult(Result):
    """`cards` has a row a card, the commonest form first. A saved folder also holds `deck.apkg`."""

    def __init__(self, data: Deck, signature: str) -> None:
        self._data = data
        self.cards = entry_table(data.cards).with_row_index("rank", 1)
        summary = {
            "treebank": data.name,
            "pos": data.pos,
            "cards": self.cards.height,
            "lexemes": data.lexemes,
            "words": data.words,
            "tokens": data.tokens,
            "coverage": data.covered / data.tokens,
            "word_coverage": data.covered / data.words,
            "full_paradigms": {
                "lexemes": data.full_lexemes,
                "coverage": data.full_covered / data.tokens,
                "word_coverage": data.full_covered / data.words,
            },
        }
        super().__init__("deck", {"cards": self.cards}, summary, signature)

    def describe(self) -> str:
        return finding(self._data)

    def write(self, file: str | PathLike[str]) -> Path:
        """Write one file: an Anki package (.apkg), or the table (.tsv or .xlsx)."""
        with listening(when_saving("file")), writing(_checked(file), self.origin, _is_stamped) as draft:
            self._write_file(draft)
        return Path(file).expanduser()

    @classmethod
    def check_out(cls, out: Place, command: str, origin: Origin, xlsx: bool, figures: str | None) -> None:
        if not _is_file(out):
            super().check_out(out, command, origin, xlsx, figures)
        elif xlsx or figures:
            raise WuglabError(f"--xlsx and --figures add files to a folder, but {out} is one file.")
        else:
            claim_file(_checked(out), origin, _is_stamped)

    def save_out(self, out: Place, xlsx: bool, figures: str | None) -> Path:
        return self.write(out) if _is_file(out) else self.save(out, xlsx, figures)

    def _write(self, folder: Path, xlsx: bool, figures: str | None) -> None:
        super()._write(folder, xlsx, figures)
        self._write_file(folder / "deck.apkg")

    def _write_file(self, path: Path) -> None:
        from wuglab.studies.usage.anki import write_anki

        if path.suffix.lower() == ".tsv":
            write_tsv(self.cards, path)
            return
        if path.suffix.lower() == ".apkg":
            write_anki(self._data, path)
        else:
            write_xlsx(self.tables, path)
        with zipfile.ZipFile(path, "a") as archive:
            archive.comment = _STAMP

    def page(self) -> "Page":
        return deck_page(self._data)


def _is_file(out: Place) -> bool:
    return bool(Path(out).suffix) and not Path(out).expanduser().is_dir()


def _checked(file: Place) -> Place:
    if Path(file).suffix.lower() not in _FORMATS:
        raise WuglabError(f"A deck cannot be saved as {file}. Give a name ending in {', '.join(_FORMATS)}.")
    return file


def _is_stamped(path: Path) -> bool:
    """Packages and workbooks are zip files. Anki and Excel drop the stamp when they save one."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == _STAMP
    return False


@command
def deck(treebank: TreebankSource, **options: Unpack[DeckOptions]) -> DeckResult:
    """Make cards for the commonest `lexemes`: for each, the fewest forms that make up `cover` of its use.

    `out` is an Anki package (.apkg), a table (.tsv, .xlsx), or a folder for both and a report.
    """
    lexemes, cover, min_count = options["lexemes"], options["cover"], options["min_count"]
    features = options["features"]
    if not 0 < cover <= 1:
        raise WuglabError("--cover is a share above 0 and at most 1, such as 0.7.")
    names = list(dict.fromkeys(name.upper() for name in parse_selection(options["pos"], "--pos")))
    if features and len(names) > 1:
        raise WuglabError("--features is for one part of speech. Name it, as in `--pos NOUN`.")

    source = read_treebank(treebank, options["encoding"])
    if tuple(names) == OPEN_CLASSES:  # Not every language inflects all three.
        paradigms = infer_paradigms(source)
    else:
        paradigms = [infer_paradigm(source, name, features) for name in names]
    settings = {
        "pos": ",".join(names),
        "features": paradigms[0].requested,
        "lexemes": lexemes,
        "cover": cover,
        "min_count": min_count,
    }
    data = build_deck(source, paradigms, lexemes, cover, min_count)
    return DeckResult(data, signature(settings, {"treebank": source.digest}))
