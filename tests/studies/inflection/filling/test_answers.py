import polars as pl
import pytest
from toy_paradigms import CELLS, best_guesses, cell, nouns, wide

import wuglab

NEW = pl.DataFrame({"lemma": "wugan", "form": ["wugan", "wuganiss", *[None] * 6], "tags": CELLS})
TABLE = wide(pl.concat([nouns(), NEW]))


@pytest.fixture(scope="module")
def result():
    return wuglab.fill(TABLE)


def said(tags, form, **more):
    return pl.DataFrame([{"lemma": "wugan", "tags": tags, "form": form, **more}])


def own_row(result):
    return result.table.filter(lemma="wugan").row(0, named=True)


@pytest.mark.parametrize(("plural", "dative"), [("wuganet", "wuganetul"), ("wuganomu", "wuganomul")])
def test_the_other_guesses_follow_an_answer(result, plural, dative):
    for after in (
        result.with_answers(said(CELLS[4], plural)),
        wuglab.fill(TABLE, answers=said(CELLS[4], plural)),
    ):
        assert best_guesses(after)["wugan", cell(CELLS[6])] == dative
        assert after.filled.filter(status="confirmed")["form"].to_list() == [plural]
        row = own_row(after)
        assert [row[CELLS[0]], row[CELLS[4]], row[CELLS[6]]] == ["wugan", f"✓{plural}", f"°{dative}"]


def test_an_answer_can_be_taken_back(result):
    answer = said(CELLS[4], "wuganomu")
    undone = result.with_answers(answer).with_answers(answer.clear())
    assert best_guesses(undone) == best_guesses(result)
    assert undone.table.equals(result.table)


def test_an_answer_corrects_a_given_form(result):
    after = result.with_answers(said(CELLS[1], "wuganis"))
    assert own_row(after)[CELLS[1]] == "✓wuganis"
    assert "wuganiss" not in after.lexicon.rows["form"]


def test_a_rejected_form_makes_way_for_the_next_guess(result):
    first = best_guesses(result)["wugan", cell(CELLS[4])]
    refusals = pl.concat([said(CELLS[4], first, rejected=True), said(CELLS[1], "wuganiss", rejected=True)])
    guesses = best_guesses(result.with_answers(refusals))
    assert {first, guesses["wugan", cell(CELLS[4])]} == {"wuganet", "wuganomu"}
    assert guesses["wugan", cell(CELLS[1])] == "wuganis"


def test_a_speaker_may_say_that_there_is_no_form_or_two(result):
    after = result.with_answers(pl.concat([said(CELLS[7], "#DEF#"), said(CELLS[4], "wuganet/wuganomu")]))
    assert ("wugan", cell(CELLS[7])) not in best_guesses(after)
    assert [own_row(after)[CELLS[7]], own_row(after)[CELLS[4]]] == ["—", "✓wuganet/✓wuganomu"]


def test_elicit_filled_in_part_is_a_file_of_answers(result, tmp_path):
    answers = result.elicit.with_columns(form=pl.when(pl.int_range(pl.len()) == 0).then(pl.lit("wugs")))
    answers.write_csv(tmp_path / "answers.tsv", separator="\t")
    after = wuglab.fill(TABLE, answers=tmp_path / "answers.tsv")
    assert after.summary["holes"] == result.summary["holes"] - 1


def test_a_completed_table_keeps_its_answers_and_forgets_its_guesses(result):
    after = result.with_answers(said(CELLS[4], "wuganet"))
    again = wuglab.fill(after.table)
    assert again.lexicon.rows.equals(after.lexicon.rows)
    assert best_guesses(again).keys() == best_guesses(after).keys()


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (said("N;VOC;SG", "wugane"), "wugan, N;VOC;SG is no cell"),
        (said(CELLS[4], "x").with_columns(lemma=pl.lit("blick")), "blick"),
        (said(CELLS[4], "x").drop("form"), "no column 'form'"),
    ],
)
def test_an_answer_that_fits_nowhere_is_refused(result, answers, message):
    with pytest.raises(wuglab.WuglabError, match=message):
        result.with_answers(answers)


def test_answers_as_excel_saves_them(tmp_path):
    path = tmp_path / "answers.csv"
    text = f'Session 3,,\nlemma,tags,form\nwugan,{CELLS[4]},"wuganét, wuganomu"\n'
    path.write_bytes(text.encode("cp1252"))
    with pytest.raises(wuglab.WuglabError, match=r"answers.encoding"):
        wuglab.fill(TABLE, answers=path)
    filled = wuglab.fill(TABLE, answers=path, answers_encoding="cp1252").filled
    assert set(filled.filter(status="confirmed")["form"]) == {"wuganét", "wuganomu"}
