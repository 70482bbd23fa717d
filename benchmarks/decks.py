"""The default deck of some treebanks in DATA/ud: python benchmarks/decks.py DATA

Prints the table in docs/decks.md.
"""

import sys
from pathlib import Path

import wuglab


def main(ud):
    print(
        "| treebank | words | forms chosen | they cover | full paradigms cover | need a gloss "
        "| no fit sentence | cards | median words in a sentence |\n|---" + 8 * "|--:" + "|"
    )
    for name in ("German-PUD", "Spanish-GSD", "Russian-SynTagRus", "English-EWT"):
        deck = wuglab.deck(ud / name)
        summary, lacking = deck.summary, deck.summary["without_card"]
        length = deck.cards["example"].str.count_matches(r"\S+").median()
        print(
            f"| {name} | {summary['words']:,} | {summary['chosen']['forms']:,} "
            f"| {summary['chosen']['coverage']:.1%} | {summary['full_paradigms']['coverage']:.1%} "
            f"| {lacking['needs_gloss']} | {lacking['no_sentence']} | {summary['cards']:,} | {length:.0f} |"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "ud")
