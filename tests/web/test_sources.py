"""An edit to a lexicon that is no plain table changes one cell, and nothing else that a question uses."""

import io
import json
import zipfile

import polars as pl
import pytest
from toy_paradigms import nouns
from workbench import Client, treebank

from wuglab.web.lexicon.export import snapshot

NOUNS = nouns(12)
FIRST = NOUNS["lemma"][0]


def spaced(word):
    return " ".join(word)


def package(spelt):
    forms = NOUNS.with_row_index("form_id").select(
        "form_id",
        lexeme=pl.col("lemma") + "_1",
        cell=pl.col("tags").str.slice(2).str.to_lowercase().str.replace(";", "."),
        phon_form=pl.col("form").map_elements(spaced, return_dtype=pl.String),
        frequency=pl.col("form_id") + 1,
        defectiveness_tag=pl.lit("ordinary"),
        **({"orth_form": "form"} if spelt else {}),
    )
    forms = forms.filter(pl.col("form_id") != 7)  # The first noun has no row for its last cell.
    lexemes = forms.select(lexeme_id=pl.col("lexeme").unique(maintain_order=True), POS=pl.lit("noun"))
    tables = {"forms": forms, "lexemes": lexemes.with_columns(gender=pl.Series(list("mf" * 6)))}
    descriptor = {"languages_iso639": ["fra"], "resources": [{"name": n, "path": f"{n}.csv"} for n in tables]}
    files = {f"{name}.csv": table.write_csv() for name, table in tables.items()}
    return files | {"toy.package.json": json.dumps(descriptor)}


def before_and_after(bench, name):
    desk = bench.site.desk(bench.site.workspace.open(name))
    edited = snapshot(desk)
    return desk.sheet.lexicon, desk.as_commands_read(edited.table, edited.reading)


def forms_of(lexicon):
    return set(
        lexicon.spelling.decode(lexicon.rows, ["lemma", "form"]).select("lemma", "tags", "form").rows()
    )


@pytest.mark.parametrize("spelt", [True, False])
def test_a_paralex_package_comes_back_as_one(bench, client, spelt):
    client.upload(files := package(spelt))
    project, typed = Client(f"{client.address}projects/toy/"), str if spelt else spaced
    assert project.edit(0, "N;gen;sg", f"{typed(FIRST + 'is')}/{typed('odd')}").ok
    assert project.edit(0, "N;dat;sg", "-").ok
    assert project.edit(0, "N;loc;sg", "").ok
    assert project.edit(0, "N;loc;pl", typed("new")).ok

    before, after = before_and_after(bench, "toy")
    lemma = typed(FIRST)
    added = {(lemma, "N;gen;sg", typed("odd")), (lemma, "N;loc;pl", typed("new"))}
    assert forms_of(after) - forms_of(before) == added
    assert {tags for _, tags, _ in forms_of(before) - forms_of(after)} == {"N;dat;sg", "N;loc;sg"}
    assert (after.defective["tags"].to_list(), after.holes["tags"].to_list()) == (["N;dat;sg"], ["N;loc;sg"])
    assert after.language == "fra" and after.lexemes["gender"].equals(before.lexemes["gender"])
    assert after.frequencies.table["frequency"].sum() == before.frequencies.table["frequency"].sum() - 3 - 4

    name, content = project.export("confirmed")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        exported = {file: archive.read(f"toy/{file}").decode() for file in files}
    assert name == "toy-confirmed.zip"
    assert len(set(files.pop("forms.csv").splitlines()) - set(exported["forms.csv"].splitlines())) == 2
    assert pl.read_csv(exported.pop("forms.csv").encode())["form_id"].is_unique().all()
    assert exported == files


def test_a_lone_paralex_table_keeps_its_columns(client):
    table = package(spelt=True)["forms.csv"]
    project = client.project("forms.csv", table)
    assert project.edit(0, "gen;sg", "odd").ok
    old, new = table.splitlines(), project.export("confirmed")[1].decode().splitlines()
    assert new == [*old[:2], f"edit-1,{FIRST}_1,gen.sg,,,ordinary,odd", *old[3:]]


def test_a_treebank_keeps_its_counts(bench, client):
    project = client.project("nouns.conllu", treebank())
    assert project.edit(0, tags := "NOUN;Case=Gen;Number=Sing", "odd/even").ok
    before, after = before_and_after(bench, "nouns")
    assert {(own, form) for _, own, form in forms_of(after) - forms_of(before)} == {
        (tags, "odd"),
        (tags, "even"),
    }
    ((*_, replaced),) = forms_of(before) - forms_of(after)
    assert after.frequencies.table.equals(before.frequencies.table.filter(pl.col("key") != replaced))
