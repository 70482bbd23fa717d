"""How a feature varies within lexemes, and whether the form varies with it.

FEATS mixes features of the cell (a noun's Case and Number) with features of the lexeme (its Gender).
Nothing in a treebank says which is which, so the evidence is gathered here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from wuglab.data.treebank.features import join_cell, split_cell

MIN_TOKENS = 5  # Variation is judged on lexemes with at least this many tokens.
VARIES = 1 / 3  # Annotation errors make any feature vary in a few lexemes.
RARE = 0.001
MARGINAL = 0.05  # What has this share of the tokens is too common to leave out.
ABSENT = ""
# UD features that describe spelling, register or word class. They may vary, but are not inflection.
NOT_INFLECTION = ["ExtPos", "Foreign", "Hyph", "NameType", "NumForm", "NumType", "PronType", "Style"]

_COUNT, _VALUE = pl.col("count"), pl.col("value")


@dataclass(frozen=True)
class Variation:
    """The words of one part of speech. `types` has lemma, form, feats and count."""

    types: pl.DataFrame

    @cached_property
    def size(self) -> int:
        return int(self.types["count"].sum())

    @cached_property
    def bundles(self) -> dict[str, dict[str, str]]:
        return {feats: split_cell(feats) for feats in self.types["feats"].unique()}

    @cached_property
    def uses(self) -> pl.DataFrame:
        """lemma, feats, count, total (the lexeme's tokens), and a row for each feature and value."""
        pairs = [(feats, *pair) for feats, own in self.bundles.items() for pair in own.items()]
        split = pl.DataFrame(pairs, dict.fromkeys(["feats", "feature", "value"], pl.String), orient="row")
        counts = self.types.group_by("lemma", "feats").agg(_COUNT.sum())
        return counts.with_columns(total=_COUNT.sum().over("lemma")).join(split, on="feats")

    @cached_property
    def features(self) -> dict[str, int]:
        """The number of tokens that have each feature."""
        return dict(self.uses.group_by("feature").agg(_COUNT.sum()).sort("feature").rows())

    def is_common(self, feature: str) -> bool:
        return self.features.get(feature, 0) > self.size / 2

    @cached_property
    def values(self) -> pl.DataFrame:
        """feature, value, count, and two shares of the value's lexemes.

        `alternates`: those that also occur without the value. `contrasts`: those that have another value.
        """
        judged = pl.when(pl.col("total") >= MIN_TOKENS)
        return (
            self.uses.group_by("feature", "value", "lemma", "total")
            .agg(_COUNT.sum())
            .with_columns(
                alternates=judged.then(pl.col("total") > _COUNT),
                contrasts=judged.then(_COUNT.sum().over("feature", "lemma") > _COUNT),
            )
            .group_by("feature", "value")
            .agg(_COUNT.sum(), pl.col("alternates", "contrasts").mean())
            .sort("feature", "value")
        )

    def grid_features(self) -> list[str]:
        """The features that most tokens have, and that vary in over a third of their lexemes."""
        names = [name for name in self.features if self.is_common(name) and name not in NOT_INFLECTION]
        return (
            self.uses.filter(pl.col("total") >= MIN_TOKENS, pl.col("feature").is_in(names))
            .group_by("feature", "lemma")
            .agg(varies=_VALUE.n_unique() > 1)
            .group_by("feature")
            .agg(pl.col("varies").mean())
            .filter(pl.col("varies") > VARIES)["feature"]
            .to_list()
        )

    def bundle_features(self) -> list[str]:
        """The features with a value that alternates, with another value or with none.

        The grid's rule would lose Person, which only finite verbs have, and Degree, since most adjectives
        are never compared. But nearly every adjective that has a comparative has a positive too.
        """
        inflecting = self.values.filter(_COUNT.ge(RARE * self.size), pl.col("alternates") > VARIES)
        return sorted(set(inflecting["feature"]) - set(NOT_INFLECTION))

    def lexeme_features(self, names: Sequence[str]) -> pl.DataFrame:
        """Each lexeme's commonest value of the features other than `names`."""
        common = [name for name in self.features if self.is_common(name)]
        return (
            self.uses.filter(~pl.col("feature").is_in(names))
            .group_by("lemma", "feature", "value")
            .agg(_COUNT.sum())
            .sort("count", "value", descending=[True, False])
            .unique(["lemma", "feature"], keep="first")
            .select("lemma", "feature", "value", common=pl.col("feature").is_in(common))
        )

    def intruders(self, names: Sequence[str], feature: str) -> pl.DataFrame:
        """The words that would land in another form's cell if `names` alone defined the cells.

        They are of two kinds. A `marked` word has a value that any lexeme may take, and that changes the
        form: a Norwegian genitive. The other kind departs from its own lexeme's value: Spanish *hija*
        under the lemma *hijo*. Columns: those of `types`, with value and marked.
        """
        cells = {
            feats: join_cell({name: own[name] for name in names if name in own})
            for feats, own in self.bundles.items()
        }
        values = {feats: own.get(feature, ABSENT) for feats, own in self.bundles.items()}
        feats = pl.col("feats")
        words = self.types.with_columns(
            cell=feats.replace_strict(cells, return_dtype=pl.String),
            value=feats.replace_strict(values, return_dtype=pl.String),
        )
        if self.is_common(feature):  # Then a word without it is a gap in the annotation.
            words = words.filter(_VALUE != ABSENT)
        ranked = words.group_by("value").agg(_COUNT.sum()).sort(-_COUNT, "value")["value"]
        usual = ranked[0]
        mixed = words.filter(_VALUE.n_unique().over("lemma") > 1)

        # Where other features decide whether a word has this one, only its own values can form pairs.
        bases = ranked[: 2 if usual == ABSENT else 1]
        pairs = pl.concat(_minimal_pairs(mixed.with_columns(base=pl.lit(base))) for base in bases)
        pairs = pairs.filter(usual != _VALUE)
        changing = pairs.group_by("value").agg(pl.col("changed").mean()).filter(pl.col("changed") > VARIES)
        if self.is_common(feature):  # It may be a gender, so alternating is not enough: it takes pairs.
            judged = words.filter(_COUNT.sum().over("lemma") >= MIN_TOKENS).select("lemma", "value").unique()
            paired = pairs.select("lemma", "value", alternates=True).unique()
            free = judged.join(paired, on=["lemma", "value"], how="left").fill_null(False)
            free = free.group_by("value").agg(pl.col("alternates").mean())
        else:
            free = self.values.filter(feature=feature)
        bound = free.filter(pl.col("alternates") <= VARIES)["value"]
        marked = _VALUE.is_in(list(set(changing["value"]) - set(bound)))

        # A lexeme's own value is that of its citation form, or else its commonest.
        rank = [(pl.col("form") == pl.col("lemma")) * _COUNT, _COUNT]
        ranks = [part.sum().over("lemma", "value") for part in rank]
        mixed = mixed.filter(~marked).sort(*ranks, usual == _VALUE, "value")
        mixed = mixed.with_columns(base=_VALUE.last().over("lemma"))
        own = pl.col("base") == _VALUE
        # Unless the feature changes the form as a rule, a word intrudes only where it meets another. The
        # gender of a Romanian neuter changes with its number, and its forms never meet.
        changed = _minimal_pairs(mixed).filter("changed")["lemma"].n_unique()
        if changed < max(3, VARIES * mixed.filter(~own)["lemma"].n_unique()):
            mixed = mixed.with_columns(base=_VALUE.last().over("lemma", "cell"))
        departing = ~own.any().over("lemma", "cell", "form")
        columns = [*self.types.columns, "value"]
        return pl.concat(
            [
                words.filter(marked).select(*columns, marked=True),
                mixed.filter(departing).select(*columns, marked=False),
            ]
        )


def _minimal_pairs(words: pl.DataFrame) -> pl.DataFrame:
    """Each lemma, cell and value that is also found with the `base` value, and whether the form `changed`."""
    plain = pl.col("base") == _VALUE
    return (
        words.with_columns(shared=plain.any().over("lemma", "cell", "form"))
        .filter(plain.any().over("lemma", "cell") & ~plain)
        .group_by("lemma", "cell", "value")
        .agg(changed=~pl.col("shared").any())
    )
