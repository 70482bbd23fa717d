import html

import openpyxl
import polars as pl
import pytest
from toy_decks import notes, spanish
from toy_treebanks import saved

import wuglab


@pytest.fixture
def original(tmp_path):
    glosses = saved(tmp_path, "año\tyear\n", "glosses.tsv")
    treebank = saved(tmp_path, spanish(), "spanish.conllu")
    return wuglab.deck(treebank, cover=1, pos="NOUN,VERB,AUX", glosses=glosses, out=tmp_path / "first.apkg")


@pytest.mark.parametrize("name", ["cards.tsv", "cards.xlsx"])
def test_an_unedited_table_gives_the_same_notes(original, tmp_path, name):
    wuglab.deck(original.write(tmp_path / name), out=tmp_path / "second.apkg")
    assert notes(tmp_path / "second.apkg") == notes(tmp_path / "first.apkg")


def test_edits_reach_the_cards_and_a_note_stays_itself(original, tmp_path):
    row = original.cards.filter(form="años")
    edited = [
        pl.DataFrame({"lemma": ["luz"], "form": ["luces"]}),
        row.with_columns(example=pl.lit("Años y años; dos."), gloss=pl.lit("a year")),
        row,
    ]
    table = pl.concat(edited, how="diagonal").select(reversed(row.columns))
    table.write_csv(tmp_path / "mine.csv", separator=";", decimal_comma=True)
    wuglab.deck(tmp_path / "mine.csv", out=tmp_path / "second.apkg")
    added, changed, copied = notes(tmp_path / "second.apkg")
    assert added[1][1:4] == ["luz", "", "luces"]
    assert changed[1][1] == "año “a year”" and changed[1][4:] == ["", "Años", " y _____; dos.", "", "50%"]
    assert dict(notes(tmp_path / "first.apkg"))[changed[0]] == copied[1]
    assert copied[0] != changed[0]


@pytest.mark.parametrize("text", ["<script>x</script>", "{{x}}", "[sound:x.mp3]", "a&amp;b"])
def test_words_stay_text_on_cards_and_worksheets(tmp_path, text):
    table = saved(
        tmp_path,
        f"lemma\tform\tgloss\texample\nab\t{text}\tc\t{text} z\nq\tr\t{text}\tr {text}\n",
        "mine.tsv",
    )
    wuglab.deck(table, out=tmp_path / "out")
    cards = [fields for _, fields in notes(tmp_path / "out" / "deck.apkg")]
    assert html.unescape(cards[0][3]) == text
    assert not set("<>{}[]") & set("".join(cards[0] + cards[1]))
    sheet = (tmp_path / "out" / "worksheet.html").read_text("utf-8")
    assert sheet.count(html.escape(text)) == 3 and "<script" not in sheet


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "lemma,form,example\nir,va,Ella va.\nir,fue,Ella fuera.\n",
            [],
            "line 3: the card 'fue' has an example",
        ),
        ("lemma,form\nir,\n", [], "line 2: the card 'ir' has no form"),
        ("lemma,form\nir,ir\n", [], "nothing on its front"),
        ("lemma,form\n", [], "no cards"),
        ("word,count\nir,3\n", [], "columns lemma and form"),
        ("lemma,form\nir,va\n", ["--lexemes", 3], "--lexemes is for making cards from a treebank"),
    ],
)
def test_mistakes(cli, tmp_path, text, options, message):
    run = cli("deck", saved(tmp_path, text, "mine.csv"), *options)
    assert (run.status, message in " ".join(run.err.split())) == (2, True)


def test_a_treebank_may_still_be_named_txt(tmp_path):
    assert "años" in wuglab.deck(saved(tmp_path, spanish(), "spanish.txt"), pos="NOUN").cards["form"]


def test_the_cards_can_be_edited_as_a_data_frame(original):
    assert wuglab.deck(original.cards.filter(lemma="año")).cards["form"].sort().to_list() == ["año", "años"]


def test_the_teacher_may_type_the_gap(tmp_path):
    rows = "lemma,form,example\nir,va,Ella ___ al cine.\nir,vas,¿_____ al cine?\n"
    wuglab.deck(saved(tmp_path, rows, "mine.csv"), out=tmp_path / "d.apkg")
    assert [fields[4:7] for _, fields in notes(tmp_path / "d.apkg")] == [
        ["Ella ", "va", " al cine."],
        ["¿", "Vas", " al cine?"],
    ]


def test_a_sentence_can_be_read_in_the_workbook(original, tmp_path):
    sheet = openpyxl.load_workbook(original.write(tmp_path / "cards.xlsx")).active
    [column] = [cell.column_letter for cell in sheet[1] if cell.value == "example"]
    assert sheet.column_dimensions[column].width >= len("Los hoteles no son para todos.")


def test_nobody_is_told_to_delete_the_folder_with_her_edits(original, tmp_path):
    folder = original.save(tmp_path / "class")
    with pytest.raises(wuglab.WuglabError, match=r"holds your edited cards\.tsv\. Give \S+ a new folder"):
        wuglab.deck(folder / "cards.tsv", out=folder)
