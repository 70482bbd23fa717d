"""Table 3 and Figure 1 of Janda & Tyers (2018): python benchmarks/treebank_replication.py DATA

Prints the figures that the docs quote, and draws docs/figures/profile-map.svg.
"""

import sys
from pathlib import Path

import polars as pl

import wuglab

TREEBANKS = ["English-EWT-r1.4", "Norwegian-Bokmaal", "Russian-SynTagRus", "Czech-CAC", "Estonian-EDT"]
FIGURE = Path(__file__).parent.parent / "docs" / "figures" / "profile-map.svg"


def main(ud):
    pl.Config(tbl_formatting="MARKDOWN", tbl_cols=-1, tbl_rows=-1, tbl_width_chars=200, fmt_str_lengths=50)
    pl.Config(tbl_hide_column_data_types=True, tbl_hide_dataframe_shape=True, float_precision=3)
    coverage = wuglab.coverage([ud / name for name in TREEBANKS])
    print(coverage.table.drop("pos", "never_attested", "tokens"), end="\n\n")
    print(coverage.curve.filter(pl.col("words").is_in([10_000, 100_000])), end="\n\n")

    # The copy of SynTagRus is a fifth of the treebank, so 10 tokens stand for the paper's 50.
    words = ["слово", "протяжение", "понедельник"]
    profile = wuglab.profile(
        ud / "Russian-SynTagRus", min_count=10, where="paper", lemma=words, dictionary=False
    )
    print(profile.groups, end="\n\n")
    print(profile.comparison.sort("share").unique("lemma", keep="last"), end="\n\n")
    animates = "Gender=Masc,Animacy=Anim"
    print(profile.ca.filter(group=animates, kind="cell")["label", "factor1", "factor2"], end="\n\n")
    print(profile.summary["groups"][animates]["extremes"], end="\n\n")
    FIGURE.parent.mkdir(parents=True, exist_ok=True)
    next(chart for chart in profile.page().charts if chart.name == "map-1").save(FIGURE)


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "ud")
