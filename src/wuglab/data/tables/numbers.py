"""Frequencies as people write them: 1234.5, 1,234.5, 1.234,5, 1 234 or 1.2e3."""

import polars as pl

from wuglab.errors import WuglabError

NUMBER = r"^\+?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?$"


def parse_numbers(rows: pl.DataFrame, name: str, decimal: str | None) -> pl.DataFrame:
    """Turn the `frequency` column into numbers; null where it holds none, or a negative one.

    The decimal mark is the one under which more of the column can be read.
    """
    texts = rows["frequency"]
    if texts.str.contains("[０-９]").any():  # As a Chinese or Japanese keyboard types them.
        texts = texts.str.normalize("NFKC")
    numbers = texts.cast(pl.Float64, strict=False)
    if texts.str.contains(r"^\d[\d.,]*[.,'’\s]|^[.,]").any():
        point, comma = _read(texts, ".", ","), _read(texts, ",", ".")
        decimal = decimal or ("," if comma.null_count() < point.null_count() else None)
        if not decimal and comma.null_count() == point.null_count() and (point != comma).any():
            line, text = rows.filter(point != comma).select("line", "frequency").row(0)
            raise WuglabError(
                f"{name}, line {line}: the frequency {text} can be read in two ways. "
                "Name the file's decimal mark: `--decimal .` or `--decimal ,`"
            )
        numbers = comma if decimal == "," else point
    return rows.with_columns(frequency=pl.when(numbers.is_finite() & (numbers >= 0)).then(numbers))


def _read(texts: pl.Series, decimal: str, thousands: str) -> pl.Series:
    gap = f"[{thousands}'’\\s]"
    valid = texts.str.contains(rf"^\+?(\d*|[1-9]\d{{0,2}}({gap}\d{{3}})+)([{decimal}]\d*)?([eE][-+]?\d+)?$")
    plain = texts.str.replace_all(gap, "").str.replace(",", ".", literal=True)
    return pl.select(pl.when(valid).then(plain.cast(pl.Float64, strict=False))).to_series()
