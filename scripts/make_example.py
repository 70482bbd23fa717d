"""Write the `example` lexicon: the 2,000 most frequent English verbs, with full paradigms.

    python scripts/make_example.py

The forms are from LemmInflect by Brad Jascob (MIT), which draws on the SPECIALIST Lexicon of the US
National Library of Medicine. The frequencies, per billion words, are from wordfreq by Robyn Speer, whose
data is under CC BY-SA 4.0; so is the file that this script writes.
"""

from importlib.metadata import version

import lemminflect
import wordfreq

from wuglab.data.lexicon.sources import EXAMPLE

VERBS = 2000
CELLS = {"VB": "V;NFIN", "VBZ": "V;PRS;3;SG", "VBG": "V;V.PTCP;PRS", "VBD": "V;PST", "VBN": "V;V.PTCP;PST"}
FREQUENCY = wordfreq.get_frequency_dict("en")
# Where LemmInflect errs, or a homograph's frequency misleads the choice among rivals (model-labelled).
CORRECTIONS = {
    "bear": {"VBN": "borne"},
    "dive": {"VBD": "dived/dove", "VBN": "dived"},
    "fit": {"VBD": "fit/fitted", "VBN": "fit/fitted"},
    "forbid": {"VBN": "forbidden"},
    "fulfil": {"VBZ": "fulfils"},
    "fulfill": {"VBZ": "fulfills"},
    "get": {"VBN": "got/gotten"},
    "lie": {"VBN": "lain/lied"},
    "plead": {"VBD": "pleaded/pled", "VBN": "pleaded/pled"},
    "shrink": {"VBN": "shrunk"},
    "sting": {"VBG": "stinging"},
}


def paradigm(lemma):
    forms = lemminflect.getAllInflections(lemma, upos="VERB")
    if not all(cell in forms for cell in ("VB", "VBZ", "VBG", "VBD")):  # Modals, and words that are no verbs.
        return None
    forms = {"VBN": forms["VBD"], **forms}  # LemmInflect omits a participle that equals the past.
    cells = {cell: common([form for form in forms[cell] if form.isalpha()]) for cell in CELLS}
    cells["VB"] = [lemma]
    if set(forms["VBN"]) <= set(forms["VBD"]):  # Of rival pasts, it lists only one as the participle.
        cells["VBN"] = cells["VBD"]
    cells |= {cell: text.split("/") for cell, text in CORRECTIONS.get(lemma, {}).items()}
    return cells if all(cells.values()) else None


def common(rivals):
    """Without rare variants: those with under a fifth of the commonest rival's frequency."""
    most = max((FREQUENCY.get(form, 0) for form in rivals), default=0)
    return [form for form in rivals if FREQUENCY.get(form, 0) >= most / 5]


def use_as_verb(cells):
    """*Table* is frequent as a noun. A frequent verb has both a frequent -ing form and a frequent past."""
    return min(max(FREQUENCY.get(form, 0) for form in cells[cell]) for cell in ("VB", "VBG", "VBD"))


def main():
    words = (word for word in FREQUENCY if word.isascii() and word.isalpha() and FREQUENCY[word] > 1e-7)
    verbs = {lemma: cells for lemma in words if (cells := paradigm(lemma))}
    chosen = sorted(verbs, key=lambda lemma: (-use_as_verb(verbs[lemma]), lemma))[:VERBS]
    lines = [
        f"# Forms: LemmInflect {version('lemminflect')} by Brad Jascob (MIT), from NLM's SPECIALIST.",
        f"# Frequencies per billion words: wordfreq {version('wordfreq')} by Robyn Speer.",
        "# This file is under CC BY-SA 4.0, as wordfreq's data is. Written by scripts/make_example.py.",
        "lemma\tform\ttags\tfrequency",
    ]
    for lemma in sorted(chosen):
        for cell, tags in CELLS.items():
            for form in verbs[lemma][cell]:
                frequency = round(float(f"{FREQUENCY[form] * 1e9:.3g}")) if form in FREQUENCY else ""
                lines.append(f"{lemma}\t{form}\t{tags}\t{frequency}")
    EXAMPLE.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
