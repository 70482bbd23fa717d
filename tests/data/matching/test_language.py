import polars as pl
import pytest

from wuglab.data.matching.language import guess_language, language_code, matching_keys
from wuglab.errors import WuglabError


def key(word, language):
    return matching_keys(pl.Series([word]), language)[0]


@pytest.mark.parametrize(
    ("language", "printed", "running"),
    [
        ("deu", "groß", "GROSS"),
        ("ell", "λόγος", "ΛΌΓΟΣ"),
        ("tur", "Irmak", "ırmak"),
        ("tur", "İyi", "iyi"),
        ("ara", "كَتَبَ", "كتب"),
        ("heb", "שָׁלוֹם", "שלום"),
        ("rus", "рука\u0301", "рука"),
        ("ron", "și", "Şi"),
        ("fas", "یک", "يك"),
        ("fra", "e\u0301te\u0301", "été"),
        ("eng", "KO’d", "ko'd"),
        ("rus", "шёл", "шел"),
        (None, "шёл", "шел"),
        ("rus", "ЁЖ", "еж"),
        ("slv", "nàjobčutljívejšemu", "najobčutljivejšemu"),
        ("slv", "vŕh", "vrh"),
        ("slv", "pə̏s", "pes"),
        ("slv", "lẹ̑p", "lep"),
        ("lit", "ū́dra", "ūdra"),
        ("lit", "vil̃kas", "vilkas"),
        ("lit", "vi̇̀sas", "visas"),
        ("lit", "ė̃mė", "ėmė"),
        ("hbs", "kȕćōm", "kućom"),
        ("srp", "љу́бав", "Ljubav"),
        ("srp", "Џеп", "džep"),
        ("hbs", "пр̏ст", "prst"),
        ("lat", "amāvērunt", "amaverunt"),
        ("ita", "pàrlano", "parlano"),
    ],
)
def test_one_word(language, printed, running):
    assert key(printed, language) == key(running, language)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("tur", "Ilık", "ilik"),
        ("spa", "habló", "hablo"),
        ("rus", "мой", "мои"),
        ("mkd", "ќе", "ке"),
        ("bul", "ѝ", "и"),
        ("ara", "سأل", "سال"),
        ("hin", "कि", "क"),
        ("bel", "усё", "усе"),
        ("slv", "čas", "cas"),
        ("lit", "ėjo", "ejo"),
        ("lit", "sūnų", "sunų"),
        ("lit", "ranką", "ranka"),
        ("hrv", "kuća", "kuca"),
        ("srp", "ћерка", "cerka"),
        ("ita", "parlò", "parlo"),
    ],
)
def test_two_words(language, one, other):
    assert key(one, language) != key(other, language)


@pytest.mark.parametrize("language", [None, "tur", "ron", "bul", "fas", "rus", "slv", "srp"])
def test_words_that_skip_folding_would_not_have_changed(language):
    letters = pl.Series([chr(code) for code in range(0x21, 0x700) if not chr(code).isspace()])
    words = "б" + letters
    with_capital = matching_keys("Б" + letters, language)
    assert matching_keys(words, language).to_list() == with_capital.to_list()
    assert words.to_list() == ("б" + letters).to_list()


def test_codes():
    assert {language_code(text) for text in ("de", "deu", "ger", "de-AT", "German")} == {"deu"}
    with pytest.raises(WuglabError, match="--language"):
        language_code("Elvish")


def test_file_names():
    names = [
        "dir/deu.tsv.gz",
        "german-train-high.tsv",
        "UD_German-GSD",
        "de_gsd-ud-dev.conllu",
        "de.txt",
        "deu@2019",
    ]
    assert {guess_language(name) for name in names} == {"deu"}
    assert {guess_language(name) for name in ("no_header.tsv", "verbs.csv", "old-english.tsv", "")} == {None}


def test_any_language_can_be_given_by_its_name():
    assert [language_code(name) for name in ("Faroese", "northern sami")] == ["fao", "sme"]
