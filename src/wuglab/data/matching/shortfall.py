"""Why a word list has so few of a lexicon's forms."""

import polars as pl

from wuglab.data.matching.frequency import Frequencies
from wuglab.data.matching.scripts import main_script

FEW = 0.1  # Below this share of the forms, a correlation describes only a corner of the lexicon.
_SAMPLE = 20_000


def explain_shortfall(frequencies: Frequencies, forms: pl.DataFrame) -> str | None:
    """The likeliest reason and its cure, where under a tenth of these forms (lemma, form) are found."""
    if frequencies.lexemes is not None:
        return None
    if frequencies.lookup(forms["form"])["frequency"].count() >= FEW * forms.height:
        return None
    if frequencies.exact:
        return f"{frequencies.name} gives no frequency for the others, as they are written here."

    forms = forms.gather_every(forms.height // _SAMPLE + 1)
    words, entries = frequencies.lookup(forms["form"]), frequencies.table["key"]
    found = words["frequency"].count() / words.height
    lemmas = frequencies.lookup(forms["lemma"].unique())
    lemmas_found = lemmas["frequency"].count() / lemmas.height

    ours, theirs = main_script(words["key"]), main_script(entries)
    if ours and theirs and ours != theirs:
        return f"The forms are in the {ours} script, and the list is in {theirs}. Use a list in {ours}."
    if (phrases := words["key"].str.contains(" ").sum() / words.height) > 0.5:
        return (
            f"{phrases:.0%} of the forms are several words long, and such a form needs a count of its own. "
            "`wuglab count` makes a list with them when it is given the lexicon."
        )
    for marks, what in [(r"\p{Mn}", "accents"), (r"[^\p{L}\p{M} ]", "hyphens, digits or other signs")]:
        bare, listed = (
            keys.str.normalize("NFD").str.replace_all(marks, "") for keys in (words["key"], entries)
        )
        if (share := bare.is_in(listed.implode()).sum() / words.height) >= max(2 * found, found + 0.05):
            unnamed = what == "accents" and not frequencies.language
            return (
                f"The two differ in {what}: without those, {share:.0%} would be found. "
                f"Spell the forms as the list does{', or name the language with --language' * unnamed}."
            )
    if lemmas_found < FEW:
        return (
            f"The list also lacks {1 - lemmas_found:.0%} of the lemmas, so it is in another language or "
            f"spelling, or its {len(entries):,} entries are too few."
        )
    inflected = words.filter(forms["form"] != forms["lemma"])["frequency"]
    if inflected.count() < 0.01 * lemmas_found * len(inflected):
        return (
            f"The list has {lemmas_found:.0%} of the lemmas but hardly an inflected form, so it seems to "
            "count lemmas. Use a list of word forms."
        )
    return (
        f"The list has {lemmas_found:.0%} of the lemmas, but most inflected forms are too rare to be "
        f"among its {len(entries):,} entries. A list from a larger corpus would have more."
    )
