import polars as pl
import pytest

from wuglab.data.lexicon.segments import Spelling
from wuglab.data.sounds.features import ipa_features, table_features
from wuglab.models.patterns.inventory import Inventory


@pytest.mark.parametrize(("yes", "no", "neither"), [("1", "0", None), ("+", "-", "0"), ("1", "0", "-1")])
def test_the_ways_of_writing_a_sounds_table(yes, no, neither):
    table = {"sound_id": ["p", "a"], "label": ["pee", "ay"], "voice": [no, yes], "low": [neither, yes]}
    found = table_features(pl.DataFrame(table | {"place": ["labial", None]}))
    assert found == {"p": {"-voice", "place=labial"}, "a": {"+voice", "+low"}}


@pytest.mark.parametrize(
    ("typed", "strict"), [("g", "ɡ"), ("a:", "aː"), ("ʧ", "t͡ʃ"), ("ˈa", "a"), ("ã", "ã")]
)
def test_ipa_as_people_type_it(typed, strict):
    found = ipa_features([typed, strict])
    assert found[typed] == found[strict]


def test_a_natural_class_takes_in_sounds_that_were_not_seen():
    spelling = Spelling(segments=True)
    sounds = pl.DataFrame({"sound_id": list("ptkbdeɛ"), "voice": list("0001111"), "vowel": list("0000011")})
    sounds = sounds.with_columns(place=pl.Series(["lip", "tip", "back", "lip", "tip", None, None]))
    inventory = Inventory(spelling.encode_all(pl.Series(["p t k b d e ɛ"])), spelling, sounds)
    assert inventory.merged == {"ɛ": "e"}
    seen = pl.DataFrame({name: [name in "pk"] for name in inventory.names}).to_numpy()
    assert inventory.describe(inventory.generalise(seen, seen[:, 0] & False)[0]) == "[p t k]"
