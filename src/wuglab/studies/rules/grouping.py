"""Groups paradigms so that no two of a group contradict each other, though each may lack some cells."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from operator import and_, or_

# Each cell with its rule, or the rules of its rivals.
Paradigm = Sequence[tuple[Hashable, tuple[Hashable, ...]]]

_LONELY = 2  # A group with rivals that is no larger than this looks for a class to join.


def group(paradigms: Sequence[Paradigm], lexemes: Sequence[int]) -> list[int]:
    """A group for each of these distinct paradigms, which so many underived `lexemes` have.

    Each joins the earliest group that it shares a cell with and does not contradict, so give the most
    ordinary ones first. A set of groups is the bits of an integer.
    """
    with_cell: defaultdict[Hashable, int] = defaultdict(int)
    with_rules: defaultdict[tuple[Hashable, tuple[Hashable, ...]], int] = defaultdict(int)
    groups: list[int] = []
    sizes: Counter[int] = Counter()
    for paradigm, count in zip(paradigms, lexemes, strict=True):
        sharing = _union(with_cell[cell] for cell, _ in paradigm)
        fitting = sharing ^ _union(with_cell[cell] ^ with_rules[cell, rules] for cell, rules in paradigm)
        bit = fitting & -fitting or 1 << len(sizes)
        for cell, rules in paradigm:
            with_cell[cell] |= bit
            with_rules[cell, rules] |= bit
        groups.append(bit.bit_length() - 1)
        sizes[groups[-1]] += count

    # An odd variant should not cut a lexeme off: ring, with rang and ringed, belongs with sing. Of the groups
    # that its forms allow, it takes the one that accounts for most of them, and then the least ordinary.
    for at, paradigm in enumerate(paradigms):
        if sizes[groups[at]] <= _LONELY and any(len(rules) > 1 for _, rules in paradigm):
            options = [{rule: with_rules[cell, (rule,)] for rule in rules} for cell, rules in paradigm]
            fitting = reduce(and_, (_union(option.values()) for option in options))
            ranked = [
                (len({rule for option in options for rule in option if option[rule] >> number & 1}), number)
                for number in _numbers(fitting)
            ]
            groups[at] = max(ranked, default=(0, groups[at]))[1]
    return groups


def _numbers(bits: int) -> Iterator[int]:
    while bits:
        yield (number := bits.bit_length() - 1)
        bits ^= 1 << number


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
