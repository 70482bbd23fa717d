"""Links each lexeme to its base or to a sibling, and names the one that stands for each family."""

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.scoring.families import additions
from wuglab.scoring.families.agreement import alike
from wuglab.scoring.families.changes import RARE, inflection, with_chance
from wuglab.scoring.groups import first_of_group

_UNIQUE = 0.02  # The chance of a change that hardly any other stem makes.
_FORESEEN = 0.75  # And that of one which the ending all but settles.
_SHORT_BASE = 3  # So short a base turns up inside other words by accident, and needs a unique change.
_SIBLINGS_ROOT, _LONG_ROOT = 4, 5  # The fewest letters that siblings share: after real prefixes; after any.
_LONGEST_CLITIC = 4

_SIZE = pl.col("root").str.len_chars()
_RARE = pl.col("chance") < RARE
_OWN = pl.col("chance") < _UNIQUE
_STRONG = pl.col("strong")
_PREFIX = pl.col("plausible") | pl.col("syllable")
_GIVES_AWAY = pl.col("chance") < pl.when(_SIZE > _SHORT_BASE).then(RARE).otherwise(_UNIQUE)


def find_relatives(rows: pl.DataFrame) -> pl.DataFrame:
    """The lexemes that do not stand for their family: LEXEME, `derived_from`, and the `root` that does.

    A lexeme is derived from its base, or from the sibling that stands in for a base that the lexicon lacks.
    """
    lexemes, changes = inflection(rows)
    cuts = additions.cuts(lexemes, pl.concat([lexemes["word"], changes["form"]]).unique())
    changes = with_chance(changes, lexemes, cuts)
    bases = lexemes.filter(~pl.col("apart")).select("pos", root="word", base="id")
    prefixed = _prefixed(cuts, bases, changes)
    suffixed = _suffixed(lexemes.join(prefixed, on="id", how="anti"), bases, changes)
    siblings = _siblings(cuts.join(prefixed, on="id", how="anti"), changes)
    return _named(lexemes, pl.concat([prefixed, suffixed]), siblings)


def _prefixed(cuts: pl.DataFrame, bases: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """Each lexeme with the longest base after a real prefix, or else whose unusual forms it gives away."""
    unusual = pl.col("base").is_in(changes.filter("unusual")["id"].unique().implode())
    pairs = cuts.join(bases, on=["pos", "root"]).filter(_STRONG | (_PREFIX & unusual))
    doubtful = (pl.col("chance") < _FORESEEN) & (_SIZE > _SHORT_BASE) & ~pl.col("crowded")
    pairs = alike(pairs, changes).filter(
        _STRONG | (pl.col("unusual") & (pl.col("plausible") | doubtful)) | _OWN
    )
    return _best(pairs, _STRONG, pl.any_horizontal("syllable", "separate"), _SIZE, -pl.col("chance"))


def _suffixed(lexemes: pl.DataFrame, bases: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """Lemmas that end in a clitic, as *tenerse* and *браться* do, and repeat a rare form of their base."""
    word = pl.col("word")
    rare = changes.filter(_RARE).select(base="id").unique()
    shorter = pl.concat(
        lexemes.select("id", "pos", longer=word, root=word.str.head(-letters))
        for letters in range(1, _LONGEST_CLITIC + 1)
    )
    pairs = alike(shorter.join(bases.join(rare, on="base"), on=["pos", "root"]), changes)
    return _best(pairs.filter(_GIVES_AWAY), _SIZE)


def _siblings(cuts: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """Lexemes that share a root which is no lemma, such as *com-poner* and *ex-poner*."""
    root, first = ["pos", "root"], pl.col("id").min()
    prefixed = _PREFIX & (_SIZE >= _SIBLINGS_ROOT) & ~pl.col("crowded")
    cuts = cuts.filter(pl.col("separate") | prefixed)
    cuts = cuts.filter(pl.len().over(root) > 1)
    # The change must be the root's own, and not that of other lemmas with the same ending too.
    change = [*root, "change"]
    rare = cuts.join(changes.filter(_RARE), on="id")
    rare = rare.filter(2 * pl.len().over(change) > pl.col("makers"))
    # Each is compared with one sibling only: the first that has the same head, or the same rare change.
    pairs = pl.concat(
        [
            cuts.filter("separate").select("id", *root, base=first.over(root), same_head=True),
            rare.select("id", *root, base=first.over(change), same_head=False),
        ]
    )
    group = [*root, "base"]
    pairs = pairs.filter(pl.col("id") != pl.col("base")).group_by("id", *group).agg(pl.any("same_head"))
    pairs = alike(pairs, changes)
    pairs = pairs.filter(pl.col("same_head") | _RARE)
    members = pl.concat([pairs, pairs.with_columns(id="base")]).group_by("id", *group).agg(pl.min("chance"))
    members = members.join(cuts, on=["id", *root]).filter(
        (_STRONG.sum().over(group) > 1) | (_OWN & (_SIZE >= _LONG_ROOT) & pl.col("onset"))
    )
    return _best(members, pl.len().over(group), _SIZE)


def _best(pairs: pl.DataFrame, *merits: pl.Expr) -> pl.DataFrame:
    """Each `id` with the `base` that is highest in these."""
    ranked = pairs.sort(*merits, "base", descending=[*(True for _ in merits), False])
    return ranked.unique("id", keep="first").select("id", "base")


def _named(lexemes: pl.DataFrame, derived: pl.DataFrame, siblings: pl.DataFrame) -> pl.DataFrame:
    """A family's root is the first of its members that has no base."""
    bases = dict(derived.iter_rows())
    links = [*bases.items(), *siblings.iter_rows()]
    firsts = first_of_group(((one in bases, one), (other in bases, other)) for one, other in links)
    found = [(one, bases.get(one, root), root) for (_, one), (_, root) in firsts.items() if one != root]
    ids = pl.DataFrame(found, dict.fromkeys(["id", "base", "root"], pl.UInt32), orient="row")
    lemmas = lexemes["lemma"]
    return (
        lexemes[ids["id"]]
        .select(*LEXEME, derived_from=lemmas.gather(ids["base"]), root=lemmas.gather(ids["root"]))
        .sort(LEXEME)
    )
