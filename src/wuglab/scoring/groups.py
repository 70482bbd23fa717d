"""Groups of things that are linked, however indirectly."""

from collections.abc import Iterable
from typing import TypeVar

_Member = TypeVar("_Member", str, tuple[bool, int])


def first_of_group(links: Iterable[tuple[_Member, _Member]]) -> dict[_Member, _Member]:
    """Each member with the least of those in its group.

    >>> first_of_group([("c", "b"), ("b", "a"), ("d", "d")])
    {'c': 'a', 'b': 'a', 'a': 'a', 'd': 'd'}
    """
    parent: dict[_Member, _Member] = {}

    def head(member: _Member) -> _Member:
        while parent.setdefault(member, member) != member:
            parent[member] = member = parent[parent[member]]
        return member

    for one, other in links:
        first, second = sorted([head(one), head(other)])
        parent[second] = first
    return {member: head(member) for member in parent}
