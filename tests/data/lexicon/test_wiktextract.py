import gzip
import json

import pytest

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError


def entry(word, pos, head=(), table=(), language=("Russian", "ru"), **more):
    """Each form is given as `form tag tag ...`."""
    forms = [{"form": text.split()[0], "tags": text.split()[1:]} for text in (*head, *table)]
    forms = [form | {"source": "declension"} if at >= len(head) else form for at, form in enumerate(forms)]
    return {"word": word, "pos": pos, "lang": language[0], "lang_code": language[1], "forms": forms, **more}


ENGLISH = {"language": ("English", "en")}
RUSSIAN = [
    {"title": "a redirect", "redirect": "elsewhere"},
    entry(
        "рука",
        "noun",
        ["рука́ canonical feminine", "ruká romanization", "ру́ки genitive", "ру́чка diminutive"],
        ["no-table-tags table-tags", "ru-noun inflection-template", "velar-stem class",
         "руки́ genitive singular", "руко́й instrumental singular", "руко́ю instrumental singular dated",
         "- vocative", "x error-unrecognized-form"],
    ),
    entry("руки", "noun", ["ру́ки canonical", "рук genitive"], senses=[{"form_of": [{"word": "рука"}]}]),
]  # fmt: skip
VERBS = [
    entry("lie", "verb", ["lay past", "lye alternative"], **ENGLISH),
    entry("lie", "verb", ["lied past"], **ENGLISH),
    entry("lie", "verb", ["lied past"], **ENGLISH),
    entry("go", "verb", ["went past", "yode past obsolete"], ["went past singular first-person"], **ENGLISH),
    entry("learn", "verb", ["learned past", "learnt past UK"], **ENGLISH),
]


@pytest.fixture
def read(tmp_path):
    def read(entries, name="kaikki.jsonl.gz", tail="", **options):
        text = ("".join(json.dumps(entry) + "\n" for entry in entries) + tail).encode()
        (tmp_path / name).write_bytes(gzip.compress(text) if name.endswith("gz") else text)
        return read_lexicon(tmp_path / name, ReadOptions(**options))

    return read


@pytest.mark.parametrize("name", ["kaikki.jsonl.gz", "kaikki.json"])
def test_only_the_forms_of_a_table_are_read(read, name):
    lexicon = read(RUSSIAN, name)
    assert lexicon.rows["lemma", "tags", "form"].rows() == [
        ("рука́", "N;genitive;singular", "руки́"),
        ("рука́", "N;instrumental;singular", "руко́й"),
    ]
    assert (lexicon.language, lexicon.defective["tags", "line"].rows()) == ("rus", [("N;vocative", 2)])


def test_where_few_words_have_a_table_all_are_read_from_their_headword(read):
    lexicon = read(VERBS)
    assert lexicon.cells["tags"].to_list() == ["V;past"]
    forms = [
        ("go", 1, "went"),
        ("learn", 1, "learned"),
        ("learn", 1, "learnt"),
        ("lie", 1, "lay"),
        ("lie", 2, "lied"),
    ]
    assert lexicon.rows["lemma", "homonym", "form"].rows() == forms


def test_one_language_at_a_time(read):
    both = RUSSIAN * 400 + VERBS
    with pytest.raises(WuglabError, match=r"Russian \(ru\), English \(en\).*--wiktionary-language ru"):
        read(both)
    for name in ("en", "eng", "english"):
        assert read(both, wiktionary_language=name).digest == read(VERBS).digest
    with pytest.raises(WuglabError, match="no words in the language deu"):
        read(both, wiktionary_language="deu")
    assert ReadOptions.of({"language": "eng"}).wiktionary_language == "eng"


@pytest.mark.parametrize(
    "tail", ['{"word": "cut of', '{"word": "a", "lang": "English", "lang_code": "en", "forms": 3}']
)
def test_a_damaged_line_is_named(read, tail):
    with pytest.raises(WuglabError, match="line 6: this is not"):
        read(VERBS, tail=tail)
