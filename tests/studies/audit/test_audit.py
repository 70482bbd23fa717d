from pathlib import Path

import polars as pl
import pytest
from toy_paradigms import CELLS, changed, nouns, wide

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon

WHOLE = nouns(120)
WORD, _, OTHER = WHOLE["lemma"].unique(maintain_order=True)[:3]
DATIVE = f"{WORD}etul"


def flagged(rows, **options):
    return wuglab.audit(rows, **options).suspects.filter("flagged")


def test_a_clean_lexicon_has_no_errors():
    assert flagged(WHOLE).is_empty()


@pytest.mark.parametrize(
    ("form", "kind"),
    [
        (f"{WORD}eutl", "typo"),
        (f"{WORD[:2]}x{WORD[3:]}etul", "typo"),
        (f"{WORD}ak", "other cell"),
        (f"{OTHER}etul", "other lexeme"),
        (f"{DATIVE} (rare)", "note"),
        (f"{DATIVE}[2]", "note"),
        (f"{DATIVE}{WORD}omul", "glued"),
        ("словетул", "other script"),
    ],
)
def test_an_error_is_named_with_the_expected_form_and_its_line(tmp_path, form, kind):
    changed(WHOLE, WORD, CELLS[6], form).write_csv(tmp_path / "nouns.tsv", separator="\t")
    found = flagged(tmp_path / "nouns.tsv")
    assert found.select("form", "kind", "expected", "line").rows() == [(form, kind, DATIVE, 8)]


def test_a_wide_table_gives_the_column_too(tmp_path):
    wide(changed(WHOLE, WORD, CELLS[6], f"{WORD}eutl")).write_csv(tmp_path / "nouns.csv")
    assert flagged(tmp_path / "nouns.csv").select("line", "column").rows() == [(2, 8)]


def test_a_paradigm_under_another_lemma():
    found = flagged(WHOLE.with_columns(pl.col("lemma").replace(WORD, "frizzor")))
    assert found.select("lemma", "kind", "expected").rows() == [("frizzor", "wrong paradigm", WORD)] * 8


def test_a_heading_that_was_scraped_as_a_form():
    headings = WHOLE.filter(tags=CELLS[4]).head(4).with_columns(form=pl.lit("plural"))
    assert flagged(pl.concat([WHOLE, headings])).select("form", "kind").rows() == [("plural", "heading")] * 4


def test_a_lemma_that_is_no_word():
    found = flagged(WHOLE.with_columns(pl.col("lemma").replace(WORD, "{{{1}}}")))
    assert set(found["lemma"]) == {"{{{1}}}"}


def test_a_tag_that_is_spelt_in_two_ways():
    tags = pl.col("tags").str.replace("LOC", "INS")
    rows = WHOLE.with_columns(
        pl.when(pl.col("lemma") == WORD).then(tags.str.replace("INS", "INST")).otherwise(tags)
    )
    found = flagged(rows)
    assert found["kind"].to_list() == ["tag"] * 2
    assert all("INS" in tags.split(";") for tags in found["expected"])


def test_the_rows_of_one_fault_do_not_push_other_errors_down():
    rows = changed(WHOLE, OTHER, CELLS[2], f"{OTHER}lu").with_columns(
        pl.col("lemma").replace(WORD, "frizzor")
    )
    assert set(wuglab.audit(rows).suspects["lemma"][:2]) == {OTHER, "frizzor"}


def test_a_typo_does_not_bring_its_rhyming_neighbours_under_suspicion():
    assert flagged(changed(nouns(40), WORD, CELLS[5], f"{WORD}etsi"))["form"].to_list() == [f"{WORD}etsi"]


def test_a_typo_that_was_copied_into_syncretic_cells():
    rows = pl.concat([WHOLE, WHOLE.filter(tags=CELLS[6]).with_columns(tags=pl.lit("N;ABL;PL"))])
    slip = f"{WORD[0]}x{WORD[1:]}etul"
    found = flagged(rows.with_columns(pl.col("form").replace(DATIVE, slip)))
    assert found.select("form", "expected").rows() == [(slip, DATIVE)] * 2


def test_a_phrase_whose_forms_have_lost_a_word():
    found = flagged(WHOLE.with_columns(pl.col("lemma").replace(WORD, f"grezz {WORD}")))
    assert set(found["lemma"]) == {f"grezz {WORD}"}
    assert flagged(WHOLE.with_columns(lemma="the " + pl.col("lemma"))).is_empty()


def test_a_lemma_that_its_own_citation_cell_contradicts():
    found = flagged(WHOLE.with_columns(pl.col("lemma").replace(WORD, WORD[:-2])))
    assert set(found.select("kind", "expected").rows()) == {("lemma", WORD)}


def test_an_ending_that_echoes_the_stem_is_not_two_forms():
    echo = WHOLE.filter(lemma=WORD).with_columns(pl.col("lemma", "form").str.replace(WORD, "etur"))
    assert flagged(pl.concat([WHOLE, echo])).is_empty()


def test_spellings_of_one_lemma_may_share_an_irregular_form():
    rows = WHOLE.filter(lemma=WORD)
    variants = [
        rows.with_columns(pl.col("lemma", "form").str.replace(WORD, stem)) for stem in ("zin", "zinn", "zyn")
    ]
    rows = pl.concat(variants).with_columns(
        form=pl.when(tags=CELLS[4]).then(pl.lit("wought")).otherwise("form")
    )
    assert flagged(pl.concat([WHOLE, rows])).is_empty()


def test_a_second_stem_is_irregular_and_no_error():
    plural = (pl.col("lemma") == WORD) & pl.col("tags").str.ends_with("PL")
    suppletive = pl.when(plural).then(pl.col("form").str.replace(WORD, "ljud")).otherwise("form")
    assert flagged(WHOLE.with_columns(form=suppletive)).is_empty()


def test_a_form_that_is_common_in_the_word_list_is_no_error():
    odd = f"{WORD}eutl"
    rows = changed(WHOLE, WORD, CELLS[6], odd)
    counts = rows.select(word="form", frequency=pl.when(pl.col("form") == odd).then(900).otherwise(5))
    assert flagged(rows, frequency=counts).is_empty()


@pytest.mark.parametrize("word_list", [True, False])
def test_no_strong_verb_of_the_example_is_flagged(word_list):
    result = wuglab.audit("example")
    if not word_list:
        result = wuglab.audit(wuglab.fill("example").lexicon.rows.select("lemma", "form", "tags"))
    assert result.suspects.filter("flagged")["form"].to_list() == []


def test_row_order_does_not_matter():
    rows = changed(WHOLE, WORD, CELLS[6], f"{WORD}eutl")
    first, second = (wuglab.audit(part).suspects.drop("line") for part in (rows, rows.reverse()))
    assert first.equals(second)


def test_the_command_prints_the_suspects(cli, tmp_path):
    changed(WHOLE, WORD, CELLS[6], f"{WORD}eutl").write_csv(tmp_path / "nouns.csv")
    run = cli("audit", tmp_path / "nouns.csv", "--out", tmp_path / "out")
    assert run.out.splitlines()[1].split("\t")[3:6] == [f"{WORD}eutl", "typo", DATIVE]
    assert "Found 1 probable error" in run.err
    assert (tmp_path / "out" / "suspects.tsv").exists()


def test_the_danish_corrections_are_flagged(data):
    gold = pl.read_csv(data / "gold" / "dan_corrections.tsv", separator="\t", quote_char=None)
    found = flagged(data / "unimorph" / "dan.tsv.gz")
    assert len(set(gold["wrong"]) - set(found["form"])) <= 10
    assert len(found) < 120


def test_a_row_that_slid_sideways():
    slid = pl.when(lemma=WORD).then(pl.col("form").shift(-1).over("lemma")).otherwise("form")
    found = flagged(WHOLE.with_columns(form=slid).drop_nulls())
    assert set(found["lemma"]) == {WORD}
    assert found["kind"][0] == "wrong cells"


@pytest.mark.parametrize("language", [None, "rus"])
def test_suppletion_in_a_real_lexicon_is_not_flagged(data, language):
    forms = "человек человека человеку человека человеком человеке люди людей людям людей людьми людях"
    cells = [
        f"N;{case};{number}" for number in ("SG", "PL") for case in ("NOM", "GEN", "DAT", "ACC", "INS", "ESS")
    ]
    people = pl.DataFrame({"lemma": "человек", "form": forms.split(), "tags": cells})
    rows = read_lexicon(data / "unimorph" / "rus.tsv.gz").rows.select(people.columns)
    found = flagged(pl.concat([rows, people]), language=language)
    assert "человек" not in found["lemma"]
    assert "войска" in found.filter(kind="wrong cells")["lemma"]  # Its plurals are tagged as singulars.


def test_a_noun_that_declines_as_an_adjective_is_in_no_wrong_cells():
    order = dict(zip(CELLS, CELLS[1:] + CELLS[:1], strict=True))
    other_endings = nouns(30, seed=1).with_columns(pl.col("tags").replace(order))
    adjectives = other_endings.tail(-8).with_columns(pl.col("tags").str.replace("^N", "ADJ"))
    alone = pl.concat([WHOLE, other_endings.head(8)])
    assert "wrong cells" in flagged(alone)["kind"]
    assert "wrong cells" not in flagged(pl.concat([alone, adjectives]))["kind"]


def test_a_paradigm_that_is_one_stump_throughout():
    rows = WHOLE.with_columns(form=pl.when(lemma=WORD).then(pl.lit("zwix")).otherwise("form"))
    found = flagged(rows.with_columns(pl.col("lemma").replace(WORD, "zwixazwix")))
    assert found.select("lemma", "kind").rows() == [("zwixazwix", "incomplete")] * 8


def test_a_participle_that_repeats_its_prefix_is_not_two_forms_glued_together():
    verbs = Path(__file__).parents[3] / "docs" / "german-verbs.csv"
    assert wuglab.audit(verbs).suspects.filter("flagged").is_empty()
