"""One small lexicon in the layouts of grammars, spreadsheets and finite-state tools."""

import re

import pytest

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.tables import delimited
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError

# The suppletive verb is first and last in turn, since it is the one most easily taken for a header or a note.
VERBS = {
    "olla": "on ovat oli olivat",
    "puhua": "puhuu puhuvat puhui puhuivat",
    "sanoa": "sanoo sanovat sanoi sanoivat",
    "lukea": "lukee lukevat luki lukivat",
    "ir": "va van fue fueron",
}
CELLS = ["V;PRS;SG", "V;PRS;PL", "V;PST;SG", "V;PST;PL"]
ROWS = [
    (lemma, form, tags) for lemma in VERBS for form, tags in zip(VERBS[lemma].split(), CELLS, strict=True)
]
HEADER = "lemma," + ",".join(CELLS) + "\n"
BODY = "".join(f"{lemma},{forms.replace(' ', ',')}\n" for lemma, forms in VERBS.items())
LEMMAS = ",".join(VERBS)


def long(template, rows=ROWS):
    return "".join(template.format(*row, *row[2].split(";")) + "\n" for row in rows)


def once(template):
    return "".join(long(template, [(lemma * (tags == CELLS[0]), form, tags)]) for lemma, form, tags in ROWS)


def across(labels):
    forms = zip(*(own.split() for own in VERBS.values()), strict=True)
    return "".join(f"{label},{','.join(own)}\n" for label, own in zip(labels, forms, strict=True))


def by_tense(lemma_row, past_row):
    """Two rows for each verb, each with a singular and a plural."""
    rows = ((lemma, *forms.split()) for lemma, forms in VERBS.items())
    return "".join(lemma_row.format(*row) + past_row.format(*row) for row in rows)


SAME_CELLS = {
    "a row for each tense": "lemma,tense,V;SG,V;PL\n" + by_tense("{0},PRS,{1},{2}\n", "{0},PST,{3},{4}\n"),
    "a row for each tense, the lemma once": "verb,tense,SG,PL\n"
    + by_tense("{0},V;PRS,{1},{2}\n", ",V;PST,{3},{4}\n"),
    "a table for each verb": by_tense("{0},SG,PL\nV;PRS,{1},{2}\n", "V;PST,{3},{4}\n\n"),
    "a table under each verb": by_tense("{0},a gloss\n,SG,PL\nV;PRS,{1},{2}\n", "V;PST,{3},{4}\n\n"),
    "tables with a column of notes": by_tense("{0},SG,PL,Lähde\nV;PRS,{1},{2},AK\n", "V;PST,{3},{4},AK\n"),
    "a list under each verb": by_tense("{0}\nV;PRS;SG,{1}\nV;PRS;PL,{2}\n", "V;PST;SG,{3}\nV;PST;PL,{4}\n"),
    "subheadings": HEADER + "Common verbs,,,,\n" + BODY.replace("ir,", "Spanish verbs,,,,\nir,"),
    "numbered rows": "No.,verb" + HEADER[5:] + "".join(f"{n},{row}\n" for n, row in enumerate(BODY.split())),
    "Markdown": re.sub(r"(?m)^(.+)$", r"| \1 |", (HEADER + "---,:---,---\n" + BODY).replace(",", " | ")),
    "notes": HEADER + BODY + ",,,,\nSource,class notes,,,\nchecked,2026,,,\n",
    "notes in another language": HEADER + BODY + "\nLähde,kenttätyö,,,\n\n12.3.2026,,,,\n",
    "a total": HEADER + BODY + "Total,5,5,5,5\n",
    "a sentence": HEADER + BODY + "\nAll the forms were checked twice\n",
    "a suppletive verb set apart": HEADER + BODY.replace("\nir,", "\n\nir,"),
    "notes under a long table": "lemma,form,tags\n" + long("{},{},{}") + "\nSource,class notes,2026\n",
    "tags explained": HEADER + ",present singular,present plural,past singular,past plural\n" + BODY,
    "two rows of tags": "lemma,V;PRS,,V;PST,\n,SG,PL,SG,PL\n" + BODY,
    "the lemma's heading in the second row": "A title\n,V;PRS,,V;PST,\nlemma,SG,PL,SG,PL\n" + BODY,
    "three rows": "lemma,V,,,\n,PRS,,PST,\n,SG,PL,SG,PL\n" + BODY,
    "across": f",{LEMMAS}\n" + across(CELLS),
    "across, with a title and glosses": f"Verbs\nlemma,{LEMMAS}\ngloss,be,speak,say,read,go\n"
    + across(CELLS),
    "across, with two columns of tags": f",,{LEMMAS}\n" + across(["V;PRS,SG", ",PL", "V;PST,SG", ",PL"]),
    "across, with a column of notes": f",{LEMMAS},Notes\n" + across(CELLS).replace("\n", ",checked\n"),
    "two rows and a column of notes": "lemma,V;PRS,,V;PST,,Notes\n,SG,PL,SG,PL,by whom\n"
    + BODY.replace("\n", ",checked\n"),
    "groups above a long table's header": "Words,,Grammar\nlemma,form,tags\n" + long("{},{},{}"),
    "the form first": long("{1}\t{0}\t{2}"),
    "the tags first": long("{2}\t{0}\t{1}"),
    "the tags first and the lemma last": long("{2}\t{1}\t{0}"),
    "lemma once": "lemma,form,tags\n" + once("{},{},{}"),
    "lemma once, with no header": once("{}\t{}\t{}"),
    "lemma and part of speech once": "lemma,pos,form,tags\n"
    + re.sub(r"(?m)^\w+,", r"\g<0>V", once("{0},,{1},{4};{5}")),
    "features": "lemma,form,pos,tense,number,speaker\n" + long("{0},{1},{3},{4},{5},{5}x"),
    "features in another language": "lemma,form,sanaluokka,aika,luku\n" + long("{0},{1},{3},{4},{5}"),
    "a feature beside the tags": "lemma,form,tags,number\n" + long("{0},{1},{3};{4},{5}"),
    "features with no header": long("{0}\t{1}\t{3}\t{4}\t{5}"),
    "a gender before the tags": long("{0}\t{1}\tF\t{2}"),
    "a gender before the form": long("{0}\tN\t{1}\t{2}"),
    "a gender with a heading": "lemma,gender,form,analysis\n" + long("{0},F,{1},{2}"),
    "a verb's column": "verb,form,features\n" + long("{},{},{}"),
    "commas in the tags": long("{0}\t{3},{4},{5}\t{1}"),
    "MorphyNet": long("{0}\t{1}\t{3}|{4};{5}\t{0}|x"),
    "hfst-lookup": long("{0}+{3}+{4}+{5}\t{1}\t0.000000\n") + "olla+V+PST+SG\tolla+V+PST+SG+?\tinf\n",
    "hfst-lookup, from a spreadsheet": long("{0}+{3}+{4}+{5};{1};0E-06"),
    "an analyser": long("{1}\t{0}+{3}+{4}+{5}\n") + "xyz\t+?\n",
    "hfst-fst2strings": long("{0}@P.A.B@+Verb+{4}+{5}:{1}@0@\t0.5"),
    "XFST's lookup": long("{1}\t{0}\t+{3}+{4}+{5}"),
    "lt-expand": long("{1}:>:{0}<vblex><{4}><{5}>"),
    "brackets": long("{0}[{3}][{4}][{5}]\t{1}"),
}  # fmt: skip


@pytest.mark.parametrize("text", SAME_CELLS.values(), ids=SAME_CELLS)
def test_same_lexicon(saved, text):
    lexicon = saved(text)
    found = [
        (lemma, form, split_tags(tags)) for lemma, form, tags in lexicon.rows["lemma", "form", "tags"].rows()
    ]
    assert sorted(found) == sorted((lemma, form, split_tags(tags)) for lemma, form, tags in ROWS)
    assert len(lexicon.lexemes) == len(VERBS)
    if lexicon.origin:
        grid = dict(lexicon.origin.grid().rows())
        assert all(
            grid[line][at - 1].strip() == form
            for form, line, at in lexicon.entries["form", "line", "column"].rows()
        )


OWN_NAMES = {
    "a named second row": "lemma,present,present,past,past\ninfinitive,singular,plural,singular,plural\n"
    + BODY,
    "merged headings": "verb,present,,past,\n,singular,plural,singular,plural\n" + BODY,
    "Finnish headings": "verbi,preesens,preesens,imperfekti,imperfekti\n,yksikkö,monikko,yksikkö,monikko\n"
    + BODY,
    "Finnish headings, all filled": "verbi,nyt,nyt,ennen,ennen\nperusmuoto,yks,mon,yks,mon\n" + BODY,
    "school terms": "infinitive,3sg present,3pl present,3sg past,3pl past\n" + BODY,
    "one row of German headings": "Grundform,Präsens Sg.,Präsens Pl.,Präteritum Sg.,Präteritum Pl.\n" + BODY,
    "pronouns for headings": "Verbos\ninfinitivo,él hoy,ellos hoy,él ayer,ellos ayer\n" + BODY,
    "glosses under a foreign heading": "lemma,hän,he,hän eilen,he eilen,merkitys\n"
    + "".join(map("{},{}\n".format, BODY.split(), ["to be", "speak", "tell", "read", "go"])),
    "an empty corner": ",hän nyt,he nyt,hän ennen,he ennen\n" + BODY,
    "across, in Finnish": f",{LEMMAS}\n" + across(["hän nyt", "he nyt", "hän ennen", "he ennen"]),
    "SIGMORPHON 2016": long("{0}\tpos={3},tense={4},num={5}\t{1}"),
}


@pytest.mark.parametrize("text", OWN_NAMES.values(), ids=OWN_NAMES)
def test_cells_with_names_of_their_own(saved, text):
    lexicon = saved(text)
    names = dict(zip(lexicon.cells["tags"], CELLS, strict=True))
    assert sorted(
        (lemma, form, names[tags]) for lemma, form, tags in lexicon.rows["lemma", "form", "tags"].rows()
    ) == sorted(ROWS)


@pytest.mark.parametrize(
    "second",
    [
        "lemma,N;SG,N;PL\ntalo,talo,talot\n",
        ",,,,\nNouns,,,,\nlemma,N;SG,N;PL,,\ntalo,talo,talot,,\n",
        "\n,N;SG,N;PL\ntalo,talo,talot\n\nSource: a grammar\n",
        "\nnoun,singular,plural\ntalo,talo,talot\n",
        "\nlemma,gender,form,tags\ntalo,n,talo,N;SG\ntalo,n,talot,N;PL\n",
    ],
)
def test_a_second_table_has_its_own_header(saved, second):
    lexicon = saved(HEADER + BODY + second)
    assert lexicon.lexemes["pos"].value_counts(sort=True).rows() == [("V", 5), ("N", 1)]
    assert sorted(lexicon.rows.filter(pos="N")["form"]) == ["talo", "talot"]


def test_words_that_are_grammatical_terms_are_lexemes(saved):
    words = ["present", "lemma", "source", "plural", "noun", "note"]
    text = "lemma,singular,plural\n" + "".join(f"{word},{word},{word}s\n\n" for word in words)
    assert saved(text).lexemes["lemma"].to_list() == sorted(words)


def test_lemmas_that_wait_to_be_filled_are_not_notes(saved):
    assert (
        saved(HEADER + BODY + "\ntulla,,,,\nnote,,,,\n".replace("note", "mennä")).holes["lemma"].n_unique()
        == 2
    )


def test_numbers_past_the_fortieth_column_are_not_a_cell(saved):
    names, forms = (",".join(f"{start}{n}" for n in range(45)) for start in ("cell", "form"))
    assert len(saved(f"lemma,{names},page\ngo,{forms},12\nbe,{forms},13\n").cells) == 45


def test_gender_is_a_feature_only_where_it_changes_the_form(saved):
    head = "lemma,form,gender,number\n"
    assert saved(head + "casa,casa,F,SG\ncasa,casas,F,PL\n").cells["tags"].to_list() == ["SG", "PL"]
    assert saved(head + "rojo,rojo,M,SG\nrojo,roja,F,SG\n").cells["tags"].to_list() == ["M;SG", "F;SG"]


def test_subject_and_object_columns_say_whose_value_it_is(saved):
    text = "lemma,form,subject,object\npend,nimpenda,1SG,3SG\npend,anipenda,3SG,1SG\n"
    assert saved(text).cells["tags"].to_list() == ["subject(1SG);object(3SG)", "subject(3SG);object(1SG)"]


def test_rows_with_one_lemma_are_homonyms_if_their_glosses_differ(saved):
    text = "lemma,gloss,V;PST\nlie,recline,lay\nlie,fib,lied\ndream,dream,dreamed\ndream,,dreamt\n"
    lexicon = saved(text)
    assert lexicon.lexemes["identifier"].to_list() == ["dream", "lie (fib)", "lie (recline)"]
    assert read_lexicon(lexicon.rows).digest == lexicon.digest


def test_a_row_with_no_lemma_is_a_lexeme_on_request(tmp_path):
    (tmp_path / "a.csv").write_text("lemma,gloss,V;PST,V;PRS\ngo,move,went,goes\n?,look,saw,\n,,,is\n")
    found = read_lexicon(tmp_path / "a.csv", need_lemmas=False).rows["lemma"].unique()
    assert sorted(found) == ["go", "line 4", "look"]


def test_a_large_file_is_read_in_parts(saved, monkeypatch):
    text = "lemma\tform\ttags\tcount\n" + "".join(
        long("{}\t{}\t{}\t" + str(n), [row]) for n, row in enumerate(ROWS)
    )
    whole = saved(text + "\tx\tV;PST;SG\n" + text)
    monkeypatch.setattr(delimited, "_BLOCK", 100)
    monkeypatch.setattr(delimited, "PART_SIZE", 150)
    monkeypatch.setattr("wuglab.data.lexicon.assembly._BATCH", 8)
    parted = saved(text + "\tx\tV;PST;SG\n" + text)
    assert parted.entries.equals(whole.entries) and parted.frequencies.digest == whole.frequencies.digest
    assert {kind: found.count for kind, found in parted.findings.items()} == {"no_lemma": 1, "duplicates": 20}


def test_a_suppletive_first_row_is_not_taken_for_a_header(saved):
    with pytest.raises(WuglabError, match="If that line is a header"):
        saved("".join(f"{row}\n" for row in reversed(BODY.split())))


def test_a_form_in_brackets_is_an_alternative_but_a_particle_is_not(saved):
    lexicon = saved("lemma,past\nlearn,learned (learnt)\nmyć,mył (się)\n")
    assert lexicon.rows["form"].to_list() == ["learned", "learnt", "mył (się)"]


def test_tags_on_either_side_of_a_generators_lemma(saved):
    lexicon = saved("PV/e+nipâw+V+AI\tê-nipât\nbeana+v1+N+Gen\tbeatnaga\nUSA+N+Gen\tUSAs\n")
    cells = [("USA", "N;Gen"), ("beana", "N;Gen;v1"), ("nipâw", "V;AI;PV/e")]
    assert lexicon.rows["lemma", "tags"].rows() == cells


def test_a_column_of_strong_pasts_is_a_cell_under_any_heading(saved):
    verbs = ["gehen,geht,ging", "sehen,sieht,sah", "ziehen,zieht,zog", "sein,ist,war", "tun,tut,tat"]
    lexicon = saved("lemma,jetzt,früher,wir\n" + "".join(f"{row},{row.split(',')[0]}\n" for row in verbs))
    assert lexicon.cells["tags"].to_list() == ["jetzt", "früher", "wir"]


@pytest.mark.parametrize("template", ["{}\t{}\t{}", "{0}+{3}+{4}+{5}\t{1}"])
def test_a_large_file_with_no_header_is_read_in_parts(saved, monkeypatch, template):
    whole = saved(long(template))
    monkeypatch.setattr(delimited, "_BLOCK", 100)
    monkeypatch.setattr(delimited, "PART_SIZE", 150)
    assert saved(long(template)).entries.equals(whole.entries)


@pytest.mark.parametrize("separator", [",", "\t"])
def test_line_breaks_in_the_cells_of_a_spreadsheet(saved, separator):
    text = (
        'lemma|notes|"past\ntense"|participle\n'
        'dream|"heard twice,\n\nsaid ""rare""\nby one"|"dreamed\ndreamt"|dreamt\n'
        "walk||walked|walked\n"
    )
    lexicon = saved(text.replace("|", separator))
    assert lexicon.entries.select("lemma", "tags", "form", "line").rows() == [
        ("dream", "participle", "dreamt", 3),
        ("dream", "past tense", "dreamed", 3),
        ("dream", "past tense", "dreamt", 3),
        ("walk", "participle", "walked", 8),
        ("walk", "past tense", "walked", 8),
    ]


def test_quotes_that_belong_to_words_join_no_lines(saved):
    lexicon = saved('lemma\ttags\tform\n"a\tN;PL\t"as\nb\tN;SG\tb"\n')
    assert lexicon.rows["form"].to_list() == ['"as', 'b"']


def test_printed_paradigms_are_filled_in_their_own_layout(tmp_path):
    table = "{0}a,singular,plural\nnominative,{0}a,{0}ae\ngenitive,{0}ae,{0}arum\n\n"
    whole = "".join(map(table.format, ["ros", "puell", "terr", "silv", "port", "mens"]))
    (tmp_path / "latin.csv").write_text(whole.replace("portarum", ""))
    wuglab.fill(tmp_path / "latin.csv", out=tmp_path / "out")
    assert (tmp_path / "out" / "completed.csv").read_text("utf-8-sig") == whole.replace("portaru", "°portaru")
