"""Correspondence analysis of grammatical profiles (Janda & Tyers 2018, §3.2 and Figure 1)."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

FACTORS = 2
POINTS = pl.Schema(
    {"kind": pl.String, "label": pl.String}
    | dict.fromkeys(["factor1", "factor2", "contribution1", "contribution2", "quality"], pl.Float64)
    | {"tokens": pl.Int64}
)
_MOST_PULL = 0.7
_NOTHING = 1e-8  # A singular value below this is rounding error.


@dataclass(frozen=True)
class Side:
    """The rows or the columns of the table. Each matrix is (points, factors)."""

    coordinates: Matrix  # Principal coordinates, so that distances on the map are χ² distances.
    contributions: Matrix  # Each point's share of a factor's inertia.
    quality: Matrix  # (points,): the share of a point's own inertia that the first two factors show.


@dataclass(frozen=True)
class Correspondence:
    rows: Side
    columns: Side
    inertia: Matrix  # (factors,): only factors that carry some.


def correspondence_analysis(table: Matrix) -> Correspondence:
    """Analyse a table with no empty row or column. On each factor, the column farthest out is positive."""
    p = table / table.sum()
    row_mass, column_mass = p.sum(axis=1), p.sum(axis=0)
    expected = np.outer(row_mass, column_mass)
    u, singular, vt = np.linalg.svd((p - expected) / np.sqrt(expected), full_matrices=False)
    kept = singular > _NOTHING
    u, singular, v = u[:, kept], singular[kept], vt[kept].T
    # Rounded, so that a tie goes to the first column on every machine.
    farthest = np.abs(v / np.sqrt(column_mass)[:, None]).round(9).argmax(axis=0)
    signs = np.sign(v[farthest, np.arange(len(singular))])

    def side(vectors: Matrix, mass: Matrix) -> Side:
        coordinates = signs * vectors * singular / np.sqrt(mass)[:, None]
        squares = coordinates**2
        distance = squares.sum(axis=1)
        shown = squares[:, :FACTORS].sum(axis=1)
        # A point at the origin is shown exactly where it is.
        quality = np.divide(shown, distance, out=np.ones_like(shown), where=distance > _NOTHING**2)
        return Side(coordinates, vectors**2, quality)

    return Correspondence(side(u, row_mass), side(v, column_mass), singular**2)


@dataclass(frozen=True)
class ProfileMap:
    """One group's map. A factor that the data cannot support is null."""

    points: pl.DataFrame  # `POINTS`: the lexemes, then the cells.
    inertia: list[float]

    def share(self, factor: int) -> float | None:
        """The share of the inertia that factor 1, 2, ... carries."""
        return self.inertia[factor - 1] / sum(self.inertia) if factor <= len(self.inertia) else None

    def poles(self) -> dict[str, list[str]]:
        """The cells that pull each end of each factor: up to three, which make up most of its pull."""
        cells = self.points.filter(kind="cell")

        def pole(factor: int, sign: int) -> list[str]:
            pull = pl.col(f"contribution{factor}")
            side = cells.filter(sign * pl.col(f"factor{factor}") > 0).sort(-pull, "label")
            return side.filter(pull.cum_sum() - pull < _MOST_PULL * pull.sum())["label"].head(3).to_list()

        return {"left": pole(1, -1), "right": pole(1, 1), "bottom": pole(2, -1), "top": pole(2, 1)}

    def extremes(self, count: int = 5) -> dict[str, list[str]]:
        """The lexemes farthest out: at each end of each factor, and in each corner, as in Table 6."""
        lexemes = self.points.filter(kind="lexeme")
        x, y = pl.col("factor1"), pl.col("factor2")
        reach = (x / x.std()) ** 2 + (y / y.std()) ** 2
        places = {
            "right": (x > 0, x),
            "left": (x < 0, -x),
            "top": (y > 0, y),
            "bottom": (y < 0, -y),
            "top_right": ((x > 0) & (y > 0), reach),
            "bottom_right": ((x > 0) & (y < 0), reach),
            "bottom_left": ((x < 0) & (y < 0), reach),
            "top_left": ((x < 0) & (y > 0), reach),
        }
        return {
            place: lexemes.sort(-distance, "label").filter(there)["label"].head(count).to_list()
            for place, (there, distance) in places.items()
        }


def map_profiles(profiles: pl.DataFrame, cells: list[str]) -> ProfileMap:
    """Map lexemes by their shares, as the paper does, so that a frequent lexeme weighs no more."""
    lemmas = profiles["lemma"].unique().sort().to_list()
    attested = set(profiles["cell"])
    cells = [cell for cell in cells if cell in attested]
    counts = np.zeros((len(lemmas), len(cells)))
    row, column = (
        profiles[name].cast(pl.Enum(order)).to_physical().to_numpy()
        for name, order in (("lemma", lemmas), ("cell", cells))
    )
    counts[row, column] = profiles["count"].to_numpy()
    found = correspondence_analysis(counts / counts.sum(axis=1, keepdims=True))

    def points(kind: str, labels: list[str], side: Side, tokens: Matrix) -> pl.DataFrame:
        figures = {
            f"{name}{factor + 1}": pl.Series(matrix[:, factor])
            if factor < len(found.inertia)
            else pl.lit(None, pl.Float64)
            for name, matrix in (("factor", side.coordinates), ("contribution", side.contributions))
            for factor in range(FACTORS)
        }
        return pl.DataFrame({"kind": kind, "label": labels}).with_columns(
            **figures, quality=pl.Series(side.quality), tokens=pl.Series(tokens).cast(pl.Int64)
        )

    sides = [
        points("lexeme", lemmas, found.rows, counts.sum(axis=1)),
        points("cell", cells, found.columns, counts.sum(axis=0)),
    ]
    return ProfileMap(pl.concat(sides), found.inertia.tolist())
