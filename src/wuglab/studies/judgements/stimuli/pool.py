"""Made-up words with their forms, from which the stimuli are chosen."""

import random
from collections.abc import Iterable
from itertools import islice

import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.matching.frequency import Frequencies
from wuglab.models.acceptability.candidates import Candidates, Proposer
from wuglab.models.acceptability.coining import Coiner
from wuglab.models.acceptability.wordlikeness import Wordlikeness
from wuglab.models.cells import sort_tags
from wuglab.models.generalisation import notation
from wuglab.models.generalisation.grammar import Derivation
from wuglab.models.generalisation.model import RulesLearner
from wuglab.studies.judgements.stimuli.real_words import unspaced

_FEWEST_KNOWN, _MOST_KNOWN = 1000, 5000  # Lemmas of the word list, if the others are to be passed over.
_CURRENT = 0.02  # A form that is this much rarer than its rival is out of use, as *clomb* is.
_PLAUSIBLE = 0.4  # A further rival has at least this share of the first one's plausibility.
_LIKE = 4
_SPARE, _TRIED = 6, 2  # For each word that is wanted, so many are looked up, and so many get their forms.
_WORDS = {"lemma": pl.String, "length": pl.Int64, "roots": pl.Int64}
_WORDS |= dict.fromkeys(("regular", "irregular", "wordlikeness"), pl.Float64)
_WORDS |= dict.fromkeys(("conjugation", "rime", "onset", "pattern"), pl.String) | {"far_fetched": pl.Boolean}
_FORMS = dict.fromkeys(("lemma", "form", "regularity", "pattern"), pl.String) | {"support": pl.Float64}
_FORMS |= {"context": pl.String, "like": pl.String}


class Pool:
    """Words are in the rules' own symbols until `forms` writes them as the user does."""

    def __init__(self, lexicon: Lexicon, tags: str, word_list: Frequencies | None) -> None:
        self._lexicon, self._word_list = lexicon, word_list
        rules = RulesLearner().for_lexicon(lexicon).fit(self._known(lexicon.rows.filter(tags=tags)))
        self._grammar = grammar = rules.grammar(sort_tags(pl.Series([tags]))[0])
        self._sounds = grammar.sounds
        self._proposer = Proposer(grammar)
        self._roots = [root for root in self._proposer.roots if _is_plain(root)] or grammar.lemmas
        self._lemmas = list(map(self._sounds.inward, lexicon.rows.filter(tags=tags)["lemma"]))
        self._wordlikeness = Wordlikeness(self._roots)
        every = (word for lemma, forms in grammar.forms.items() for word in (lemma, *forms))
        self._sayable = Wordlikeness(every)
        self._real = pl.concat([lexicon.entries["lemma"], lexicon.rows["form"]]).str.to_lowercase().unique()
        self._found: dict[str, Candidates] = {}

    def coin(self, size: int, seed: int, freedom: int) -> None:
        """Add up to `size` words. Half end like irregular words, as few others lie on irregular islands."""
        chance, coiner = random.Random(seed), Coiner(self._roots, self._lemmas, self._proposer.stems, freedom)
        odd, had = sorted(set(coiner.models).intersection(self._proposer.exceptions)), len(self._found)
        for models, goal in ((odd, had + size // 2), (coiner.models, had + size)):
            words = (word for word in coiner.coin(models, chance) if word not in self._found)
            lemmas = self._unreal(list(islice(words, _SPARE * size)))[: _TRIED * size]
            while lemmas and (wanted := goal - len(self._found)) > 0:
                self._try(lemmas[: wanted + 10], coiner.span)
                lemmas = lemmas[wanted + 10 :]

    def add(self, lemmas: Iterable[str]) -> tuple[list[str], list[str]]:
        """Take the user's own words, whatever their forms. Gives those taken, and those that no rule fits."""
        proposals = {lemma: self._proposer.propose(self._sounds.inward(lemma)) for lemma in lemmas}
        taken = {self._sounds.inward(lemma): found for lemma, found in proposals.items() if found}
        self._found |= taken
        return list(taken), [lemma for lemma, found in proposals.items() if not found]

    def words(self) -> pl.DataFrame:
        """What `design` needs to know of each word."""
        rows, stems = [], self._proposer.stems
        for lemma, found in self._found.items():
            rival = max((way for way, _ in found.rivals), key=lambda way: way.confidence, default=None)
            rows.append(
                (
                    lemma, len(lemma), self._proposer.roots_behind(rival) if rival else 0,
                    found.regular.confidence, rival.confidence if rival else 0.0,
                    self._wordlikeness.score(lemma),
                    stems.conjugation(lemma), stems.rime(lemma), lemma[:2],
                    str(rival.main.rule) if rival else "",
                    bool(rival) and not self._proposer.is_pattern(found.rivals[0][0]),
                )
            )  # fmt: skip
        return pl.DataFrame(rows, _WORDS, orient="row")

    def forms(self, lemmas: Iterable[str], top: int) -> pl.DataFrame:
        """The regular form of each word and then its rivals. `lemma` stays as it is, to join by."""
        rows = []
        for lemma in lemmas:
            found = self._found[lemma]
            for way in (found.regular, *(way for way, _ in (found.rivals + found.remote)[:top])):
                kind = "regular" if way is found.regular else "irregular"
                pattern = notation.written_change(way, self._sounds)
                context = notation.context_of(way, self._sounds)
                form = self.written([way.form])[0]
                rows.append((lemma, form, kind, pattern, way.confidence, context, self._like(lemma, way)))
        return pl.DataFrame(rows, _FORMS, orient="row")

    def written(self, words: Iterable[str]) -> pl.Series:
        return self._lexicon.spelling.decode(self._outward(words).to_frame(), ["word"])["word"]

    def _try(self, lemmas: list[str], span: int) -> None:
        """Keep the words whose regular form is beyond doubt, and whose forms are no real words either."""
        proposals = {
            word: found for word in lemmas if (found := self._proposer.propose(word)) and found.clear
        }
        ways = (
            way for found in proposals.values() for way in (found.regular, *(way for way, _ in found.rivals))
        )
        usable = set(self._unreal([way.form for way in ways if self._sayable.support(way.form, span)]))
        for lemma, found in proposals.items():
            # A word would be in the wrong group if its strongest rival were dropped.
            strongest = sorted((way for way, _ in found.rivals), key=lambda way: -way.confidence)[:1]
            needed = [found.regular, *(way for way in strongest if way.confidence)]
            if all(way.form in usable for way in needed):
                rivals = [rival for rival in found.rivals if rival[0].form in usable]
                rivals[1:] = [
                    (way, worth)
                    for way, worth in rivals[1:]
                    if way in needed
                    or (worth >= _PLAUSIBLE * rivals[0][1] and self._proposer.is_pattern(way))
                ]
                self._found[lemma] = found._replace(rivals=rivals, remote=[])

    def _unreal(self, words: list[str]) -> list[str]:
        real = self._outward(words).str.to_lowercase().is_in(self._real.implode())
        if self._word_list:
            real |= self._frequencies(self._word_list, self.written(words)).is_not_null()
        return [word for word, is_real in zip(words, real, strict=True) if not is_real]

    def _frequencies(self, word_list: Frequencies, words: pl.Series) -> pl.Series:
        return word_list.lookup(unspaced(words) if self._lexicon.spelling.segments else words)["frequency"]

    def _known(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows to learn from. Dictionaries are full of words and old forms that speakers do not know.

        Forms with a separate particle go too, since no new word has one.
        """
        spaces = pl.col("form").str.count_matches(" ")
        rows = rows.filter(spaces <= spaces.quantile(0.25, "lower"))
        if not self._word_list or not self._word_list.table["frequency"].sum():
            return rows
        written = self._lexicon.spelling.decode(rows, ["lemma", "form"])
        counts = {
            f"of_{name}": self._frequencies(self._word_list, written[name]) for name in ("lemma", "form")
        }
        known = rows.with_columns(**counts).drop_nulls(list(counts))
        form = pl.col("of_form")
        known = known.filter(form >= _CURRENT * form.max().over("lemma"))
        lemmas = known.group_by("lemma").agg(form.max(), pl.col("of_lemma").first())
        lemmas = lemmas.sort("of_form", "of_lemma", "lemma", descending=True).head(_MOST_KNOWN)
        return (
            known.join(lemmas, on="lemma", how="semi").select(rows.columns)
            if len(lemmas) >= _FEWEST_KNOWN
            else rows
        )

    def _like(self, lemma: str, way: Derivation) -> str:
        supporters, roots = self._grammar.supporters(lemma, way), set(self._roots)
        return ", ".join(self.written(sorted(supporters, key=lambda word: word not in roots)[:_LIKE]))

    def _outward(self, words: Iterable[str]) -> pl.Series:
        return pl.Series("word", [self._sounds.outward(word) for word in words], pl.String)


def _is_plain(word: str) -> bool:
    return not any(symbol in " -'’." or symbol.isdigit() for symbol in word) and word[1:] == word[1:].lower()
