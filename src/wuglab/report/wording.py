"""Figures and lists as they are written in a sentence."""

from collections.abc import Sequence

from wuglab.data.matching.language import language_name

SIGNIFICANT = 0.05
IOTA = (
    "Irregularity, ι (iota), says how surprising a word's forms are to a model that has learned the rest of "
    "the language but never saw that word. Below 0 the model expected them, and above 0 it did not."
)
SHADES = (
    "Beside each form is its irregularity, ι. Blue forms were expected (ι below 0), and orange ones were not."
)
RULE_NOTATION = "In a rule, … is the unchanged core, C a consonant and C⁺ a run of them."


def signed(value: float, form: str = ".2f") -> str:
    """
    >>> signed(-0.3), signed(-0.001)
    ('−0.30', '0.00')
    """
    text = format(value, form)
    return (text if text.strip("-0.%") else text.lstrip("-")).replace("-", "−")


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def percent(share: float, decimals: int = 0) -> str:
    """Only none is 0%, and only all is 100%.

    >>> percent(0.001), percent(0.9999, 1), percent(0.256), percent(0)
    ('<1%', '>99.9%', '26%', '0%')
    """
    step = 10 ** -(decimals + 2)
    if 0 < share < step:
        return f"<{step:.{decimals}%}"
    return f">{1 - step:.{decimals}%}" if 1 - step < share < 1 else f"{share:.{decimals}%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], most: int | None = None) -> str:
    """
    >>> listed("abc"), listed("abcde", most=3)
    ('a, b and c', 'a, b, c and 2 more')
    """
    if most and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def named(lexicon: str, language: str | None) -> str:
    """A lexicon as a reader would name it.

    >>> named("deu@2019", "deu"), named("german", "deu"), named("verbs", None)
    ('German (deu@2019)', 'German', 'verbs')
    """
    if language is None:
        return lexicon
    name = language_name(language)
    return name if name.lower() == lexicon.lower() else f"{name} ({lexicon})"


def trend(slope: float, p: float) -> str:
    """What a test of the lexemes' irregularity on their frequency allows one to say."""
    if p >= SIGNIFICANT:
        return "there is no clear link between a lexeme's frequency and its irregularity"
    return f"frequent lexemes tend to be {'more' if slope > 0 else 'less'} irregular than rare ones"
