"""How many forms wordfreq has, as written and as matched: python benchmarks/frequency_matching.py DATA

Prints the table in docs/frequency.md.
"""

import sys
from pathlib import Path

import wordfreq

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.matching.frequency import read_frequencies
from wuglab.data.matching.language import wordfreq_code


def main(folder):
    print("| language | distinct forms | found as written | found by wuglab |\n|---|--:|--:|--:|")
    for name in ("slovene", "lithuanian", "serbo-croatian", "russian", "hebrew"):
        lexicon = read_lexicon(folder / f"{name}-train-high.tsv.gz")
        forms = lexicon.rows["form"].unique()
        listed = wordfreq.get_frequency_dict(wordfreq_code(lexicon.language))
        written = sum(form.lower() in listed for form in forms)
        found = read_frequencies("wordfreq", lexicon.language).lookup(forms)["frequency"].count()
        print(f"| {name.title()} | {len(forms):,} | {written:,} | {found:,} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "sigmorphon2017")
