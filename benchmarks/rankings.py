"""Would a linguist agree with the rankings? python benchmarks/rankings.py $DATA [MODEL]... [cuda]

For each model: how early the irregular verbs of German and Dutch come, and how well a toy language with full
reduplication is learned. Then, with the analogy model, the tests of families. The labels are by rule: a verb
is irregular if its past has no dental suffix, or if it is one of the few weak verbs that change their stem.
"""

import random
import sys
from pathlib import Path

import numpy as np
import polars as pl

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon

# The past, its regular ending, and the irregular verbs that have that ending too.
PAST = {
    "deu": (
        "V;IND;PST;3;SG",
        "te",
        "(bring|denk|kenn|nenn|renn|send|wend|wiss|hab|dürf|könn|mög|müss)en",
    ),
    "nld": ("V;IND;PST;3;SG", "[td]e", "zeggen"),
}
WATCHED = {"nld": ["brengen", "denken"], "spa": ["decir", "tener"], "deu": ["kommen"], "eng": ["go"]}


def verbs(result) -> pl.DataFrame:
    return result.most_irregular(result.lexemes.height, pos="V")


def precision(result, past: str, ending: str, mixed: str) -> tuple[float, float]:
    """The share of irregular verbs among the first 50, and the average precision."""
    cells = result.cells.filter(pl.col("tags").str.split(";").list.sort() == sorted(past.split(";")))
    own_words = pl.col("form").str.split(" ").list.set_difference(pl.col("lemma").str.split(" "))
    weak = own_words.list.eval(pl.element().str.contains(f"{ending}$")).list.any()
    labels = cells.group_by("lemma").agg(
        irregular=(~weak | pl.col("lemma").str.contains(rf"{mixed}\b")).any()
    )
    irregular = verbs(result).join(labels, on="lemma", maintain_order="left")["irregular"].to_numpy()
    places = np.flatnonzero(irregular) + 1
    return irregular[:50].mean(), (np.arange(1, len(places) + 1) / places).mean()


def reduplicating() -> list[tuple[str, str, str]]:
    chance = random.Random(0)
    syllables = [c + v for c in "bdgklmnprst" for v in "aiueo"]
    stems = sorted({"".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(300)})
    cells = {"N;SG": "{0}", "N;PL": "{0}-{0}", "N;SG;PSS3S": "{0}nya"}
    return [(stem, tags, shape.format(stem)) for stem in stems for tags, shape in cells.items()]


def families(data: Path) -> None:
    print("\n| lexicon | set aside | bases | ι moves under 0.5 without relatives | most | rank among verbs |")
    for code, watched in WATCHED.items():
        rows = read_lexicon(data / f"unimorph/{code}.tsv.gz").rows
        whole = wuglab.irregularity(rows, model="analogy")
        relatives = whole.lexemes.drop_nulls("derived_from")
        alone = wuglab.irregularity(rows.join(relatives, on=["lemma", "pos"], how="anti"), model="analogy")
        bases = whole.lexemes.join(relatives.select("pos", lemma="family"), on=["lemma", "pos"], how="semi")
        both = bases.join(alone.lexemes, on=["lemma", "pos"])
        moved = (both["irregularity"] - both["irregularity_right"]).abs().drop_nulls()
        listed = verbs(whole)["lemma"].to_list()
        ranks = ", ".join(f"{verb} {listed.index(verb) + 1}" for verb in watched)
        figures = f"{(moved < 0.5).mean():.1%} | {moved.max():.1f}"
        print(f"| {code} | {relatives.height:,} | {len(moved):,} | {figures} | {ranks} |", flush=True)

    russian = wuglab.irregularity(data / "ud/Russian-SynTagRus", model="analogy").lexemes
    aside = russian.top_k(100, by="frequency").drop_nulls("derived_from")
    pairs = ", ".join(f"{lemma} < {base}" for lemma, base in aside["lemma", "derived_from"].rows())
    print(f"\nSet aside among the 100 commonest lexemes of SynTagRus: {pairs}")


def main(data: Path, models: list[str], device: str) -> None:
    print("| model | deu: first 50, average precision | nld: the same | reduplication |")
    for model in models:
        figures = []
        for code, labels in PAST.items():
            result = wuglab.irregularity(data / f"unimorph/{code}.tsv.gz", model=model, device=device)
            figures.append("{:.2f}, {:.2f}".format(*precision(result, *labels)))
        toy = wuglab.irregularity(reduplicating(), model=model, device=device).statistics.accuracy
        print(f"| {model} | {' | '.join(figures)} | {toy:.3f} |", flush=True)
    if "analogy" in models:
        families(data)


if __name__ == "__main__":
    named = [word for word in sys.argv[2:] if word != "cuda"]
    main(Path(sys.argv[1]), named or ["transducer", "analogy"], "cuda" if "cuda" in sys.argv else "cpu")
