import polars as pl
from toy_paradigms import CELLS, best_guesses, cell, changed, forms_of, nouns, wide, with_holes

import wuglab

WHOLE = nouns()
LEMMAS = WHOLE["lemma"].unique(maintain_order=True).to_list()


def test_a_cell_that_like_lexemes_have_is_a_hole():
    gapped = with_holes(WHOLE)
    assert best_guesses(wuglab.fill(gapped.drop_nulls())) == forms_of(WHOLE.filter(gapped["form"].is_null()))
    assert not best_guesses(wuglab.fill(gapped.drop_nulls(), holes="empty"))


def test_a_defective_cell_is_never_filled():
    rows = changed(changed(WHOLE, LEMMAS[0], CELLS[1], "#DEF#"), LEMMAS[1], CELLS[2], "—")
    for table in (rows, wide(rows)):
        assert not best_guesses(wuglab.fill(table, holes="all"))


def test_a_noun_that_has_only_a_plural_gets_no_singular():
    rows = WHOLE.filter(~(pl.col("lemma").is_in(LEMMAS[:4]) & pl.col("tags").str.ends_with("SG")))
    result = wuglab.fill(rows)
    assert not best_guesses(result)
    assert len(result.unfilled) == 16
    assert len(best_guesses(wuglab.fill(rows, holes="all"))) == 16


def test_a_noun_gets_no_cells_of_the_other_gender():
    gender = pl.when(pl.col("lemma").is_in(LEMMAS[::2])).then(pl.lit(";MASC")).otherwise(pl.lit(";FEM"))
    whole = WHOLE.with_columns(pl.col("tags") + gender)
    gapped = with_holes(whole)
    for table in (gapped.drop_nulls(), wide(gapped)):
        assert best_guesses(wuglab.fill(table)) == forms_of(whole.filter(gapped["form"].is_null()))


def test_a_cell_that_few_lexemes_have_is_not_spread():
    partitives = (
        WHOLE.filter(tags=CELLS[0]).head(5).with_columns(pl.col("form") + "u", tags=pl.lit("N;PRT;SG"))
    )
    assert not best_guesses(wuglab.fill(pl.concat([WHOLE, partitives])))


def test_a_verb_gets_no_cells_of_a_noun():
    verbs = pl.DataFrame({"lemma": ["zar", "zur"], "form": ["zaro", "zuro"], "tags": "V;PST"})
    rows = changed(pl.concat([WHOLE, verbs]), LEMMAS[0], CELLS[1], None)
    for table in (rows, wide(rows)):
        assert best_guesses(wuglab.fill(table)).keys() == {(LEMMAS[0], cell(CELLS[1]))}


def test_an_empty_row_is_a_hole_though_only_another_part_of_speech_fills_that_cell():
    adjectives = WHOLE.head(16).with_columns(pl.col("tags").str.replace("^N", "ADJ"))
    adjectives = adjectives.with_columns(form=pl.when(~pl.col("tags").str.contains("GEN;SG")).then("form"))
    found = best_guesses(wuglab.fill(pl.concat([WHOLE.tail(-16), adjectives])))
    assert sorted(found.values()) == sorted(f"{lemma}is" for lemma in LEMMAS[:2])


def test_empty_cells_get_no_warning():
    assert not [note for note in wuglab.fill(with_holes(WHOLE)).notes if note.warning]
