"""Every way of saving a lexicon gives the rows of the clean file, or a message with the cure."""

import csv
import gzip
import io
import subprocess
import sys
import unicodedata

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from wuglab.data.io import limits
from wuglab.data.lexicon.lexemes import with_homonym
from wuglab.data.lexicon.lexicon import read_cells, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

ROWS = [
    ("café", "café", "N;SG"),
    ("café", "cafés", "N;PL"),
    ("dream", "dreamed", "V;PST"),
    ("dream", "dreamt", "V;PST"),
    ("give up", "gave up", "V;PST"),
    ("go", "went", "V;PST"),
]
CLEAN = "".join("\t".join(row) + "\n" for row in ROWS)
HEADER = ("lemma", "form", "tags")
AWKWARD = [
    "null",
    "nan",
    "NA",
    "true",
    "1e5",
    '"quoted',
    '"both"',
    "#hash",
    "=sum",
    "-ish",
    "007",
    "a,b",
    "lemma",
]


def delimited(rows, separator, **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def triples(lexicon):
    return sorted(lexicon.spelling.decode(lexicon.rows, ["lemma", "form"]).select(HEADER).rows())


@pytest.fixture
def read(tmp_path):
    def read(text, name="lexicon.txt", reader=read_lexicon, **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return reader(tmp_path / name, ReadOptions(**options))

    return read


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    return file.getvalue()


SAME = {
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\t\t\n \n"),
    "duplicate rows": CLEAN + CLEAN,
    "other order of rows": "".join(reversed(CLEAN.splitlines(keepends=True))),
    "spaces at the edges": CLEAN.replace("\t", " \t\u00a0").replace("\n", " \n"),
    "byte-order marks": "\ufeff" + CLEAN + "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "NFD": unicodedata.normalize("NFD", CLEAN),
    "no last line end": CLEAN.rstrip(),
    "comment": "# made in 2020, by hand\n" + CLEAN,
    "title without a header": "My verbs\n" + CLEAN,
    "header": "Lemma\tForm\tTags\n" + CLEAN,
    "header twice": ("lemma\tform\ttags\n" + CLEAN) * 2,
    "header in German": "Grundform\tWortform\tMerkmale\n" + CLEAN,
    "title above the header": "Verbs, nouns; 2020\n\n" + delimited([HEADER, *ROWS], ","),
    "commas": delimited(ROWS, ","),
    "commas and spaces": CLEAN.replace("\t", " , "),
    "semicolons": delimited([HEADER, *ROWS], ";"),
    "semicolons without a header": delimited(ROWS, ";"),
    "semicolons with bare tags": "lemma;form;tags\n" + CLEAN.replace("\t", ";"),
    "Excel's sep line": "sep=;\n" + delimited([HEADER, *ROWS], ";"),
    "R's quotes": delimited([HEADER, *ROWS], "\t", quoting=csv.QUOTE_ALL),
    "pandas' index": pd.DataFrame(ROWS, columns=HEADER).to_csv(),
    "empty first column": "".join("\t" + line for line in CLEAN.splitlines(keepends=True)),
    "SIGMORPHON 2023": "".join(f"{lemma}\t{tags}\t{form}\n" for lemma, form, tags in ROWS),
    "columns in any order": delimited(
        [("Features", "note", "Word form", "Lexeme"), *((t, "a\nb", f, lemma) for lemma, f, t in ROWS)], ","
    ),
    "tags in another order": CLEAN + "go\twent\tPST; V\n",
    "part of speech apart": "lemma,pos,form,tags\n"
    + "".join(f"{lemma},{'verb' if t[0] == 'V' else 'N'},{f},{t[2:]}\n" for lemma, f, t in ROWS),
    "wide": "lemma,gloss,N;SG,N;PL,V;PST\ncafé,bar,café,cafés,\ndream,,,N/A,dreamed / dreamt\n"
    "give up,,,,gave up\ngo,move,--,,went\n",
    "rivals in one field": CLEAN.replace("dreamed\tV;PST\ndream\t", "dreamed, "),
    "a cell in two cases": CLEAN.replace("went\tV;PST", "went\tpst;v"),
    "wide with no name for the lemma": "\tN;SG\tN;PL\tV;PST\ncafé\tcafé\tcafés\ndream\t\t\tdreamed/dreamt\n"
    "give up\t\t\tgave up\ngo\t\t\twent\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_same_as_the_clean_file(read, text):
    lexicon = read(text)
    assert triples(lexicon) == sorted(ROWS)
    assert lexicon.digest == read(CLEAN).digest


def test_compressed_workbook_and_data_frames(read):
    sources = [
        read(gzip.compress(CLEAN.encode()), "a.tsv.gz"),
        read(workbook(Verbs=[["A title"], [], HEADER, *ROWS], Empty=[], Notes=[["By hand"]]), "a.xlsx"),
        read_lexicon(pl.DataFrame(ROWS, HEADER, orient="row")),
        read_lexicon(pd.DataFrame(ROWS, columns=HEADER)),
        read_lexicon(read(CLEAN).rows),
        read(CLEAN.encode("utf-16"), encoding="utf-16"),
    ]
    assert [triples(lexicon) for lexicon in sources] == [sorted(ROWS)] * len(sources)


def test_sheets_are_chosen_not_guessed(read):
    book = workbook(Nouns=ROWS[:2], Verbs=ROWS[2:])
    with pytest.raises(WuglabError, match=r"Nouns, Verbs.*--sheet"):
        read(book, "a.xlsx")
    assert triples(read(book, "a.xlsx", sheet="Verbs")) == ROWS[2:]


@pytest.mark.parametrize("word", AWKWARD)
def test_awkward_words_stay_text(read, word):
    rows = sorted([(word, word, "V;NFIN"), *ROWS[-2:]], key=lambda row: row[0] != word)
    bare = "".join("\t".join(row) + "\n" for row in rows)
    for lexicon in (
        read(bare),
        read("lemma\tform\ttags\n" + bare),
        read(delimited([HEADER, *rows], "\t")),
        read(delimited([HEADER, *rows], ",")),
        read(workbook(Words=[HEADER, *rows]), "a.xlsx"),
    ):
        assert triples(lexicon) == sorted(rows)


def test_quotes_on_two_lines_do_not_join_them(read):
    rows = [("a", '"a', "N;SG"), ("b", 'b"', "N;SG")]
    assert triples(read("".join("\t".join(row) + "\n" for row in rows))) == rows


def test_wide_table_with_plain_names(read):
    text = "lemma,class,past,participle\nsing,I,sang,sung\ngo,II,went,gone\n"
    assert triples(read(text))[:2] == [("go", "gone", "participle"), ("go", "went", "past")]
    assert triples(read(text.replace("lemma", "verb"), columns="lemma,-,cell,-")) == [
        ("go", "went", "past"),
        ("sing", "sang", "past"),
    ]


def test_numbers_and_stray_remarks_in_a_wide_table_are_no_cells(read):
    text = "lemma,past,page,seen,\nSING,sang,12,2024-01-05,\nGO,went,,2024-01-06,check\nSEE,saw,13-14,,\n"
    assert triples(read(text)) == [("GO", "went", "past"), ("SEE", "saw", "past"), ("SING", "sang", "past")]


def test_features_in_columns_of_their_own(read):
    text = "lemma,form,case,number\nrosa,rosam,ACC,SG\n"
    assert triples(read(text, columns="lemma,form,tags,tags")) == [("rosa", "rosam", "ACC;SG")]


def test_bad_rows_are_counted_with_their_lines(read, caplog):
    lexicon = read(CLEAN + "\n\tx\tV;PST\nbe\t--\tV;PST\nrun\tran\tV;PST\trun|ed\nsee\tsaw\nx\ty\tz\tV;PST\n")
    assert triples(lexicon) == sorted([*ROWS, ("run", "ran", "V;PST")])
    lines = {kind: finding.lines for kind, finding in lexicon.findings.items()}
    assert lines == {
        "no_lemma": [8],
        "placeholders": [9],
        "extra_columns": [10],
        "no_tags": [11],
        "misaligned": [12],
    }
    assert "1 row left out, with no lemma (line 8)" in caplog.text


def test_lines_of_a_workbook_are_its_row_numbers(read):
    lexicon = read(workbook(Verbs=[[], [], HEADER, *ROWS, ["", "x", "V;PST"]]), "a.xlsx")
    assert lexicon.findings["no_lemma"].lines == [10]


REFUSED = {
    "empty": (b"", "is empty"),
    "header only": ("lemma,form,tags\n", "no rows"),
    "most rows bad": (CLEAN + "\tx\tV;PST\n" * 7, r"7 rows left out, with no lemma \(lines 7, 8"),
    "Latin-1": (CLEAN.encode("latin-1"), "--encoding"),
    "UTF-16 with no mark": (b"g\0o\0\t\0", "--encoding"),
    "no tags": ("go\twent\nsee\tsaw\n", "--columns"),
    "no column of tags": ("lemma,form,gloss\ngo,went,moved\n", "no column for the tags.*--columns"),
    "spaces": ("go goes V;PRS;3;SG\nsee sees V;PRS;3;SG\n", "tabs or commas"),
    "wide with an unknown header": (
        "grundform,imperfekt,partizip\ngo,went,gone\nsee,saw,seen\n",
        "--columns",
    ),
    "tags first": ("V;PST\twent\tgo\nV;PST\tsaw\tsee\nV;PRS\tsee\tsee\nV;PRS\tgo\tgo\n", "--columns"),
    "a column with no heading": ("lemma,past,\nbe,was,were\ngo,went,went\n", "column C has no heading"),
    "two columns with one heading": (
        "lemma,past,past\nbe,was,were\nsay,said,sayd\n",
        "column C has no heading",
    ),
    "derivations": ("sing\tsinger\tV:N\t-er\nkind\tunkind\tADJ:ADJ\tun-\n", "derived words"),
    "MorphyNet's derivations": (
        "sing\tsinger\tV\tN\ter\tsuffix\nkind\tunkind\tJ\tJ\tun\tprefix\n",
        "derived words",
    ),
    "segmentations for forms": ("cat\tcat|s\tN;PL\ndog\tdog|s\tN;PL\n", "segmentations"),
    "five unknown headings": (
        "a,b,c,d,e\nf,g,h,i,j\n",
        r"5 field\(s\): a \| b \| c \| d \| e\..*- for a column",
    ),
    "open quote": ('go,went,V;PST\nsay,"said,V;PST\n', "line 2"),
    "long word": (CLEAN + f"a\t{'a' * 301}\tV;PST\n", "line 7: more than 300"),
    "long tags": (CLEAN + f"a\ta\t{'V;' * 200}\n", "line 7: more than 300"),
    "long line": ("a" * 1_000_001, "line 1: more than 1,000,000"),
    "many tags": ("".join(f"a\ta\tV;T{n}\n" for n in range(5001)), "5,000 distinct tags"),
    "many characters": (
        "".join(f"a\t{''.join(chr(0x20000 + 100 * n + k) for k in range(100))}\tN;SG\n" for n in range(201)),
        "20,000 distinct characters",
    ),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_refusal_names_the_cause(read, text, message):
    with pytest.raises(WuglabError, match=message):
        read(text)


def test_size_is_judged_unpacked(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SIZE", 5000)
    monkeypatch.setattr(limits, "WORKBOOK_SIZE", 5000)
    for content, name in [(gzip.compress(CLEAN.encode() * 100), "a.gz"), (workbook(A=ROWS * 100), "a.xlsx")]:
        with pytest.raises(WuglabError, match="more than 5,000"):
            read(content, name)


def test_foreign_files(read, tmp_path):
    with pytest.raises(WuglabError, match="not a workbook"):
        read(CLEAN, "a.xlsx")
    with pytest.raises(WuglabError, match="There is no file"):
        read_lexicon(tmp_path / "missing.tsv")


def test_parts_of_speech(read):
    both = read("walk\twalks\tN;PL\nwalk\twalked\tPST;V.PTCP\n").rows
    assert both["pos"].to_list() == ["N", "V"]
    none = read("das\tdas\tN;SG\ndas\tdie\tPL\ndas\tden\tDAT;PL\n").rows
    assert none["pos"].to_list() == ["", "", ""]


def test_tag_spelled_like_a_letter(read):
    rows = [(lemma, lemma + tag, tag) for lemma in ("ab", "ba", "bab") for tag in "ab"]
    assert triples(read(delimited(rows, "\t"))) == sorted(rows)


def test_nested_tags_keep_their_spelling(read):
    rows = [("ev", "evlerimiz", "N;NOM(PL;PSS(1,PL))"), ("x", "a", "V;NOM(1,SG);ACC(3,PL)")]
    rows.append(("x", "b", "V;NOM(3,PL);ACC(1,SG)"))
    assert triples(read(delimited(rows, "\t"))) == triples(read(delimited(rows, ","))) == rows


@pytest.mark.parametrize(("participle", "total"), [(10, 10), (4, 14)], ids=["of the string", "of each cell"])
def test_own_frequencies_count_a_form_once(read, participle, total):
    text = f"lemma,form,tags,freq\nwalk,walked,V;PST,10\nwalk,walked,V.PTCP,{participle}\ngo,went,V;PST,\n"
    found = read(text + "walk,walked,V;PST,10\n").frequencies.lookup(pl.Series(["walked", "went"]))
    assert found["frequency"].to_list() == [total, None]


def test_frequencies_of_lexemes_are_not_taken_for_those_of_forms(read):
    rows = [(lemma, lemma + end, f"V;{end}", n) for n, lemma in enumerate(["ab", "cd", "ef"]) for end in "XY"]
    found = read(delimited([(*HEADER, "frequency"), *rows], ",")).frequencies
    assert found.lookup(pl.Series(["cdX"]))["frequency"].to_list() == [None]
    assert found.lexemes.drop("homonym").rows() == [("ab", "V", 0), ("cd", "V", 1), ("ef", "V", 2)]


def test_a_wide_table_s_frequency_is_that_of_the_lexeme(read):
    text = "lemma,V;PST,V;PRS,Freq\ngo,went,goes,10\ndream,dreamed/dreamt,dreams,3\nsee,saw,sees,\n"
    found = read(text).frequencies
    lexemes = pl.DataFrame({"lemma": ["see", "go", "dream"], "pos": "V", "frequency": [None] * 3})
    filled = found.fill_lexemes(with_homonym(lexemes).cast({"frequency": pl.Float64}))
    assert filled["frequency"].to_list() == [None, 10, 3]
    assert found.digest != read(text.replace("10", "11")).frequencies.digest


@pytest.mark.parametrize(
    ("cells", "parts"),
    [
        (["n;pl", "v;pst", "v.ptcp;pst"], ["N", "V", "V"]),
        (["Noun;Pl", "Verb;Past"], ["N", "V"]),
        (["V;PRS", "v;pst"], ["V", "V"]),
        (["m;sg", "n;sg"], ["", ""]),
    ],
)
def test_a_part_of_speech_in_lower_case_is_told_from_a_neuter(read, cells, parts):
    rows = read("".join(f"walk\twalk{number}\t{tags}\n" for number, tags in enumerate(cells))).rows
    assert rows.sort("form").select("pos", "tags").rows() == list(zip(parts, cells, strict=True))


def test_the_columns_that_a_long_table_leaves_unused_are_named(read, caplog):
    caplog.set_level("INFO", "wuglab")
    read("lemma,form,tag,Kasus\nkot,kot,N,nom\nkot,kota,N,gen\n")
    assert "columns not used: Kasus." in caplog.text


def test_the_cure_for_an_unnamed_wide_table_works(read):
    text = "grundform,imperfekt,partizip\ngo,went,gone\n"
    with pytest.raises(WuglabError, match="--columns lemma,cell,cell"):
        read(text)
    found = read(text, columns="lemma,cell,cell")
    assert triples(found) == [("go", "gone", "partizip"), ("go", "went", "imperfekt")]


def test_phonemes_are_one_symbol_each_and_keep_a_model_s_codes(read, tmp_path):
    train = read("t͡ʃ aɪ d\tt͡ʃ  aɪ d ɪ d\tV;PST\n", segments=True)
    assert [len(word) for word in train.rows.select("lemma", "form").row(0)] == [3, 5]
    assert triples(train) == [("t͡ʃ aɪ d", "t͡ʃ aɪ d ɪ d", "V;PST")]
    (tmp_path / "test.tsv").write_text("aa t͡ʃ\taa t͡ʃ t\tV;PST\n", encoding="utf-8")
    test = read_lexicon(
        tmp_path / "test.tsv", spelling=type(train.spelling).from_json(train.spelling.to_json())
    )
    assert test.rows["lemma"][0][1] == train.rows["lemma"][0][0]
    assert test.rows["lemma"][0][0] not in train.rows["form"][0]
    assert triples(test) == [("aa t͡ʃ", "aa t͡ʃ t", "V;PST")]


def test_spelt_lemma_with_spoken_forms_needs_a_lemma_cell(read):
    text = "sing\ts ɪ ŋ\tV;NFIN\nsing\ts æ ŋ\tV;PST\n"
    with pytest.raises(WuglabError, match="--lemma-cell"):
        read(text, segments=True)
    assert triples(read(text, segments=True, lemma_cell="nfin"))[0] == ("s ɪ ŋ", "s æ ŋ", "V;PST")


@pytest.mark.parametrize(
    "text", ["go\tV;PST\nbe\tV;PST\n", "go\t\tV;PST\nbe\t\tV;PST\n", "go\twent\tV;PST\nbe\twas\tV;PST\n",
             "tags,lemma\nV;PST,go\nV;PST,be\n", "go,V;PST\nbe,V;PST\n"]
)  # fmt: skip
def test_cells_to_inflect_keep_their_order(read, text):
    assert read(text, reader=read_cells).rows() == [("go", "V;PST"), ("be", "V;PST")]


@pytest.mark.parametrize("header", ["", "lemma\n"])
def test_bare_lemmas_to_inflect(read, header):
    assert read(header + "give up\nnull\n", reader=read_cells).rows() == [("give up", ""), ("null", "")]


def test_treebank_brings_its_counts(read):
    tokens = [("dogs", "dog", "Plur")] * 3 + [("dog", "dog", "Sing")] * 4
    text = "".join(f"1\t{f}\t{lemma}\tNOUN\t_\tNumber={n}\t0\troot\t_\t_\n\n" for f, lemma, n in tokens)
    lexicon = read(text, "en_toy-ud-dev.conllu")
    assert triples(lexicon) == [("dog", "dog", "NOUN;Number=Sing"), ("dog", "dogs", "NOUN;Number=Plur")]
    assert lexicon.frequencies.lookup(pl.Series(["dog", "dogs"]))["frequency"].to_list() == [4, 3]
    assert lexicon.language == "eng"


def test_unimorph_code_joins_its_files(tmp_path, monkeypatch):
    for name, rows in [("fin.1", ROWS[:2]), ("fin.2", ROWS[2:])]:
        (tmp_path / name).write_text(delimited(rows, "\t"), encoding="utf-8")
    monkeypatch.setattr("wuglab.data.lexicon.unimorph.fetch", lambda code: sorted(tmp_path.glob(f"{code}.*")))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fin").mkdir()  # The results of an earlier run.
    lexicon = read_lexicon("fin")
    assert (triples(lexicon), lexicon.language) == (sorted(ROWS), "fin")


def test_example_has_full_and_right_paradigms():
    lexicon = read_lexicon("example")
    cells = lexicon.rows.group_by("lemma").agg(pl.col("tags").n_unique())
    assert (len(cells), set(cells["tags"]), lexicon.findings) == (2000, {5}, {})
    parts = "go went gone, be was/were been, sing sang sung, ring rang rung, swing swung swung, "
    for verb in (parts + "cling clung clung, fling flung flung, walk walked walked").split(", "):
        lemma, *forms = verb.split()
        own = [lexicon.rows.filter(lemma=lemma, tags=tags)["form"] for tags in ("V;PST", "V;V.PTCP;PST")]
        assert ["/".join(cell) for cell in own] == forms
    went, flung = lexicon.frequencies.lookup(pl.Series(["went", "flung"]))["frequency"]
    assert went > 10 * flung > 0


WORDS = st.text("abéßя中 \",;#=-'\\/|0", min_size=1, max_size=6).map(
    lambda text: f"{text.strip()}x".replace("# ", "#")
)
TAGS = st.sampled_from(["V;PST", "N;PL", "N;NOM(PL;PSS(1,PL))", "V;NOM(1,SG);ACC(3,PL)"])


@given(
    rows=st.lists(st.tuples(WORDS, WORDS, TAGS), min_size=1, max_size=8),
    separator=st.sampled_from("\t,;"),
    order=st.permutations(range(3)),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    normal=st.sampled_from(["NFC", "NFD"]),
)
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, rows, separator, order, quoting, normal):
    path = tmp_path_factory.getbasetemp() / "property.csv"
    text = delimited([[row[place] for place in order] for row in [HEADER, *rows]], separator, quoting=quoting)
    path.write_bytes(unicodedata.normalize(normal, text).encode())
    assert triples(read_lexicon(path, ReadOptions(rivals="none"))) == sorted(set(rows))


@given(st.lists(st.tuples(WORDS, WORDS, TAGS), min_size=1, max_size=8))
def test_unimorph_is_read_verbatim(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "property.tsv"
    path.write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
    assert triples(read_lexicon(path, ReadOptions(rivals="none"))) == sorted(set(rows))


@given(
    st.lists(
        st.sampled_from([*'\t\t\n\n,;" (1-#/', "lemma", "form", "tags", "freq", "go", "V;PST"]), max_size=25
    )
)
def test_any_text_gives_sound_rows_or_a_message(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "noise.txt"
    path.write_bytes("".join(pieces).encode())
    try:
        rows = read_lexicon(path).rows
    except WuglabError as error:
        assert "noise.txt" in str(error)
    else:
        assert len(rows) and all(all(row) for row in rows.select(HEADER).rows())


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_a_file_that_unpacks_to_gigabytes_is_refused_in_little_memory(tmp_path):
    contents = {
        "characters": gzip.compress(b"a" * 10**7) * 400,
        "lines": gzip.compress(b"\n" * 10**7) * 400,
        "fields": gzip.compress((b"a" + b"\t" * 9999 + b"b\n") * 1000) * 11,
    }
    for name, content in contents.items():
        (tmp_path / f"{name}.gz").write_bytes(content)
    code = (
        "import sys, wuglab\n"
        "for path in sys.argv[1:]:\n"
        "    try: wuglab.check(path)\n"
        "    except wuglab.WuglabError as error: print(error)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    paths = [tmp_path / f"{name}.gz" for name in contents]
    run = subprocess.run([sys.executable, "-c", code, *paths], capture_output=True, text=True, check=True)
    *messages, kilobytes = run.stdout.splitlines()
    for name, message in zip(contents, messages, strict=True):
        assert f"{name}, which is the limit" in message
    assert int(kilobytes) < 1_200_000
