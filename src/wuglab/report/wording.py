"""Figures and lists as they are written in a sentence."""

from collections.abc import Sequence

SIGNIFICANT = 0.05
RULE_NOTATION = "In a rule, … is the unchanged core, C a consonant and C⁺ a run of them."


def signed(value: float, form: str = ".2f") -> str:
    return format(value, form).replace("-", "−")


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def trend(slope: float, p: float) -> str:
    """What a test of the lexemes' irregularity on their frequency allows one to say."""
    if p >= SIGNIFICANT:
        return "there is no clear link between a lexeme's frequency and its irregularity"
    return f"frequent lexemes tend to be {'more' if slope > 0 else 'less'} irregular than rare ones"
