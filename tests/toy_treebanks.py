"""Small treebanks whose answers are known."""

import itertools
import random

CELLS = [(case, number) for number in ("Sing", "Plur") for case in ("Nom", "Gen", "Dat")]
ENDINGS = ["", "a", "u", "i", "ov", "am"]
# Lemma -> gender, and its tokens in each of the six cells.
NOUNS = {
    "dom": ("Masc", [10, 5, 2, 2, 1, 0]),
    "kot": ("Masc", [4, 3, 2, 1, 1, 1]),
    "les": ("Masc", [1, 1, 0, 3, 4, 1]),
    "nos": ("Masc", [6, 0, 0, 0, 0, 0]),
    "sol": ("Fem", [2, 2, 2, 2, 2, 2]),
    "mel": ("Fem", [0, 7, 1, 0, 0, 0]),
    "ten": ("Fem", [1, 0, 0, 0, 2, 3]),
    "rek": ("Fem", [1, 0, 0, 0, 0, 0]),
}


def word(form, lemma=None, upos="NOUN", feats="_", head="_", deprel="_", misc="_"):
    return "\t".join([form, lemma or form, upos, "_", feats, str(head), deprel, "_", misc])


def sentence(*words):
    return "".join(f"{number}\t{line}\n" for number, line in enumerate(words, 1)) + "\n"


def declined(nouns=NOUNS):
    """A sentence of three words for each token: `see`, the noun, and a full stop."""
    return "".join(
        count
        * sentence(
            word("see", upos="X", head=0, deprel="root"),
            word(
                lemma + ending,
                lemma,
                "NOUN",
                f"Case={case}|Gender={gender}|Number={number}",
                1,
                "obj",
                "SpaceAfter=No",
            ),
            word(".", upos="PUNCT", head=1, deprel="punct"),
        )
        for lemma, (gender, counts) in nouns.items()
        for (case, number), ending, count in zip(CELLS, ENDINGS, counts, strict=True)
    )


def conjugated():
    """English verbs as UD tags them. Only the finite forms, under half of the tokens, have Person."""
    finite = "Mood=Ind|Number={}|Person=3|Tense={}|VerbForm=Fin"
    feats = [
        "VerbForm=Inf",
        finite.format("Sing", "Pres"),
        finite.format("Sing", "Past"),
        finite.format("Plur", "Past"),
    ]
    feats += ["Tense=Past|VerbForm=Part", "VerbForm=Ger"]
    verbs = {
        "take takes took took taken taking": [12, 2, 3, 3, 2, 2],
        "give gives gave gave given giving": [6, 1, 1, 1, 1, 0],
        "sing sings sang sang sung singing": [5, 0, 1, 0, 0, 0],
    }
    return "".join(
        count * sentence(word(form, forms.split()[0], "VERB", cell))
        for forms, counts in verbs.items()
        for form, cell, count in zip(forms.split(), feats, counts, strict=True)
    )


def saved(folder, text, name="toy.conllu"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def with_paradigms(folder, lexemes=60):
    """A treebank of nouns, verbs and adjectives in which most counts tie, and its lexicon.

    The commonest noun's lemma is also an adjective, and its plural in the treebank is not the lexicon's.
    """
    cells = {
        "NOUN": [
            (
                f"N;{case.upper()};{number[0]}{'G' if number == 'Sing' else 'L'}",
                f"Case={case}|Number={number}",
                end,
            )
            for (case, number), end in zip(CELLS, ENDINGS, strict=True)
        ],
        "VERB": [("V;PST", "Tense=Past", "l"), ("V;PRS", "Tense=Pres", "t"), ("V;FUT", "Tense=Fut", "sh")],
        "ADJ": [("ADJ;SG", "Number=Sing", "y"), ("ADJ;PL", "Number=Plur", "ye")],
    }
    chance = random.Random(0)
    lemmas = chance.sample([a + b + c for a in "bdgkmnp" for b in "aeiou" for c in "dkmnrs"], lexemes)
    words = [*zip(lemmas, itertools.cycle(cells)), (lemmas[0], "ADJ")]
    lexicon = "".join(
        f"{lemma}\t{lemma}{end}\t{tags}\n" for lemma, pos in words for tags, _, end in cells[pos]
    )
    text = 40 * sentence(word("ljudi", lemmas[0], "NOUN", "Case=Nom|Number=Plur"))
    for rank, (lemma, pos) in enumerate(words, 1):
        for _, feats, end in chance.sample(cells[pos], 2):
            text += (1 + 30 // rank) * sentence(word(lemma + end, lemma, pos, feats))
    return saved(folder, text), saved(folder, lexicon, "toy.tsv")
