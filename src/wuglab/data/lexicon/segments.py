"""Words whose symbols are phonemes. Inside wuglab one character is one symbol, even for /t͡ʃ/."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from wuglab.data.io import limits
from wuglab.errors import WuglabError

_FIRST_CODE = 0xF0000  # Unicode's private-use plane 15.


@dataclass
class Spelling:
    """Turns words as users write them into strings of symbols, and back.

    For ordinary words both ways change nothing. With `segments`, spaces part the symbols, and each
    symbol of several characters gets a private-use character: the one at its place in `symbols`.
    A symbol met for the first time joins that list, so earlier words keep their meaning.
    """

    segments: bool = False
    symbols: list[str] = field(default_factory=list)

    def encode(self, word: str) -> str:
        return str(self.encode_all(pl.Series([unicodedata.normalize("NFC", word.strip())]))[0])

    def encode_all(self, words: pl.Series) -> pl.Series:
        """`encode` for words that are NFC already."""
        if not self.segments:
            return words
        pieces = words.str.extract_all(r"\S+")
        met = pieces.explode().drop_nulls().unique()
        new = set(met.filter(met.str.contains(r"..|\p{M}|[\x{F0000}-\x{FFFFF}]"))) - set(self.symbols)
        cure = "With --segments, spaces part the phonemes of a word."
        limits.refuse_past(
            limits.DISTINCT_SYMBOLS, len(self.symbols) + len(new), "The words", "distinct phonemes", cure
        )
        self.symbols += sorted(new)
        return pieces.list.eval(pl.element().replace(self.symbols, self._codes())).list.join("")

    def decode(self, frame: pl.DataFrame, columns: Iterable[str]) -> pl.DataFrame:
        """The frame with the words of these columns, where it has them, as users write them."""
        if not self.segments:
            return frame
        written = pl.element().replace(self._codes(), self.symbols)
        return frame.with_columns(
            pl.col(column).cast(pl.String).str.extract_all("(?s).").list.eval(written).list.join(" ")
            for column in columns
            if column in frame.columns
        )

    def decode_word(self, word: str) -> str:
        return str(self.decode(pl.DataFrame({"word": [word]}), ["word"]).item())

    def to_json(self) -> dict[str, Any]:
        return {"segments": self.segments, "symbols": list(self.symbols)}

    @classmethod
    def from_json(cls, value: Any) -> "Spelling":
        match value:
            case {"segments": bool(segments), "symbols": [*symbols]} if (
                all(isinstance(symbol, str) for symbol in symbols)
                and len(set(symbols)) == len(symbols) <= limits.DISTINCT_SYMBOLS
            ):
                return cls(segments, symbols)
        raise WuglabError("The model file's list of phonemes is damaged. Train the model again.")

    def _codes(self) -> list[str]:
        return [chr(_FIRST_CODE + place) for place in range(len(self.symbols))]
