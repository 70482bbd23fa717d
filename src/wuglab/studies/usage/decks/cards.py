"""From chosen forms to cards: a sentence for each, its cell in words, and a front that hides the answer."""

import re
from dataclasses import dataclass

import polars as pl

from wuglab.data.grammar.names import pos_name
from wuglab.data.lexicon.lexemes import HEADWORD
from wuglab.data.matching.language import lower_case, matching_keys
from wuglab.data.treebank.features import join_cell, split_cell
from wuglab.data.treebank.sentences import as_written, in_context
from wuglab.data.treebank.treebank import Treebank
from wuglab.studies.usage.constructions import dependencies, typical_constructions, with_particle
from wuglab.studies.usage.decks.choice import Choice
from wuglab.studies.usage.decks.labels import in_school_terms, labels

COLUMNS = [
    *("lemma", "pos", "cell", "label", "form", "count", "share", "construction", "construction_share"),
    *("example", "takes", "gloss", "cue", "deck", "anki_cell"),
]
GAP = "_____"
_TRIED = 12  # The easiest sentences of a form that are looked at closely.
_SHOWS = 6  # An example that shows the typical construction may be this many words longer.
_AWKWARD = 8  # And so may one that is not used already, and has the form in its usual cell.


@dataclass(frozen=True)
class Deck:
    """`cards` has `COLUMNS`, and the example in three parts: before, word and after.

    A deck that was built from a teacher's table has no `choice`. `without_card` counts the chosen forms that
    got none, by reason.
    """

    name: str
    language: str | None
    cards: pl.DataFrame
    choice: Choice | None = None
    without_card: dict[str, int] | None = None


def deck_name(treebank: str) -> str:
    """Without the release, so that a later one updates the same notes.

    >>> [deck_name(name) for name in ("UD_German-GSD@r2.14", "UD_German-GSD-r2.14", "UD_German-GSD")]
    ['UD_German-GSD', 'UD_German-GSD', 'UD_German-GSD']
    """
    return re.sub(r"(?<=.)(@.*|-r\d+\.\d+)$", "", treebank)


def make_cards(
    treebank: Treebank,
    short: Treebank,
    choice: Choice,
    cells: pl.DataFrame,
    judged: pl.DataFrame,
    glosses: dict[str, str],
) -> Deck:
    """`cells` has the word and cell of each token. Examples come from `short`, as `judged` finds them."""
    language = treebank.language
    entries = _spelled(choice.entries, treebank)
    entries = entries.with_columns(
        key=matching_keys(entries["form"], language), lemma_key=matching_keys(entries["lemma"], language)
    )
    chosen = choice.forms.select(*HEADWORD, "form", "cell").join(
        entries, on=[*HEADWORD, "form", "cell"], maintain_order="left"
    )
    forms = (
        chosen.unique([*HEADWORD, "key", "cell"], keep="first", maintain_order=True)  # *идет* and *идёт*
        .with_columns(gloss=pl.col("lemma").replace_strict(glosses, default=None, return_dtype=pl.String))
        .with_row_index("entry")
    )
    forms = forms.join(_cues(forms, entries), on="entry", how="left", maintain_order="left")
    # A translation such as "hotel" for *hotel* cannot stand for the lemma.
    glossed = forms["gloss"].is_not_null() & ~reveals(forms["gloss"], forms["form"], language)
    askable = forms.filter((pl.col("key") != pl.col("lemma_key")) | glossed | pl.col("cue").is_not_null())

    tokens = askable.select("entry", "count", "pos", "spelling", "cell", word="words").explode("word")
    tokens = tokens.hstack(judged[tokens["word"]]).filter("safe")
    typical = typical_constructions(tokens, treebank, roles=False)
    examples = _examples(tokens.filter("fit"), typical, cells, short, dependencies(treebank))
    # *Se hizo* beside *Así lo hizo* would only puzzle.
    typical = typical.filter(pl.col("entry").is_in(examples.filter("typical")["entry"].implode()))
    name = deck_name(treebank.name)
    cards = (
        askable.join(examples, on="entry", maintain_order="left")
        .join(typical, on="entry", how="left", maintain_order="left")
        .with_columns(
            lemma="headword",
            form="spelling",
            construction=pl.concat_str("left", "spelling", "right"),
            example=pl.concat_str("before", "word", "after"),
            deck=pl.lit(name),
        )
    )
    cards = cards.with_columns(
        label=labels(cards, entries, language),
        takes=in_school_terms(cards["takes"], language),
        anki_cell=_core_cells(cards, choice.core),
    )
    without = {
        "other_spelling": chosen.height - forms.height,
        "needs_gloss": forms.height - askable.height,
        "no_sentence": askable.height - cards.height,
    }
    return Deck(name, language, cards.select(*COLUMNS, "before", "word", "after"), choice, without)


def fronts(deck: Deck) -> pl.DataFrame:
    """What each card shows besides its sentence: the `prompt` (the lemma, or what stands for it), the
    `meaning`, and the cell that is `asked` for. Whatever has the answer in it is left off."""
    cards = deck.cards

    def unless_revealing(texts: pl.Series) -> pl.Series:
        return texts.set(reveals(texts, cards["form"], deck.language), None)

    pos = unless_revealing(pl.Series([pos_name(pos or "") or None for pos in cards["pos"]], dtype=pl.String))
    lemma, cue, meaning, label = (
        unless_revealing(cards[name]) for name in ("lemma", "cue", "gloss", "label")
    )
    return pl.select(
        prompt=pl.coalesce(lemma, pl.when(meaning.is_null()).then(cue + " →"), pl.lit("")),
        meaning=meaning.fill_null(""),
        asked=pl.concat_str(pos, label, separator=", ", ignore_nulls=True),
    )


def reveals(texts: pl.Series, forms: pl.Series, language: str | None) -> pl.Series:
    """Whether each text has its form as a word, with any capitals, or as part of a hyphenated one."""
    text, form = (
        " " + matching_keys(own.fill_null(""), language).str.replace_all(r"[^\p{L}\p{M}\d]+", " ") + " "
        for own in (texts, forms)
    )
    return pl.select(pl.lit(text).str.contains(pl.lit(form), literal=True)).to_series()


def _spelled(entries: pl.DataFrame, treebank: Treebank) -> pl.DataFrame:
    """Add the `headword` and the `spelling`: the lemma and the form, with the capitals of German nouns."""
    tokens = entries.select(*HEADWORD, "form", word="words").explode("word")
    written = treebank.words.select(headword="lemma", spelling="form")[tokens["word"]].cast(pl.String)
    tokens = tokens.hstack(written).filter(
        lower_case(pl.col("headword"), treebank.language) == pl.col("lemma")
    )
    return (
        entries.join(
            tokens.group_by(HEADWORD).agg(pl.col("headword").mode().max()),
            on=HEADWORD,
            how="left",
            maintain_order="left",
        )
        .join(
            tokens.group_by(*HEADWORD, "form").agg(pl.col("spelling").mode().max()),
            on=[*HEADWORD, "form"],
            how="left",
            maintain_order="left",
        )
        .with_columns(headword=pl.coalesce("headword", "lemma"))
        .with_columns(
            spelling=pl.coalesce(pl.when(pl.col("headword") != pl.col("lemma")).then("spelling"), "form")
        )
    )


def _cues(forms: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """Where the answer is the lemma, another form to ask from: *es* for *ser*, but not *años* for *año*."""
    form, lemma = (
        pl.col(key).str.normalize("NFD").str.replace_all("[\u0300-\u036f]", "")
        for key in ("key", "lemma_key")
    )
    others = entries.filter(~form.str.contains(lemma, literal=True))
    # A form that occurs once may be a slip of the pen or of the annotation.
    others = (
        others.filter(pl.col("form").str.contains(r"^\p{L}[\p{L}\p{M}]+$"))
        .group_by(*HEADWORD, "spelling")
        .agg(uses=pl.col("count").sum(), cells=pl.col("cell").cast(pl.String))
        .filter(pl.col("uses") >= 2)
        .rename({"spelling": "cue"})
    )
    # One card for the lemma's own form is enough, however many cells it fills.
    own = forms.filter(pl.col("key") == pl.col("lemma_key")).unique(HEADWORD, keep="first")
    rival = pl.col("cells").list.contains(pl.col("cell").cast(pl.String))  # *людей* for *человек*
    best = own.join(others, on=HEADWORD).sort(rival, -pl.col("uses"), "cue").unique("entry", keep="first")
    return best.select("entry", "cue")


def _examples(
    tokens: pl.DataFrame, typical: pl.DataFrame, cells: pl.DataFrame, treebank: Treebank, syntax: pl.DataFrame
) -> pl.DataFrame:
    """entry, before, word, after, the word's cell there (`shown`), and whether that use is `typical`."""
    showing = typical["showing"].explode().implode()
    written = as_written(treebank)[tokens["word"]]
    opening = (pl.col("id") == 1) | ((pl.col("id") == 2) & (pl.col("upos").shift() == "PUNCT"))
    first = treebank.words.select(opening).to_series()[tokens["word"]]
    as_spelled = (written["text"] == tokens["spelling"]) | first
    # In *debido a* and *то есть* the verb is a verb no longer.
    fixed = syntax.filter(relation="fixed")
    frozen = pl.concat(
        [fixed["word"], fixed["parent"], syntax.filter(pl.col("relation").is_in(["case", "mark"]))["word"]]
    )
    is_frozen = (pl.col("pos") == "VERB") & pl.col("word").is_in(frozen.implode())
    tokens = (
        tokens.filter(~written["contracted"], as_spelled, ~is_frozen)
        .join(cells.rename({"cell": "shown"}), on="word")
        .with_columns(
            effort=pl.col("effort")
            - _SHOWS * pl.col("word").is_in(showing)
            + _AWKWARD * (pl.col("shown") != pl.col("cell"))
            + _AWKWARD * pl.col("word").is_in(with_particle(syntax).implode())
        )
        .sort("entry", "effort", "word")
        .filter(pl.int_range(pl.len()).over("entry") < _TRIED)
        .rename({"word": "row"})
    )
    tokens = tokens.hstack(in_context(treebank, tokens["row"]))
    tokens = tokens.with_columns(pl.col("before").str.strip_chars_start("-–— "))  # A dash of dialogue.
    rest = tokens["before"] + " " + tokens["after"]
    glued = pl.col("before").str.contains(r"[\p{L}\d-]$") | pl.col("after").str.contains(
        r"^([\d-]|['’]?\p{L})"
    )
    spaced = treebank.words["space"].sum() > treebank.words.height / 2  # Chinese is not.
    tokens = tokens.filter(
        ~reveals(rest, tokens["spelling"], treebank.language),
        ~(glued & spaced),
        pl.col("word").str.contains(r"^\p{L}[^.\d]*$"),  # No clitic or abbreviation.
    )
    # A sentence that is used twice shows each card's answer on the other. Rare forms have the least choice.
    used: set[int] = set()
    picked = []
    options = tokens.group_by("entry", maintain_order=True).agg("effort", "sentence", "row").reverse()
    for _, efforts, sentences, rows in options.rows():
        costs = [
            effort + _AWKWARD * (sentence in used)
            for effort, sentence in zip(efforts, sentences, strict=True)
        ]
        best = costs.index(min(costs))
        used.add(sentences[best])
        picked.append(rows[best])
    return tokens.filter(pl.col("row").is_in(picked)).select(
        "entry", "before", "word", "after", "shown", typical=pl.col("row").is_in(showing)
    )


def _core_cells(cards: pl.DataFrame, core: dict[str, list[str]]) -> pl.Series:
    """The cell by which Anki knows each card, where that is not its whole cell.

    Rarer features, such as a possessor, come and go with the size of the treebank, and the form shows them.
    """
    cells = [
        join_cell({name: value for name, value in split_cell(cell).items() if name in core[pos]})
        for pos, cell in cards["pos", "cell"].rows()
    ]
    known = pl.Series(cells, dtype=pl.String)
    return known.set(known == cards["cell"].cast(pl.String), None)
