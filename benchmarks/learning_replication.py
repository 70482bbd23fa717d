"""The tables and curves of the learning experiment, as Markdown and SVG, from finished runs.

    python benchmarks/learning_replication.py FOLDER... --figures docs/figures

Each FOLDER is the output of `wuglab learn`. Nothing is fitted here. The first treebank is shown in
more detail than the others.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import altair as alt
import polars as pl

from wuglab.report.chart import Chart
from wuglab.report.wording import p_value, signed
from wuglab.studies.learning.learn_report import curve

FIGURES = {"accuracy": "forms produced correctly", "error_distance": "mean edit distance of the errors"}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    print("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines), end="\n\n")


def read(folder, name):
    return pl.read_csv(folder / f"{name}.tsv", separator="\t", infer_schema_length=None)


def comparisons(runs, detailed):
    for folder, summary in runs:
        for row in read(folder, "comparisons").to_dicts():
            last = row["last_round"] == summary["rounds"]
            if last and (detailed or row["first_round"] <= summary["every"]):
                points = [signed(100 * (row[name] or 0), ".1f") for name in ("difference", "low", "high")]
                yield (
                    summary["model"],
                    row["arm"],
                    f"{row['first_round']}–{row['last_round']}",
                    f"{100 * row['accuracy']:.1f}",
                    f"{100 * row['against_accuracy']:.1f}",
                    "{} ({} to {})".format(*points),
                    p_value(row["p"]).removeprefix("p ").removeprefix("= "),
                    f"{row['leader']}, from {row['leads_from']}" if row["leader"] else "",
                )


def details(runs):
    for folder, summary in runs:
        rounds, parts = read(folder, "rounds"), read(folder, "parts_of_speech")
        wrong = read(folder, "predictions").filter(~pl.col("correct")).group_by("round", "arm", "seed").len()
        for arm in summary["arms"]:
            own = rounds.filter(arm=arm).join(wrong, on=["round", "arm", "seed"])
            by_pos = dict(parts.filter(arm=arm).select("pos", "accuracy").rows())
            yield (
                summary["model"],
                arm,
                *(f"{100 * by_pos[pos]:.1f}" if pos in by_pos else "" for pos in ("NOUN", "ADJ", "VERB")),
                f"{(own['error_distance'] * own['len']).sum() / own['len'].sum():.2f}",
            )


def draw(runs, path, column):
    panels = [
        curve(read(folder, "curves"), summary["step"], column, FIGURES[column]).properties(
            title=summary["model"], height=190
        )
        for folder, summary in runs
    ]
    Chart(path.stem, alt.vconcat(*panels)).save(path)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--figures", type=Path)
    arguments = parser.parse_args()
    treebanks = defaultdict(list)
    for folder in arguments.folders:
        summary = json.loads((folder / "summary.json").read_bytes())
        treebanks[summary["treebank"]].append((folder, summary))
    for number, (treebank, runs) in enumerate(treebanks.items()):
        detailed = number == 0
        print(f"## {treebank}\n")
        table(
            ["model", "arm", "rounds", "accuracy", "single", "difference (95%)", "p", "lasting lead"],
            comparisons(runs, detailed),
        )
        if detailed:
            table(["model", "arm", "nouns", "adjectives", "verbs", "error distance"], details(runs))
        if arguments.figures:
            for column in FIGURES if detailed else ["accuracy"]:
                name = f"learning-{treebank.lower()}-{column.replace('_', '-')}.svg"
                draw(runs, arguments.figures / name, column)


if __name__ == "__main__":
    main()
