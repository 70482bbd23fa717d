import json

import polars as pl
import pytest

from wuglab.data.lexicon.lexemes import shown
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

FORMS = """form_id,lexeme,cell,orth_form,phon_form
1,write_1,inf,write,r aɪ t
2,write_1,pst.3sg,wrote,r əʊ t
3,v2,inf,right,r aɪ t
4,v2,pst.3sg,righted,r aɪ t ɪ d
5,v3,inf,#DEF#,#DEF#
6,v3,pst.3sg,quoth,k w əʊ θ
7,v4,inf,go,g əʊ
8,v4,pst.3sg,#MISSING#,#MISSING#
"""
LEXEMES = "lexeme_id,label,POS\nwrite_1,,verb\nv2,right,verb\nv3,quethe,verb\nv4,go,verb\n"
COUNTS = "freq_id,form,lexeme,value\na,2,,30\nb,2,,12\nc,,v2,99\n"


def package(folder, **tables):
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    resources = [{"name": name, "path": f"{name}.csv"} for name in tables]
    (folder / "toy.package.json").write_text(
        json.dumps({"resources": resources, "languages_iso639": ["eng"]})
    )
    return folder


def rows(lexicon):
    return sorted(lexicon.spelling.decode(shown(lexicon.rows), ["lemma", "form"]).rows())


def test_spelling_with_labels_gaps_and_a_table_of_frequencies(tmp_path):
    lexicon = read_lexicon(package(tmp_path, forms=FORMS, lexemes=LEXEMES, frequencies=COUNTS))
    assert rows(lexicon) == [
        ("go", "V", "V;inf", "go"),
        ("quethe", "V", "V;pst;3sg", "quoth"),
        ("right", "V", "V;inf", "right"),
        ("right", "V", "V;pst;3sg", "righted"),
        ("write", "V", "V;inf", "write"),
        ("write", "V", "V;pst;3sg", "wrote"),
    ]
    assert (lexicon.name, lexicon.language, lexicon.findings["placeholders"].lines) == ("toy", "eng", [6, 9])
    assert lexicon.frequencies.lookup(pl.Series(["wrote", "right"]))["frequency"].to_list() == [42, None]


def test_sources_of_frequencies_are_not_mixed(tmp_path):
    counts = "freq_id,form,value,source\na,2,0.5,rates\nb,2,30,news\nc,3,7,news\n"
    found = read_lexicon(package(tmp_path, forms=FORMS, frequencies=counts)).frequencies
    assert found.lookup(pl.Series(["wrote", "right"]))["frequency"].to_list() == [30, 7]


@pytest.mark.parametrize(
    "tables",
    [
        {"lexemes": "lexeme_id,frequency\nwrite_1,8\nv2,99\nv3,\n"},
        {"frequencies": "freq_id,lexeme,cell,value\na,write_1,,8\nb,v2,,99\nc,v2,inf,50\nd,,inf,70\n"},
        {"frequencies": "freq_id,lexeme,value\na,write_1,8\nb,v2,99\n"},
    ],
)
def test_homophones_keep_their_own_frequencies_as_lexemes(tmp_path, tables):
    path = package(tmp_path, forms=FORMS, **tables)
    lexicon = read_lexicon(path, ReadOptions(segments=True, lemma_cell="inf"))
    found = lexicon.spelling.decode(lexicon.frequencies.lexemes, ["lemma"])
    assert found.rows() == [("r aɪ t", "", 1, 99), ("r aɪ t", "", 2, 8)]


def test_pronunciation_keeps_homophones_and_defective_lexemes(tmp_path):
    path = package(tmp_path, forms=FORMS, lexemes=LEXEMES) / "toy.package.json"
    assert rows(read_lexicon(path, ReadOptions(segments=True))) == [
        ("g əʊ", "V", 1, "V;inf", "g əʊ"),
        ("k w əʊ θ", "V", 1, "V;pst;3sg", "k w əʊ θ"),
        ("r aɪ t", "V", 1, "V;inf", "r aɪ t"),
        ("r aɪ t", "V", 1, "V;pst;3sg", "r aɪ t ɪ d"),
        ("r aɪ t", "V", 2, "V;inf", "r aɪ t"),
        ("r aɪ t", "V", 2, "V;pst;3sg", "r əʊ t"),
    ]


def test_lemma_cell_is_the_user_s_to_choose(tmp_path):
    package(tmp_path, paradigms=FORMS, lexemes=LEXEMES.replace("label", "lemma"))
    lexicon = read_lexicon(tmp_path, ReadOptions(lemma_cell="pst.3sg"))
    assert set(lexicon.rows["lemma"]) == {"wrote", "righted", "quoth"}
    with pytest.raises(WuglabError, match=r"no cell fut.*V;inf"):
        read_lexicon(tmp_path, ReadOptions(lemma_cell="fut"))


def test_bare_identifiers_are_no_lemmas(tmp_path):
    (tmp_path / "forms.csv").write_text("lexeme,cell,orth_form\n17,inf,sing\n17,pst,sang\n18,inf,go\n")
    assert set(read_lexicon(tmp_path / "forms.csv").rows["lemma"]) == {"sing", "go"}


def test_cells_that_differ_only_in_order_stay_apart(tmp_path):
    package(tmp_path, forms="lexeme,cell,orth_form\nab,1.sg.3.pl,abx\nab,3.sg.1.pl,aby\n")
    assert read_lexicon(tmp_path).rows["tags"].n_unique() == 2


@pytest.mark.parametrize(
    ("descriptor", "message"),
    [
        ("{", "not a Paralex descriptor"),
        ("[1]", "not a Paralex descriptor"),
        ('{"resources": []}', "no table named"),
        ('{"resources": [{"name": "forms", "path": "gone.csv"}]}', "no file"),
        ('{"resources": [{"name": "forms", "path": "../forms.csv"}]}', "outside the package"),
    ],
)
def test_broken_package(tmp_path, descriptor, message):
    (tmp_path / "a.json").write_text(descriptor)
    with pytest.raises(WuglabError, match=message):
        read_lexicon(tmp_path / "a.json")


@pytest.mark.parametrize(("name", "lexemes", "forms"), [("ngkolmpu", 7, 5866 - 1122), ("qumin-test", 4, 16)])
def test_real_packages(data, name, lexemes, forms):
    lexicon = read_lexicon(data / "paralex" / name)
    assert (len(lexicon.lexemes), len(lexicon.rows)) == (lexemes, forms)


def test_frequencies_of_lexemes_and_cells(tmp_path):
    forms = "lexeme,cell,orth_form\ncut,inf,cut\ncut,pst,cut\n"
    forms += "dream,inf,dream\ndream,pst,dreamed\ndream,pst,dreamt\n"
    counts = "freq_id,lexeme,cell,value\na,cut,inf,7\nb,cut,pst,7\nc,dream,inf,5\nd,dream,pst,4\ne,,pst,900\n"
    found = read_lexicon(package(tmp_path, forms=forms, frequencies=counts)).frequencies
    assert found.lookup(pl.Series(["cut", "dream", "dreamt"]))["frequency"].to_list() == [14, 5, None]
    assert found.lexemes["lemma", "frequency"].rows() == [("cut", 14), ("dream", 9)]


def test_a_form_with_a_defectiveness_tag_is_not_in_use(tmp_path):
    forms = (
        "lexeme,cell,orth_form,defectiveness_tag\nscissors,pl,scissors,\nscissors,sg,scissor,plurale_tantum\n"
    )
    lexicon = read_lexicon(package(tmp_path, forms=forms))
    assert (lexicon.rows["form"].to_list(), lexicon.defective["tags"].to_list()) == (["scissors"], ["sg"])


def test_a_tag_that_ordinary_rows_have_marks_no_defect(tmp_path):
    forms = "lexeme,cell,orth_form,phon_form,defectiveness_tag\ncat,sg,cat,k a t,ok\ncat,pl,cats,k a t s,ok\n"
    forms += "oats,sg,oat,o t,unused\noats,pl,oats,o t s,ok\nnews,pl,,#DEF#,ok\n"
    lexicon = read_lexicon(package(tmp_path, forms=forms))
    assert lexicon.rows["form"].to_list() == ["cats", "cat", "oats"]
    assert lexicon.defective["lemma", "tags"].rows() == [("news", "pl"), ("oats", "sg")]


ANALYSES = """lexeme,cell,orth_form,analysis_tag
tab,sg,tap,phonetic
tab,sg,tab,phonemic|checked
tab,pl,tabe,phonemic
kam,sg,kam,
kam,pl,kamme,phonemic
rod,sg,rot,phonetic
"""


def test_rival_analyses_are_not_alternative_forms(tmp_path, caplog):
    package(tmp_path, forms=ANALYSES)
    assert sorted(read_lexicon(tmp_path).rows["form"]) == ["kam", "kamme", "rot", "tab", "tabe"]
    assert "another analysis than phonemic" in caplog.text
    assert sorted(read_lexicon(tmp_path, ReadOptions(analysis="phonetic")).rows["form"]) == [
        "kam",
        "rot",
        "tap",
    ]
    with pytest.raises(WuglabError, match="Its analyses are phonemic, phonetic, checked"):
        read_lexicon(tmp_path, ReadOptions(analysis="narrow"))


def test_parts_of_speech_by_their_lexinfo_names_wherever_they_stand(tmp_path):
    forms = "lexeme,cell,orth_form\ncat,pl,cats\nbe,pst,was\nwho,gen,whose\n"
    package(
        tmp_path,
        forms=forms,
        lexemes="lexeme_id,POS\ncat,commonNoun\n",
        cells="cell_id,POS\npst,mainVerb\npl,noun;verb\n",
    )
    descriptor = tmp_path / "toy.package.json"
    descriptor.write_text(json.dumps(json.loads(descriptor.read_text()) | {"POS": ["relativePronoun"]}))
    assert read_lexicon(tmp_path).cells.rows() == [
        ("V", "V;pst", "pst"),
        ("N", "N;pl", "pl"),
        ("PRO", "PRO;gen", "gen"),
    ]
