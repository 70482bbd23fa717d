"""What the options ask for: which cells, which known properties, and how much each lexeme counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import HEADWORD, LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError
from wuglab.models.patterns.systems import LEAST_LEXEMES, LEMMA, System, systems
from wuglab.models.strings.arrays import Floats, Ints
from wuglab.notes import Notes
from wuglab.report.wording import counted, listed

log = Notes(__name__)

_COMMA = re.compile(r",(?![^(]*\))")  # Not the one in PSS(1,SG).


@dataclass(frozen=True, eq=False)
class Subject:
    """A system with a weight for each lexeme, and a number for its `known` properties if any are."""

    system: System
    weights: Floats
    known: Ints | None


def names(option: str | Sequence[str] | None) -> list[str]:
    parts = [option] if isinstance(option, str) else option or []
    return [name.strip() for part in parts for name in _COMMA.split(part) if name.strip()]


def choose(lexicon: Lexicon, pos: str | None, cells: list[str], most: int) -> list[System]:
    """The systems to measure, with the cells that were asked for."""
    if pos is not None:
        present = lexicon.rows["pos"].unique().sort().to_list()
        if not (meant := [name for name in present if name.casefold() == pos.casefold()]):
            has = f"It has {listed(present)}." if any(present) else "Leave out --pos."
            raise WuglabError(f"{lexicon.name} has no part of speech {pos!r}. {has}")
        lexicon = replace(lexicon, rows=lexicon.rows.filter(pl.col("pos").is_in(meant)))
    found = systems(lexicon, with_lemma=LEMMA in cells)
    if cells:
        found = _with_cells(found, cells, lexicon.name)
    found = [_best_attested(system, most) for system in found]
    usable = [system for system in found if len(system.paradigms.pairs(LEAST_LEXEMES))]
    if not usable:
        cure = "Name at least two such cells in --cells." if cells else "Add more paradigms."
        raise WuglabError(
            f"{lexicon.name}: no two cells are both filled in {LEAST_LEXEMES} or more lexemes. {cure}"
        )
    if idle := [system.pos or "(none)" for system in found if system not in usable]:
        log.info("These parts of speech have too few lexemes or cells to compare: %s.", listed(idle))
    if merged := usable[0].paradigms.words.inventory.merged:
        equal = ", ".join(f"{sound} as {like}" for sound, like in merged.items())
        log.info("The table of sounds gives some of them the same features, so patterns treat %s.", equal)
    return usable


def _with_cells(found: list[System], wanted: list[str], name: str) -> list[System]:
    """A name means the cell that is called so. Failing that, it means all the cells that have its tags."""
    cells = [
        (system, number, own, _parts(own) | _parts(tags))
        for system in found
        for number, (tags, own) in enumerate(system.cells.iter_rows())
    ]
    chosen: dict[System, set[int]] = {system: set() for system in found}
    for cell in wanted:
        parts = _parts(cell)
        meant = (
            [entry for entry in cells if entry[2] == cell]
            or [
                entry
                for entry in cells
                if _parts(entry[2]) | {entry[0].pos.casefold()} == parts | {entry[0].pos.casefold()}
            ]
            or [entry for entry in cells if parts <= entry[3]]
        )
        if not meant:
            known = [entry[2] for entry in cells]
            near = get_close_matches(cell, known, cutoff=0.3) or known[:3]
            raise WuglabError(f"--cells: {name} has no cell {cell!r}. It has cells such as {listed(near)}.")
        for system, number, _, _ in meant:
            chosen[system].add(number)
    return [system.keep(np.array(sorted(numbers))) for system, numbers in chosen.items() if numbers]


def _parts(cell: str) -> set[str]:
    return set(split_tags(re.sub(r"(?<!\bv)\.", ";", cell.casefold())))  # V.PTCP is one tag.


def _best_attested(system: System, most: int) -> System:
    if len(system.cells) <= most:
        return system
    log.warning(
        "The paradigm%s has %s. Only the %s that most lexemes have are compared; choose others with --cells, "
        "or more with --max-cells.",
        system.pos and f" of {system.pos}", counted(len(system.cells), "cell"), most,
    )  # fmt: skip
    lexemes = np.count_nonzero(system.paradigms.forms, axis=1)
    return system.keep(np.sort(np.argsort(-lexemes, kind="stable")[:most]))


def properties(lexicon: Lexicon, wanted: list[str]) -> list[str]:
    """The columns of the lexemes that these names mean."""
    columns = lexicon.lexemes.drop(*LEXEME, "identifier", "label").columns
    folded = {column.casefold(): column for column in columns}
    for name in wanted:
        if name.casefold() not in folded:
            cure = (
                f"Its lexemes have {listed(columns)}."
                if columns
                else "Add it to the table under a header, or to the lexemes of a Paralex package."
            )
            raise WuglabError(
                f"--known: {lexicon.name} has no column {name!r} that describes lexemes. {cure}"
            )
    found = list(dict.fromkeys(name if name in columns else folded[name.casefold()] for name in wanted))
    for column in found:
        if missing := lexicon.lexemes[column].null_count():
            log.warning(
                "The column %s is empty for %s. That counts as a value of its own.",
                column,
                counted(missing, "lexeme"),
            )
    return found


def subject(system: System, known: list[str], frequencies: Frequencies | None) -> Subject:
    values = system.lexemes.select(pl.struct(known).rank("dense")).to_series().to_numpy() if known else None
    weights = np.ones(len(system.lexemes)) if frequencies is None else _tokens(system, frequencies)
    return Subject(system, weights, None if values is None else values.astype(np.int64))


def _tokens(system: System, frequencies: Frequencies) -> Floats:
    """A lexeme's own frequency, or else the sum over its distinct forms."""
    forms = system.paradigms.rows.select("lexeme", "form").unique(maintain_order=True)
    counts = frequencies.lookup(forms["form"])["frequency"].fill_null(0).to_numpy()
    sums = np.bincount(forms["lexeme"].to_numpy(), counts, len(system.lexemes))
    lexemes = frequencies.fill_lexemes(system.lexemes.select(HEADWORD).with_columns(frequency=sums))
    weights = lexemes["frequency"].to_numpy()
    if unseen := int((weights <= 0).sum()):
        log.warning(
            "%s of %s%s have no frequency in %s, and so count for nothing.",
            f"{unseen:,}",
            counted(len(weights), "lexeme"),
            system.pos and f" ({system.pos})",
            frequencies.name,
        )
    return weights.clip(0)
