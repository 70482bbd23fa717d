import polars as pl
import pytest

from wuglab.studies.usage.decks.labels import labels


@pytest.mark.parametrize(
    ("language", "pos", "cell", "label"),
    [
        ("deu", "ADJ", "Case=Dat|Degree=Pos|Gender=Fem|Number=Plur", "dative plural"),
        ("ces", "ADJ", "Case=Nom|Gender=Fem|Number=Plur", "nominative feminine plural"),
        ("rus", "ADJ", "Animacy=Anim|Case=Acc|Number=Plur", "accusative animate plural"),
        ("rus", "ADJ", "Animacy=Anim|Case=Loc|Number=Plur", "prepositional plural"),
        ("rus", "ADJ", "Gender=Neut|Number=Sing", "short, neuter singular"),
        ("rus", "ADJ", "Case=Nom|Number=Plur|Variant=Short", "short, plural"),
        ("spa", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past", "preterite indicative, 3rd singular"),
        ("spa", "VERB", "Tense=Past|VerbForm=Part", "past participle"),
        ("deu", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past", "past indicative, 3rd singular"),
        ("tur", "ADJ", "Case=Dat|Number=Sing|Person=3", "dative singular"),
    ],
)
def test_a_cell_is_named_as_in_a_school_grammar(language, pos, cell, label):
    cards = pl.DataFrame({"shown": cell, "cell": cell, "pos": pos, "count": 1, "key": "ab"})
    cards = cards.with_columns(lemma=pl.lit("a"), lemma_key=pl.lit("a"))
    assert labels(cards, cards, language).to_list() == [label]
