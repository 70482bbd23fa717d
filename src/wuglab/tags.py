"""The tags of a cell, such as `V;IND;PST;3;SG`."""


def split_tags(tags: str) -> tuple[str, ...]:
    """The tags of one cell, sorted, since their order means nothing."""
    return tuple(sorted({tag.strip() for tag in tags.split(";")} - {""}))
