"""The noun paradigm of every treebank in DATA/ud: python benchmarks/treebank_cells.py DATA [--cells]

Prints the table in docs/treebanks.md. `--cells` also lists each cell with its tokens and its commonest form.
"""

import sys
from pathlib import Path

from wuglab.data.treebank.cells import infer_paradigm
from wuglab.data.treebank.treebank import read_treebank


def main(ud, with_cells):
    print("| treebank | cells | features | noun tokens | used | lacking a feature | marginal values |")
    print("|---|---|---|---|---|---|---|")
    for folder in sorted(ud.iterdir()):
        nouns = infer_paradigm(read_treebank(folder), "NOUN")
        tokens = nouns.tokens.height + sum(nouns.left_out.values())
        marginal = ", ".join(value for value in nouns.marginal if "=" in value)
        print(
            f"| {folder.name} | {len(nouns.labels)} | {', '.join(nouns.features)} | {tokens:,} "
            f"| {nouns.tokens.height / tokens:.1%} | {nouns.left_out.get('incomplete_cell', 0) / tokens:.1%} "
            f"| {marginal} |"
        )
        for cell, label in nouns.labels.items() if with_cells else ():
            forms = nouns.tokens.filter(cell=cell)["form"]
            print(f"    {label:40} {len(forms):6,}  {forms.mode().min() or ''}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "ud", "--cells" in sys.argv)
