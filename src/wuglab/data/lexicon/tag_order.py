"""Tags that differ only in their order, as `V;1SG;3SG` (I see him) and `V;3SG;1SG` (he sees me) do."""

from collections import defaultdict
from itertools import takewhile

import polars as pl

from wuglab.data.tables.findings import Findings
from wuglab.data.tags import part_of_speech, split_tags


def settle_order(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Order means nothing, unless lexemes have different forms under different orders.

    Then each such cell gets one more tag that spells its order out, such as `1SG>3SG`, since models see
    a cell as a set of tags.
    """
    twins = _twins(rows["tags"].unique().cast(pl.String).to_list())
    if twins.is_empty():
        return rows
    rows = rows.with_columns(pl.col("tags").cast(pl.String))
    concerned = rows.drop_nulls("form").join(twins, on="tags", maintain_order="left")
    pair = ["lemma", "pos", "cell"]
    both = concerned.filter(pl.col("order").n_unique().over(pair) > 1).with_columns(
        contrast=(pl.col("order").n_unique().over(*pair, "form") == 1).all().over(pair)
    )
    pairs = both.unique(pair)
    lexemes = pairs.filter("contrast")["lemma"].n_unique()
    if 2 * pairs["contrast"].sum() <= len(pairs) or lexemes < min(2, concerned["lemma"].n_unique()):
        what = "whose tags differ only in their order, read as alternative forms of one cell"
        findings.record("tag_order", both.filter("contrast"), what)
        return rows
    marked = {tags: f"{tags};{order}" for tags, order in twins.select("tags", "order").rows() if ">" in order}
    example = marked[min(marked)]
    what = f"whose cells differ only in the order of their tags, so a tag is added, as in {example}"
    findings.record("tag_order", concerned, what)
    return rows.with_columns(pl.col("tags").replace(marked))


def _twins(spellings: list[str]) -> pl.DataFrame:
    """The `tags` that have a twin in another order, with their `cell` and the `order` of those that move."""
    cells = defaultdict(list)
    for tags in spellings:
        pos = part_of_speech(tags)
        sequence = [tag for tag in map(str.strip, tags.split(";")) if tag and tag != pos]
        if "(" not in tags and "=" not in tags:  # Such tags say whose value each one is.
            cells[split_tags(tags)].append((tags, sequence))
    found = []
    for cell, members in cells.items():
        sequences = [sequence for _, sequence in members]
        if any(sequence != sequences[0] for sequence in sequences):
            start = _shared_start(sequences)
            end = _shared_start([sequence[start:][::-1] for sequence in sequences])
            for tags, sequence in members:
                moving = sequence[start : len(sequence) - end]
                # A lone tag can only differ by being there twice.
                found.append((tags, ";".join(cell), ">".join(moving * 2 if len(moving) == 1 else moving)))
    return pl.DataFrame(found, dict.fromkeys(["tags", "cell", "order"], pl.String), orient="row")


def _shared_start(sequences: list[list[str]]) -> int:
    return len([*takewhile(lambda tags: len(set(tags)) == 1, zip(*sequences, strict=False))])
