"""`wuglab deck`: flash cards for the forms that a learner will really meet."""

import zipfile
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from wuglab.data.tables.frames import Frame
from wuglab.data.tables.table import frame_digest
from wuglab.data.treebank.files import TreebankSource
from wuglab.errors import WuglabError
from wuglab.messages import Mention, when_saving
from wuglab.notes import Notes, listening
from wuglab.options.declare import declared
from wuglab.options.saving import Place
from wuglab.results.command import command
from wuglab.results.origin import Origin
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.results.single_file import claim_file, writing
from wuglab.results.writers import write_tsv, write_xlsx
from wuglab.studies.usage.decks.building import build_deck
from wuglab.studies.usage.decks.cards import COLUMNS, Deck
from wuglab.studies.usage.decks.edited import is_card_table, read_cards
from wuglab.studies.usage.decks.report import deck_page, finding, without_card
from wuglab.studies.usage.options import DeckOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)

_FORMATS = (".apkg", ".tsv", ".xlsx", ".html")
_FOR_TABLES = ("out", "xlsx", "figures", "encoding", "language")
_STAMP = b"wuglab deck 1"


class DeckResult(Result):
    """`cards` has a row a card, the commonest form first. A folder also gets `deck.apkg` and a worksheet."""

    def __init__(self, data: Deck, signature: str) -> None:
        self._data = data
        self.cards = data.cards.select(COLUMNS).with_row_index("rank", 1)
        summary: dict[str, Any] = {
            "treebank": data.name,
            "cards": self.cards.height,
            "lexemes": self.cards.n_unique(["lemma", "pos"]),
        }
        if choice := data.choice:

            def shares(covered: float) -> dict[str, float]:
                return {"coverage": covered / choice.tokens, "word_coverage": covered / choice.words}

            summary |= {
                "pos": list(choice.core),
                "words": choice.words,
                "tokens": choice.tokens,
                **shares(int(self.cards["count"].sum())),
                "chosen": {"forms": choice.forms.height, **shares(int(choice.forms["count"].sum()))},
                "without_card": data.without_card,
                "full_paradigms": {"lexemes": choice.full_lexemes, **shares(choice.full_covered)},
            }
        super().__init__("deck", {"cards": self.cards}, summary, signature)

    def describe(self) -> str:
        return finding(self._data)

    def write(self, file: str | PathLike[str]) -> Path:
        """Write one file: an Anki package (.apkg), the table (.tsv or .xlsx), or the worksheet (.html)."""
        with listening(when_saving("file")), writing(_checked(file), self.origin, _is_stamped) as draft:
            self._write_file(draft)
        return Path(file).expanduser()

    @classmethod
    def check_out(cls, out: Place, command: str, origin: Origin, xlsx: bool, figures: str | None) -> None:
        folder = Path(out).expanduser().resolve()
        if mine := [file for file in origin.files if file.parent == folder and is_card_table(file)]:
            raise WuglabError(f"{out} holds your edited {mine[0].name}. Give --out a new folder.")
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
        self._write_file(folder / "worksheet.html")

    def _write_file(self, path: Path) -> None:
        from wuglab.studies.usage.decks.anki import write_anki
        from wuglab.studies.usage.decks.worksheet import worksheet

        if path.suffix.lower() == ".html":
            path.write_bytes(worksheet(self._data).encode())
            return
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
def deck(treebank: TreebankSource | Frame, **options: Unpack[DeckOptions]) -> DeckResult:
    """Make cards for the commonest `lexemes`: for each, the fewest forms that make up `cover` of its use.

    In place of a treebank, give a table of cards that you have edited. `out` is an Anki package (.apkg), a
    table (.tsv, .xlsx), a worksheet (.html), or a folder for all three and a report.
    """
    if is_card_table(treebank):
        given = dict(options)
        for name, option in declared(DeckOptions).items():
            if name not in _FOR_TABLES and given[name] != option.default:
                raise WuglabError(
                    f"{Mention(name).flag} is for making cards from a treebank. A table of cards is taken as "
                    "it is, so make the change in the table."
                )
        data = read_cards(treebank, options["encoding"], options["language"])
        return DeckResult(data, signature({}, {"cards": frame_digest(data.cards)}))
    data, signed = build_deck(cast(TreebankSource, treebank), options)
    for reason in without_card(data):
        log.info(reason)
    return DeckResult(data, signed)
