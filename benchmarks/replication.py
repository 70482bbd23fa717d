"""Our figures beside those of Wu, Cotterell & O'Donnell (2019), as Markdown, from finished studies.

    wuglab study $DATA/unimorph/*.tsv.gz --out transducer
    wuglab study $DATA/unimorph/*.tsv.gz --out analogy --model analogy
    python benchmarks/replication.py $DATA transducer analogy --figures docs/figures

Nothing is fitted here. Each study's scores are set against each choice of frequencies in turn, whatever
lists the study itself was run with.
"""

import argparse
import json
import math
from functools import cache
from pathlib import Path

import polars as pl

from wuglab.data.matching.frequency import read_frequencies
from wuglab.data.matching.language import language_name
from wuglab.report.wording import SIGNIFICANT, signed
from wuglab.scoring.scores import LEVELS, analyse
from wuglab.studies.irregularity.comparison import MIN_ACCURACY, Language, compare
from wuglab.studies.irregularity.study_report import correlation_chart, irregularity_chart

# Accuracy, lexemes and forms in the paper's Table 3.
TABLE_3 = {
    "sqi": (0.83, 537, 26993), "ara": (0.63, 3559, 89879), "hye": (0.95, 4614, 144841),
    "eus": (0.01, 26, 10382), "bul": (0.94, 2042, 36007), "ces": (0.92, 4470, 61251),
    "dan": (0.65, 2580, 19968), "nld": (0.94, 3932, 20680), "eng": (0.95, 9915, 40210),
    "est": (0.79, 817, 31711), "fra": (0.86, 5378, 195638), "deu": (0.92, 14739, 69190),
    "heb": (0.78, 492, 11240), "hin": (0.74, 254, 26404), "gle": (0.85, 6527, 69551),
    "ita": (0.99, 6495, 269908), "lav": (0.97, 5347, 60146), "fas": (0.70, 271, 26336),
    "pol": (0.93, 8317, 106914), "por": (0.98, 2621, 138372), "ron": (0.78, 3409, 51670),
    "rus": (0.95, 19991, 243748), "spa": (0.97, 3904, 232676), "swe": (0.89, 6451, 43118),
    "tur": (0.85, 2697, 150477), "ukr": (0.86, 1426, 13844), "urd": (0.38, 180, 5581),
    "cym": (0.41, 179, 9083),
}  # fmt: skip
# Slope, p and ΔAIC in its §5.4.
PAPER_TESTS = {"form": ("0.064", "< 0.04", "3.44"), "lexeme": ("0.14", "< 0.001", "11.8")}
# The lexicons of DATA/unimorph that are not the whole 2019 release.
SAMPLES = dict.fromkeys(["deu", "por", "spa"], "large sample") | dict.fromkeys(
    ["ara", "hye", "fra", "ita", "lav", "pol", "rus", "tur"], "300 paradigms"
)
MAIN, REVERSE, WIKIPEDIA = ("opensubtitles", "unilex"), ("unilex", "opensubtitles"), ("wikipedia",)
NUMBERS = dict.fromkeys(["log_prob", "prediction_log_prob"], pl.Float64) | {"repeat": pl.Int32}


@cache
def word_list(path, code):
    return read_frequencies(path, code)


def studies_of(folder, data):
    """The study in `folder` under each order of word lists, and on two subsets of its languages."""
    languages = {order: [] for order in (MAIN, REVERSE, WIKIPEDIA)}
    for path in sorted(folder.glob("*/cells.tsv")):
        code = json.loads(path.with_name("summary.json").read_bytes())["language"]
        cells = pl.read_csv(path, separator="\t", infer_schema=False, schema_overrides=NUMBERS)
        cells = cells.with_columns(pl.col("pos", "prediction").fill_null(""), family="lemma")
        for order, found in languages.items():
            lists = [file for name in order for file in (data / "frequency" / name).glob(f"{code}.*")]
            if lists or order != WIKIPEDIA:
                result = analyse(code, cells, word_list(lists[0], code) if lists else None)
                found.append(Language(code, language_name(code), result))
    main = languages[MAIN]
    return {order: compare(found) for order, found in languages.items()} | {
        "whole": compare([one for one in main if one.lexicon not in SAMPLES]),
        "paper": compare([one for one in main if TABLE_3[one.lexicon][0] >= MIN_ACCURACY], min_accuracy=0),
    }


def table(title, header, rows):
    print(f"### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(str(cell) for cell in row) + " |")
    print()


def number(value, form=".2f"):
    return "" if value is None else signed(value, form)


def figure(study, code, column):
    found = study.languages.filter(language=code)[column]
    return found[0] if len(found) else None


def correlation(study, code, level):
    r, p = figure(study, code, f"{level}_r"), figure(study, code, f"{level}_p")
    return number(r) + ("\\*" if r is not None and p < SIGNIFICANT else "")


def table_3(main, codes):
    first, sizes = next(iter(main.values())), ["measured_lexemes", "measured_forms"]
    rows = [
        [
            language_name(code),
            SAMPLES.get(code, "whole"),
            *(f"{number(figure(first, code, column), ',')} ({paper:,})"
              for column, paper in zip(sizes, TABLE_3[code][1:], strict=True)),
            number(TABLE_3[code][0]),
            *(number(figure(study, code, "accuracy")) for study in main.values()),
        ]
        for code in codes
    ]  # fmt: skip
    for label, chosen in [
        ("all", codes),
        ("whole lexicons", [code for code in codes if code not in SAMPLES]),
    ]:
        columns = [[TABLE_3[code][0] for code in chosen]]
        columns += [
            study.languages.filter(pl.col("language").is_in(chosen))["accuracy"] for study in main.values()
        ]
        means = [f"{sum(column) / len(column):.3f}" for column in columns]
        rows.append([f"**mean of {len(chosen)}**", label, "", "", *means])
    header = ["language", "data", "underived lexemes (paper)", "forms (paper)", "paper", *main]
    table("Table 3: accuracy", header, rows)


def figure_2(main):
    rows = [
        [
            "paper",
            21,
            21,
            f"Portuguese, {number(-math.log(25000), '.1f')}",
            f"Hebrew, {number(-math.log(16), '.1f')}",
        ]
    ]
    for name, study in main.items():
        means = (
            study.languages.filter("accurate").sort("mean_irregularity").select("name", "mean_irregularity")
        )
        ends = [f"{language}, {number(mean, '.1f')}" for language, mean in (means.row(0), means.row(-1))]
        rows.append([name, means.height, (means["mean_irregularity"] < 0).sum(), *ends])
    header = ["model", "languages accurate enough", "with mean ι < 0", "most regular", "least regular"]
    table("Figure 2: mean irregularity", header, rows)


def figures_3_and_4(main):
    rows = []
    for name, study in main.items():
        for level in LEVELS:
            r, p = study.languages.filter("included").select(f"{level}_r", f"{level}_p").drop_nulls()
            clear = r.filter(p < SIGNIFICANT)
            rows.append([name, level, len(r), (clear > 0).sum(), (clear < 0).sum(), number(r.median())])
    header = ["model", "level", "languages", "r > 0, p < 0.05", "r < 0, p < 0.05", "median r"]
    table("Figures 3 and 4: correlations with frequency", header, rows)


def mixed_models(studies, level):
    slope, p, delta_aic = PAPER_TESTS[level]
    rows = [["paper", "Wikipedia", 21, slope, "", p, "", delta_aic]]
    variants = [
        (MAIN, level, "OpenSubtitles, then Unilex"),
        (MAIN, f"{level}_with_length", "the same, with word length"),
        (MAIN, f"{level}_without_suspects", "the same, without suspects"),
        (REVERSE, level, "Unilex, then OpenSubtitles"),
        ("whole", level, "whole lexicons only"),
        ("paper", level, "the languages that the paper kept"),
        (WIKIPEDIA, level, "Wikipedia"),
    ]
    for name, of_model in studies.items():
        for study, key, label in variants:
            fit = of_model[study].mixed_model[key]
            interval = " to ".join(number(end, ".3f") for end in fit.interval or ())
            rows.append([
                name, label + ("" if fit.converged else f" ({fit.note or 'not converged'})"), fit.languages,
                number(fit.slope, ".3f"), interval, number(fit.p, ".2g"), number(fit.p_corrected, ".2g"),
                number(fit.delta_aic, ".1f"),
            ])  # fmt: skip
    header = ["model", "analysis", "languages", "slope", "95% interval", "p", "corrected p", "ΔAIC"]
    table(f"The mixed model of {level}s", header, rows)


def by_source(studies):
    orders = {"OpenSubtitles": MAIN, "Unilex": REVERSE, "Wikipedia": WIKIPEDIA}
    rows = [
        [name, language_name(code)]
        + [correlation(of_model[order], code, level) for level in LEVELS for order in orders.values()]
        for name, of_model in studies.items()
        for code in of_model[WIKIPEDIA].results
    ]  # fmt: skip
    header = ["model", "language", *(f"{level}s, {source}" for level in LEVELS for source in orders)]
    table("Wikipedia, the paper's source: r by word list (\\* p < 0.05)", header, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("studies", type=Path, nargs="+", help="folders that `wuglab study` wrote")
    parser.add_argument("--figures", type=Path, help="a folder to draw Figures 2 to 4 in")
    arguments = parser.parse_args()

    studies = {}
    for folder in arguments.studies:
        signature = json.loads((folder / "summary.json").read_bytes())["signature"]
        model = dict(part.split(":", 1) for part in signature.split("|"))["model"]
        studies[model] = studies_of(folder, arguments.data)
    main = {name: of_model[MAIN] for name, of_model in studies.items()}
    table_3(main, [code for code in TABLE_3 if all(code in study.results for study in main.values())])
    figure_2(main)
    figures_3_and_4(main)
    for level in LEVELS:
        mixed_models(studies, level)
    by_source(studies)

    if arguments.figures:
        arguments.figures.mkdir(parents=True, exist_ok=True)
        for name, study in main.items():
            correlations = [correlation_chart(study.languages, level) for level in LEVELS]
            for chart in [irregularity_chart(study.languages), *correlations]:
                chart.save(arguments.figures / f"wu-{chart.name}-{name}.svg")


if __name__ == "__main__":
    main()
