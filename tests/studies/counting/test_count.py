import bz2
import gzip
import lzma
import random
import tarfile
import zipfile
from collections import Counter
from xml.sax.saxutils import escape

import polars as pl
import pytest
from toy_treebanks import saved, sentence, word

import wuglab
from wuglab import WuglabError
from wuglab.data.matching.frequency import read_frequencies
from wuglab.data.treebank import conllu
from wuglab.studies.counting import corpus, tally


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def counts(source, **options):
    return dict(wuglab.count(source, **options).counts.iter_rows())


def lexicon(*forms):
    return pl.DataFrame({"lemma": "x", "form": forms, "tags": [f"V;{n}" for n in range(len(forms))]})


def page(*revisions, namespace=0, extra=""):
    texts = "".join(
        f"<revision><comment>edit</comment><text>{escape(t)}</text></revision>" for t in revisions
    )
    return f"<page><title>Title</title><ns>{namespace}</ns>{extra}{texts}</page>"


def dump(*pages, language="de"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}"><siteinfo>'
        '<namespaces><namespace key="14">Kategorie</namespace></namespaces>'
        f"</siteinfo>{''.join(pages)}</mediawiki>"
    )


def treebank(*sentences):
    """Each sentence is a string of `id:form`. A form that ends in + has no space after it."""
    lines = []
    for text in sentences:
        lines.append("# text = ignored")
        for number, form in (token.split(":") for token in text.split()):
            misc = "SpaceAfter=No" if form.endswith("+") else "_"
            lines.append("\t".join([number, form.rstrip("+"), "lemma", "X", *"_____", misc]))
        lines.append("")
    return "\n".join(lines) + "\n"


def test_a_dump_counts_the_last_revision_of_its_articles(write):
    xml = dump(
        page("alt", "Die '''[[Gans|Gänse]]''' {{Box|nie}} und die Enten.[[Kategorie:Vogel|nie]]"),
        page("#WEITERLEITUNG [[Gans]]", extra='<redirect title="Gans"/>'),
        page("Diskussion", namespace=1),
    )
    result = wuglab.count(write("dewiki.xml-p1p9.bz2", bz2.compress(xml.encode())))
    assert result.counts.rows() == [("die", 2), ("enten", 1), ("gänse", 1), ("und", 1)]
    assert [result.summary[key] for key in ("articles", "tokens", "types", "language")] == [1, 5, 4, "deu"]


def test_the_real_dump_has_106_articles_and_no_markup_left(data):
    result = wuglab.count(data / "wikipedia", jobs=1)
    found = dict(result.counts.iter_rows())
    assert result.summary["articles"] == 106
    assert result.counts["word"][:3].to_list() == ["the", "of", "and"]
    assert sum(found.get(word, 0) for word in ("ref", "px", "nbsp", "wikitable", "accessdate", "jpg")) < 5


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_text_as_users_save_it(write, pack):
    text = "\ufeffÉté, e\u0301te\u0301\r\nGroß 1999 don’t don't"
    assert counts(write("a", pack(text.encode()))) == {"été": 2, "groß": 1, "don't": 2}


def test_another_encoding_is_named_or_refused(write):
    path = write("a.txt", "Рука рука".encode("cp1251"))
    assert counts(path, encoding="cp1251") == {"рука": 2}
    with pytest.raises(WuglabError, match="`encoding`"):
        counts(path)


@pytest.mark.parametrize("jobs", [1, 2])
def test_batches_and_workers_change_nothing(write, monkeypatch, jobs):
    monkeypatch.setattr(corpus, "BATCH_CHARACTERS", 500)
    monkeypatch.setattr(tally, "_SMALL_BYTES", 0)
    monkeypatch.setattr(tally, "_PENDING_ROWS", 10)
    draw = random.Random(0)
    lines = [draw.choices(["ist", "gegangen", "war", "हिन्दी"], k=draw.randrange(20)) for _ in range(200)]
    expected = Counter(word for line in lines for word in line)
    expected["ist gegangen"] = sum(" ".join(line).count("ist gegangen") for line in lines)
    path = write("a.txt", "\n".join(map(" ".join, lines)))
    assert counts(path, lexicon=lexicon("ist gegangen"), jobs=jobs) == expected


def test_one_endless_line_is_read_in_bits_and_no_word_is_cut(write, monkeypatch):
    monkeypatch.setattr(corpus, "BATCH_CHARACTERS", 100)
    path = write("a.txt", "gegangen " * 200)
    heard = []
    batches = list(corpus.read_batches(corpus.Corpus(path, "text", None), "utf-8", heard.append))
    assert max(map(len, batches)) < 110
    assert sum(heard) == path.stat().st_size
    assert counts(path) == {"gegangen": 200}


def test_a_phrase_does_not_cross_punctuation_numbers_or_lines(write):
    text = "Ist  gegangen. Es ist, gegangen ist 3 gegangen ist\ngegangen ist\u00a0GEGANGEN"
    found = counts(write("a.txt", text), lexicon=lexicon("ist gegangen", "Ist gegangen", "war gegangen"))
    assert found == {"ist": 5, "gegangen": 5, "es": 1, "ist gegangen": 2}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Işık ışık İyi iyi gelir mi", "tur", {"ışık": 2, "iyi": 2, "gelir mi": 1}),
        ("Groß GROSS groß, ist groß", "deu", {"groß": 4, "ist groß": 1}),
        ("Рука бу\u0301ду идти", "rus", {"рука\u0301": 1, "буду идти\u0301": 1}),
        ("كتب لم يكتب", "ara", {"كَتَبَ": 1, "كُتِبَ": 1, "لَمْ يَكْتُبْ": 1, "لَمْ يُكْتَبْ": 1}),
        ("L’homme s'est levé aujourd’hui", "fra", {"homme": 1, "s'est levé": 1, "aujourd'hui": 1, "est": 1}),
        ("می\u200cروم خواهم رفت", "fas", {"می\u200cروم": 1, "خواهم رفت": 1, "نرفت": None}),
    ],
)
def test_the_list_is_read_back_by_the_lexicons_forms(write, tmp_path, text, language, expected):
    out = tmp_path / "list.tsv.gz"
    wuglab.count(write("a.txt", text), out, lexicon=lexicon(*expected))
    found = read_frequencies(out, language).lookup(pl.Series(list(expected)))
    assert found["frequency"].to_list() == list(expected.values())


def test_an_apostrophe_is_a_letter_where_the_language_says_so(write):
    assert counts(write("a.txt", "t'anta q'illu")) == {"t'anta": 1, "q'illu": 1}
    assert counts(write("b.txt", "l'a"), language="que") == {"l'a": 1}


@pytest.mark.parametrize("chunk", [40, 1_000_000])
def test_a_treebank_counts_what_is_written(write, monkeypatch, chunk):
    monkeypatch.setattr(conllu, "CHUNK_CHARACTERS", chunk)
    text = treebank("1-2:Dámelo 1:Da 2:melo 2.1:empty 3:se 4:fue+ 5:.", "1:se", "1:fue 2:p.ej. 3:se")
    found = counts(write("a.txt", text), lexicon=lexicon("se fue", "p.ej."))
    assert found == {"dámelo": 1, "se": 3, "fue": 2, "se fue": 1, "p.ej.": 1}


def test_folders_and_archives_count_each_file_once(write, tmp_path):
    write("bank/README.txt", "prose")
    with tarfile.open(tmp_path / "bank.tgz", "w:gz") as tar:
        tar.add(write("bank/a.conllu", treebank("1:went")), "bank/a.conllu")
    write("texts/.DS_Store", b"\0")
    sources = [tmp_path / "bank", tmp_path / "bank.tgz", tmp_path / "texts", write("texts/a.txt", "gone")]
    assert counts(sources) == {"went": 2, "gone": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (dump(page("a"))[:-20], "cut short"),
        (bz2.compress(dump(page("a")).encode())[:-20], "cut off"),
        (dump(page("a", namespace=1)), "No words"),
        ("", "No words"),
        ("<!DOCTYPE html><p>went</p>", "is HTML"),
        ("went".encode("utf-16-le"), "--encoding"),
        (b"PK\x03\x04word", "archive"),
        ("a" * 2_000_000, "without a space"),
    ],
    ids=["xml", "bz2", "no-articles", "empty", "html", "utf-16", "docx", "endless"],
)
def test_a_bad_corpus_is_explained_and_the_old_list_kept(write, cli, content, cause):
    wuglab.count(write("a", "old"), out := write("out.tsv", ""))
    run = cli("count", write("a", content), "--out", out, "--jobs", 1)
    assert (run.status, out.read_text()) == (2, "word\tcount\nold\t1\n")
    assert cause in run.err


def test_only_an_earlier_list_is_ever_replaced(write, tmp_path):
    text, other, forms = write("a.txt", "went"), write("b.txt", "gone"), write("x.tsv", "go\twent\tV;PST\n")
    earlier = tmp_path / "old.tsv"
    wuglab.count(text, earlier)
    (tmp_path / "link").hardlink_to(earlier)
    for sources, out in [(text, text), (text, other), (text, forms), (earlier, tmp_path / "link")]:
        before = out.read_bytes()
        with pytest.raises(WuglabError, match="`out`"):
            wuglab.count(sources, out, lexicon=forms)
        assert out.read_bytes() == before
    wuglab.count([text, other], earlier)
    assert earlier.read_text() == "word\tcount\ngone\t1\nwent\t1\n"


def test_without_out_the_list_is_printed(write, cli):
    run = cli("count", write("a.txt", "b a b c a"), "--min-count", 2)
    assert (run.status, run.out) == (0, "word\tcount\na\t2\nb\t2\n")


def test_texts_beside_a_treebank_count_but_its_papers_and_copies_do_not(tmp_path):
    parsed = sentence(word("Dogs"), word("bark"))
    contents = {
        "a.conllu": parsed,
        "a.txt": "Dogs bark\n",
        "b.conllu": parsed,
        "b.txt": "cats purr",
        "more/story.txt": "cats nap",
        "more/c.conllu": parsed,
        "not-to-release/a.conllu": parsed,
        "README.md": "about this treebank",
        "LICENSE.txt": "permission",
        "stats.xml": "<?xml version='1.0'?><treebank/>",
        "fix.py": "import sys",
    }
    for name, text in contents.items():
        saved(tmp_path, text, name)
    result = wuglab.count(tmp_path)
    assert dict(result.counts.rows()) == {"dogs": 3, "bark": 3, "cats": 2, "purr": 1, "nap": 1}
    assert any("(a.txt, fix.py)" in note.text for note in result.notes)


def test_texts_in_a_treebank_s_archive_are_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.conllu", sentence(word("dogs")))
        archive.writestr("story.txt", "cats")
    assert any("(story.txt), unpack it" in note.text for note in wuglab.count(tmp_path / "all.zip").notes)


def test_a_hebrew_abbreviation_is_found_again_whichever_mark_was_typed(tmp_path):
    wuglab.count(saved(tmp_path, 'צה"ל אמר צה״ל', "text.txt"), tmp_path / "list.tsv")
    found = read_frequencies(tmp_path / "list.tsv").lookup(pl.Series(['צה"ל', "צה״ל", "צה"]))
    assert found["frequency"].to_list() == [2, 2, None]


def test_the_corpus_s_encoding_does_not_garble_the_lexicon(write):
    text, lexicon = write("a.txt", "il a été".encode("cp1252")), write("b.tsv", "être\ta été\tV;PST\n")
    assert ("a été", 1) in wuglab.count(text, lexicon=lexicon, encoding="cp1252").counts.rows()
