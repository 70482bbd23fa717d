"""Set models against Albright & Hayes (2003): python benchmarks/validation.py $DATA [MODEL]...

The labelled verbs give Table 2 of Wu et al. For the wug ratings, a model learns the whole English lexicon
less its derived lexemes and the wug stems that happen to be in it, and -ι of each past is its rating.
"""

import sys
from pathlib import Path

import polars as pl

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.models import registry
from wuglab.scoring.families.find import find_relatives
from wuglab.scoring.measure import irregularity
from wuglab.studies.judgements import validation

THEIR_MODELS = {"Rule-based model predicted": "A&H rules", "Analogical model predicted": "A&H analogy"}
# Slips in the file's spellings, by its own transcriptions: (lemma, kind of past) -> form.
RESPELT = {
    ("bize", "regular"): "bized",
    ("gleed", "no_change"): "gleed",
    ("gude", "no_change"): "gude",
    ("preak", "i->ɛ"): "preck",
}


def ratings(data: Path) -> pl.DataFrame:
    table = pl.read_csv(data / "gold/albright_hayes_wug_ratings.tsv", separator="\t", comment_prefix="#")
    forms = [RESPELT.get(row[:2], row[2]) for row in table.select("lemma", "past_type", "past_orth").rows()]
    return table.select(
        pl.col("lemma").str.replace("'", ""),  # In gry'nt, it only shows the vowel to be long.
        pl.Series("form", forms).str.replace("'", ""),
        *(pl.col(column).alias(name) for column, name in THEIR_MODELS.items()),
        tags=pl.lit("V;PST"),
        regular=pl.col("past_type") == "regular",
        rating="mean_rating_phonotactic_adjusted",
    )


def main(data: Path, models: list[str]) -> None:
    english = read_lexicon(data / "unimorph/eng.tsv.gz")
    print("| model | AUC | r | ρ | ceiling of ρ |")
    for model in models:
        found = wuglab.validate(english, data / "gold/english_merged.txt", tags="V;PST", model=model)
        figures = found.auc, found.pearson, found.spearman, found.spearman_ceiling
        print(f"| {model} |", " | ".join(f"{figure:.3f}" for figure in figures), "|", flush=True)

    wugs = ratings(data)
    train = english.rows.join(find_relatives(english.rows), on=["lemma", "pos", "homonym"], how="anti")
    train = train.join(wugs, on="lemma", how="anti")
    for model in models:
        fitted = validation.fit(registry.learner(model), train, seed=0)
        wugs = wugs.with_columns(pl.Series(model, -irregularity(fitted.log_prob(wugs))))
    kinds = {"all": wugs, "regular": wugs.filter("regular"), "irregular": wugs.filter(~pl.col("regular"))}
    print("\n| model |", " | ".join(f"{kind} ({len(rows)}): r, ρ" for kind, rows in kinds.items()), "|")
    for model in [*models, *THEIR_MODELS.values()]:
        both = [pl.corr(model, "rating", method=method).alias(method) for method in ("pearson", "spearman")]
        cells = ["{:.2f}, {:.2f}".format(*rows.select(both).row(0)) for rows in kinds.values()]
        print(f"| {model} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["analogy"])
