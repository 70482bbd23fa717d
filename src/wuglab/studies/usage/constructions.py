"""The constructions of a word, read from the syntax: *im Jahr*, *по словам* + genitive, *depends on* + noun.

The words of a construction are an unbroken stretch of a sentence, as it was written. Leaving out what stands
between them would teach errors, such as *de país* for *del país*.
"""

import polars as pl

from wuglab.data.grammar.terms import BY_FEATURE
from wuglab.data.matching.language import lower_case
from wuglab.data.treebank.sentences import as_written
from wuglab.data.treebank.treebank import Treebank

TYPICAL = 1 / 3  # A construction is typical of a form if it has this share of its tokens, and at least two.
_LONGEST = 6  # Words.
_CASES = {value: term.word for (feature, value), term in BY_FEATURE.items() if feature == "Case"}
_ROLES = {"nsubj": " as subject", "obj": " as object", "iobj": " as indirect object"}
_COMPLEMENTS = ["nmod", "obj", "iobj", "obl", "ccomp", "xcomp"]
_PATTERN = ["entry", "left", "right", "takes"]
_WORD, _PARENT, _RELATION = pl.col("word"), pl.col("parent"), pl.col("relation")
_FEATS, _NOTHING = pl.col("feats").cast(pl.String), pl.lit(None, pl.String)
# The pronoun of *se trata de* belongs to the verb, and is no complement.
_REFLEXIVE = _FEATS.str.contains("Reflex=Yes", literal=True) & _RELATION.is_in(["expl", "obj", "iobj"])


def typical_constructions(tokens: pl.DataFrame, treebank: Treebank, *, roles: bool) -> pl.DataFrame:
    """The most detailed typical construction of each entry. `tokens` has entry, its count, and word.

    Columns: entry, left and right (the text around the form), takes (the kind of complement that follows),
    construction_share, and showing (the tokens that are in it). With `roles`, an entry that has no other
    construction may have one that is no text, such as "as subject".
    """
    syntax = dependencies(treebank)
    own = syntax.filter(_WORD.is_in(tokens["word"].implode()), ~_WORD.is_in(with_particle(syntax).implode()))
    found = _stretches(own, syntax, treebank)
    found = pl.concat([found, _roles(own, syntax)]) if roles else found
    return (
        tokens.join(found, on="word")
        .group_by(*_PATTERN, "count")
        .agg(pl.col("detail").max(), showing=_WORD.unique())
        .with_columns(uses=pl.col("showing").list.len())
        .with_columns(construction_share=pl.col("uses") / pl.col("count"))
        .filter(pl.col("uses") >= 2, pl.col("construction_share") >= TYPICAL)
        .sort(-pl.col("detail"), -pl.col("construction_share"), "left", "right", "takes")
        .unique("entry", keep="first")
        .select(*_PATTERN, "construction_share", "showing")
    )


def dependencies(treebank: Treebank) -> pl.DataFrame:
    """The words that have a head. `word` and `parent` are rows of `treebank.words`."""
    words = treebank.words.with_row_index("word")
    heads = words.select("sentence", head="id", parent="word")
    return (
        words.filter(pl.col("head").is_not_null())
        .join(heads, on=["sentence", "head"], how="left")
        .with_columns(relation=pl.col("deprel").cast(pl.String).str.splitn(":", 2).struct[0])
    )


def with_particle(syntax: pl.DataFrame) -> pl.Series:
    """The verbs that are only half of their lexeme: *nahm* in *nahm teil*."""
    return syntax.filter(deprel="compound:prt")["parent"]


def _stretches(own: pl.DataFrame, syntax: pl.DataFrame, treebank: Treebank) -> pl.DataFrame:
    """word, left, right, takes, and the `detail` that ranks them."""
    articles = syntax.filter(_RELATION == "det", _FEATS.str.contains("PronType=Art", literal=True))
    # *To* belongs with an infinitive, but *that* does not belong with a finite verb.
    infinitives = syntax.filter(_FEATS.str.contains("VerbForm=Inf", literal=True))["word"].implode()
    markers = _RELATION.is_in(["case", "aux"]) | ((_RELATION == "mark") & _PARENT.is_in(infinitives))
    marked = _spans(syntax.filter(markers | _REFLEXIVE), syntax)
    fixed = _spans(syntax.filter(relation="fixed"), syntax)  # *sin embargo*, *в течение*
    members = (
        syntax.filter(relation="fixed")
        .select("word", "parent")
        .join(fixed, left_on="parent", right_on="word")
    )
    bare = own.select("word", first="word", last="word")
    # An adjective is in a construction with its noun, and with what marks that: *por primera vez*.
    nouns = own.filter(relation="amod").select("word", "parent")
    nouns = nouns.join(marked, left_on="parent", right_on="word", how="left").select(
        "word",
        first=pl.min_horizontal("word", "parent", "first"),
        last=pl.max_horizontal("word", "parent", "last"),
    )
    kinds = [(bare, 0), (_spans(articles, syntax), 1), (marked, 3), (nouns, 3), (fixed, 6), (members, 6)]
    spans = pl.concat(
        kind.select("word", "first", "last", takes=_NOTHING, detail=pl.lit(detail)) for kind, detail in kinds
    ).join(own, on="word", how="semi")
    # A complement's preposition joins the stretch only where it follows at once.
    governing = (
        spans.join(_complements(syntax), on="word")
        .filter(pl.col("start").is_null() | (pl.col("start") == pl.col("last") + 1))
        .select("word", "first", last=pl.coalesce("end", "last"), takes="kind", detail=pl.col("detail") + 2)
    )
    spans = pl.concat([spans.filter(pl.col("detail") > 0), governing])
    return _with_text(spans.filter(pl.col("last") - pl.col("first") < _LONGEST), treebank)


def _spans(dependents: pl.DataFrame, syntax: pl.DataFrame) -> pl.DataFrame:
    """For each head of these words, the first and the last row of the stretch that has them all."""
    continuations = syntax.filter(relation="fixed").select(part="word", word="parent")
    return (
        dependents.drop_nulls("parent")
        .join(continuations, on="word", how="left")
        .group_by(word="parent")
        .agg(
            first=pl.min_horizontal("word", "parent").min(),
            last=pl.max_horizontal("word", "parent", "part").max(),
        )
    )


def _complements(syntax: pl.DataFrame) -> pl.DataFrame:
    """word (the head), the `kind` of each complement, and the `start` and `end` of its preposition."""
    case = _FEATS.str.extract(r"(?:^|\|)Case=([^|]+)")
    # Where only pronouns have case, as in English, it says nothing about the construction.
    declines = (syntax.filter(upos="NOUN").select(case.is_not_null().mean()).item() or 0) > 0.5
    kind = (
        pl.when(_RELATION == "ccomp")
        .then(pl.lit("clause"))
        .when(_FEATS.str.contains("VerbForm=Inf", literal=True))
        .then(pl.lit("infinitive"))
        .when(pl.lit(declines), case != "Nom")
        .then(case.str.split(",").list.eval(pl.element().replace(_CASES)).list.join("/"))
        .when(_RELATION == "obj")
        .then(pl.lit("object"))
        .when(_RELATION == "xcomp")
        .then(pl.lit("predicate"))
        .otherwise(pl.lit("noun"))
    )
    markers = (
        syntax.filter(_RELATION.is_in(["case", "mark"]))
        .join(syntax.filter(relation="fixed").select(part="word", word="parent"), on="word", how="left")
        .group_by(word="parent")
        .agg(start=_WORD.min(), end=pl.max_horizontal("word", "part").max())
    )
    # *умер 8 марта* is no sign that the verb takes the genitive.
    figures = syntax.filter(pl.col("form").cast(pl.String).str.contains(r"^\d"))
    dated = _RELATION.is_in(["nmod", "obl"]) & _WORD.is_in(
        figures["word"].append(figures["parent"]).implode()
    )
    return (
        syntax.filter(_RELATION.is_in(_COMPLEMENTS), pl.col("deprel") != "nmod:poss", ~_REFLEXIVE)
        .join(markers, on="word", how="left")
        .filter(pl.col("end").is_null() | (pl.col("end") < _WORD))  # A postposition is out of reach.
        .filter(pl.col("start").is_not_null() | ~dated)
        .select("start", "end", kind=kind, word="parent")
        .filter(pl.col("start").is_not_null() | (pl.col("kind") != "noun"))  # Mostly a date.
    )


def _with_text(spans: pl.DataFrame, treebank: Treebank) -> pl.DataFrame:
    """Only a stretch that has no punctuation or name, and that cuts no contraction apart."""
    written = as_written(treebank)
    inner, contracted = written["inner"].extend_constant(False, 1), written["contracted"]
    spans = spans.filter(
        ~inner[spans["first"]]
        & ~inner[spans["last"] + 1]
        & ~contracted[spans["word"]]
        # After *del* or *im* no whole noun phrase can follow.
        & (spans["takes"].is_null() | ~contracted[spans["last"]])
    ).with_row_index("span")
    places = spans.select("span", "word", place=pl.int_ranges("first", pl.col("last") + 1)).explode("place")
    text, place = pl.col("text"), pl.col("place")
    capital = pl.col("upos").is_in(["NOUN", "PROPN"]) & pl.col("lemma").cast(pl.String).str.contains(
        r"^\p{Lu}"
    )
    shown = pl.when(capital).then(text).otherwise(lower_case(text, treebank.language))
    in_name = ~capital & text.str.contains(r"^\p{Lu}") & (pl.col("id") > 2)  # *die Vereinigten Staaten*
    gap = pl.when(pl.col("space")).then(pl.lit(" ")).otherwise(pl.lit(""))
    texts = (
        places.hstack(written[places["place"]])
        .hstack(treebank.words.select("id", "lemma", "upos")[places["place"]])
        .with_columns(
            left=pl.when(place < _WORD).then(shown + gap),
            right=pl.when(place == _WORD).then(gap).when(place > _WORD).then(shown + gap),
            broken=(pl.col("upos") == "PUNCT") | in_name,
        )
        .group_by("span")
        .agg(pl.col("left", "right").str.join(""), pl.col("broken").any())
        .filter(~pl.col("broken"))
    )
    return spans.join(texts, on="span").select(
        "word", "left", pl.col("right").str.strip_chars_end(), "takes", "detail"
    )


def _roles(own: pl.DataFrame, syntax: pl.DataFrame) -> pl.DataFrame:
    """Roles of the words that have no adposition: *люди* as subject; noun + *войны*."""
    modifies, nothing = _RELATION.is_in(["nmod", "amod", "compound"]), pl.lit("")
    return (
        own.join(syntax.filter(relation="case"), left_on="word", right_on="parent", how="anti")
        .filter(modifies | _RELATION.is_in(list(_ROLES)))
        .select(
            "word",
            left=pl.when(modifies, _PARENT < _WORD).then(pl.lit("noun + ")).otherwise(nothing),
            right=pl.when(modifies, _PARENT > _WORD)
            .then(pl.lit(" + noun"))
            .otherwise(_RELATION.replace_strict(_ROLES, default="")),
            takes=_NOTHING,
            detail=pl.lit(0),
        )
    )
