import pytest

from wuglab.studies.counting.wikitext import prose


@pytest.mark.parametrize(
    ("wikitext", "words"),
    [
        ("'''Two''' ''[[goose|geese]]'' met [[cat]]s", "Two geese met cats"),
        ("a {{box|x={{deep|[[y]]}}|z}} b {{{1|c}}}", "a b"),
        ('a<ref name="n">{{cite|t}} note</ref> b<ref name=n /> c', "a b c"),
        ("wa<!-- no -->lked", "walked"),
        ("== Head ==\n* one\n# two\n; three : four", "Head one two three four"),
        ('a\n{| class="wikitable"\n|-\n! x !! y\n|-\n| style="z" | 1 || w\n|}\nb', "a b"),
        ("a [[File:X.jpg|thumb|20px|A [[b|c]] d]] [[Bild:Y.PNG|mini]] e", "a e"),
        ("a [[Kategorie:Vogel|Gans]] [[category:Birds]] [[fr:Oie]]", "a"),
        ("[[Alien: Covenant]] [[wikt:go|went]]", "Alien: Covenant went"),
        ("[http://example.org/a the site] [http://example.org/b] http://example.org/c end", "the site end"),
        ("caf&eacute; caf&#233; caf&#xE9; a&nbsp;b", "café café café a b"),
        ('<span style="color:red">r</span>ed one<br>two<div>three</div>four', "red one two three four"),
        ("a <math>\\frac{x}{y}</math> <gallery>\nX.jpg|cap\n</gallery> b", "a b"),
        ("__NOTOC__ __KEIN_INHALTSVERZEICHNIS__ a", "a"),
        ("a [[unclosed b", "a [[unclosed b"),
    ],
)
def test_only_prose_is_left(wikitext, words):
    assert prose(wikitext, {"file", "category", "kategorie"}).split() == words.split()


def test_no_phrase_is_made_by_taking_a_template_out():
    assert "\n" in prose("has {{lang|fr|déjà}} gone", set())
