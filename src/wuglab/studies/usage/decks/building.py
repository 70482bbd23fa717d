"""A deck from a treebank: which words may go in, which forms are chosen, and the cards for them."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from wuglab.data.io.files import digest
from wuglab.data.matching.language import language_code, language_name, matching_keys
from wuglab.data.matching.naming import language_of_text
from wuglab.data.treebank.cells import OPEN_CLASSES, Paradigm, infer_paradigm, infer_paradigms
from wuglab.data.treebank.features import parse_selection
from wuglab.data.treebank.files import TreebankSource
from wuglab.data.treebank.treebank import Treebank, read_treebank
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.report.wording import counted
from wuglab.results.signature import signature
from wuglab.studies.usage.decks.cards import Deck, make_cards
from wuglab.studies.usage.decks.choice import choose_forms
from wuglab.studies.usage.decks.lists import Lookup, course_lemmas, read_glosses, read_words
from wuglab.studies.usage.decks.report import without_card
from wuglab.studies.usage.decks.sentences import judge_sentences, offensive_words
from wuglab.studies.usage.decks.shortening import shortened
from wuglab.studies.usage.options import DeckOptions

log = Notes(__name__)

_LEXEMES, _MIN_COUNT = 500, 5


def build_deck(source: TreebankSource, options: DeckOptions) -> tuple[Deck, str]:
    """The deck, and its signature."""
    cover, encoding = options["cover"], options["list_encoding"]
    if not 0 < cover <= 1:
        raise WuglabError("--cover is a share above 0 and at most 1, such as 0.7.")
    names = list(dict.fromkeys(name.upper() for name in parse_selection(options["pos"], "--pos")))
    if options["features"] and len(set(names) - {"AUX"}) > 1:
        raise WuglabError("--features is for one part of speech. Name it, as in `--pos NOUN`.")
    treebank = _with_language(read_treebank(source, options["encoding"]), options["language"])
    paradigms = _paradigms(treebank, names, options)

    lookup = Lookup(treebank, pl.concat(paradigm.spellings for paradigm in paradigms))
    words, glosses, exclude = options["words"], options["glosses"], options["exclude"]
    course = course_lemmas(words, encoding, lookup) if words else None
    meanings = read_glosses(glosses, encoding, lookup) if glosses else {}
    excluded = read_words(exclude, encoding) if exclude else []
    excluded += [lemma for lemmas in lookup.lemmas(excluded) for lemma in lemmas] if excluded else []

    def keys(texts: list[str]) -> pl.Series:
        return matching_keys(pl.Series(texts, dtype=pl.String), treebank.language)

    # The lists are wide, so a word that the teacher asks for is allowed whatever they say.
    offensive = keys([] if options["unfiltered"] else _offensive(treebank))
    barred = pl.concat([offensive.filter(~offensive.is_in(keys(course or []).implode())), keys(excluded)])
    lemmas = lookup.spellings["lemma"].unique()
    lemmas = lemmas.filter(matching_keys(lemmas, treebank.language).is_in(barred.implode()))
    lexemes = options["lexemes"] or (None if words else _LEXEMES)
    min_count = options["min_count"] or (1 if words else _MIN_COUNT)
    wanted = pl.col("lemma").is_in(course) if course else pl.lit(True)
    choice = choose_forms(
        treebank, paradigms, wanted, pl.col("lemma").is_in(lemmas.implode()), lexemes, cover, min_count
    )
    if passed_over := [lemma for lemma in dict.fromkeys(choice.passed_over) if lemma not in excluded]:
        log.info(
            f"Left out because they can be offensive: {', '.join(passed_over)}. "
            "A word that you list in --words is allowed."
        )

    short, rest = shortened(treebank, options["max_words"])
    judged = judge_sentences(
        short, barred, keys(course) if course else None, options["max_words"], options["unfiltered"]
    ).with_columns(pl.col("fit") & ~rest)
    cells = pl.concat(paradigm.tokens.select("word", "cell") for paradigm in paradigms)
    deck = make_cards(treebank, short, choice, cells, judged, meanings)
    if deck.cards.is_empty():
        raise WuglabError(" ".join([f"{treebank.name} gives no card.", *without_card(deck)]))
    bare = deck.cards.filter(pl.col("gloss").is_null())["lemma"].unique(maintain_order=True)
    if glosses and len(bare):
        log.info(f"No translation was found for {counted(len(bare), 'word')}, such as {', '.join(bare[:5])}.")
    settings = {
        "pos": ",".join(names),
        "features": paradigms[0].requested,
        "lexemes": lexemes,
        "cover": cover,
        "min_count": min_count,
        "max_words": options["max_words"],
        "unfiltered": options["unfiltered"],
        "language": treebank.language,
    }
    lists = {"words": words, "glosses": glosses, "exclude": exclude}
    digests = {name: digest(Path(path).expanduser()) for name, path in lists.items() if path}
    return deck, signature(settings, {"treebank": treebank.digest, **digests})


def _with_language(treebank: Treebank, language: str | None) -> Treebank:
    """A name such as `dev.conllu` misleads, and in the wrong language nothing offensive is kept out."""
    if language:
        return replace(treebank, language=language_code(language))
    found = None if treebank.named_by_ud else language_of_text(treebank.words["form"])
    if found is None or found == treebank.language:
        return treebank
    log.info(f"{treebank.name} seems to be {language_name(found)}. If it is not, add --language.")
    return replace(treebank, language=found)


def _paradigms(treebank: Treebank, names: list[str], options: DeckOptions) -> list[Paradigm]:
    if {"VERB", "AUX"} <= set(names):  # To a learner, *ser* is one verb in all its uses.
        upos = pl.col("upos")
        verb = pl.lit("VERB").cast(treebank.words["upos"].dtype)
        words = treebank.words.with_columns(upos=pl.when(upos == "AUX").then(verb).otherwise(upos))
        treebank, names = replace(treebank, words=words), [name for name in names if name != "AUX"]
    if tuple(names) == OPEN_CLASSES:  # Not every language inflects all three.
        return infer_paradigms(treebank)
    return [infer_paradigm(treebank, name, options["features"]) for name in names]


def _offensive(treebank: Treebank) -> list[str]:
    words = offensive_words(treebank.language)
    if not words:
        language = language_name(treebank.language or "this language")
        log.warning(
            f"wuglab has no list of offensive words in {language}. Read the cards before you hand them out, "
            "or give a list of your own with --exclude."
        )
    return words
