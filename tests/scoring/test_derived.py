from collections import defaultdict

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.scoring.derived import find_derived


def derived(**paradigms):
    """`go="go went"` gives the forms of cells 0 and 1; `-` is a gap and `/` parts rivals."""
    rows = [
        (lemma, "V", f"V;{cell}", form)
        for lemma, text in paradigms.items()
        for cell, rivals in enumerate(text.split())
        for form in rivals.split("/")
        if form != "-"
    ]
    found = find_derived(pl.DataFrame(rows, ["lemma", "pos", "tags", "form"], orient="row"))
    return {lemma: (base, root) for lemma, _, _, base, root in found.rows()}


def test_chain_ends_in_an_underived_root():
    found = derived(stand="stand stood", understand="understand understood", misunderstand="- misunderstood")
    assert found == {"understand": ("stand", "stand"), "misunderstand": ("understand", "stand")}


def test_one_rival_in_each_cell_is_enough():
    assert derived(come="come come/comen", overcome="overcome overcome") == {"overcome": ("come", "come")}


def test_like_lemmas_with_unlike_forms_are_not_derived():
    assert derived(ring="ring rang", bring="bring brought", sing="sing sang") == {}


def test_addition_at_the_end():
    assert derived(give="give gave", giveup="giveup gaveup") == {"giveup": ("give", "give")}


def test_root_is_the_base_that_would_leak_not_a_chance_match():
    found = derived(come="come came", overcome="overcome overcame", over="over", ercome="ercome - ercomes")
    assert found["overcome"] == ("come", "come")


def by_all_pairs(rows):
    paradigms = defaultdict(lambda: defaultdict(set))
    for lemma, tags, form in rows:
        paradigms[lemma][tags].add(form)
    links = set()
    for a, own in paradigms.items():
        for b, base in paradigms.items():
            shared = own.keys() & base.keys()
            additions = [(a[: -len(b)], "")] * a.endswith(b) + [("", a[len(b) :])] * a.startswith(b)
            for front, end in additions if a != b and shared else []:
                if all(any(front + form + end in own[cell] for form in base[cell]) for cell in shared):
                    links.add((a, b))
    return links


WORD = st.text("aé", min_size=1, max_size=3)


@given(
    st.sets(
        st.tuples(WORD, st.sampled_from("XY"), st.sampled_from(["{}", "{}a", "é{}"])), min_size=1, max_size=25
    )
)
def test_equals_the_definition_tried_on_all_pairs(entries):
    rows = {(lemma, tags, shape.format(lemma)) for lemma, tags, shape in entries}
    found = find_derived(
        pl.DataFrame(sorted(rows), ["lemma", "tags", "form"], orient="row").with_columns(pos=pl.lit(""))
    )
    links = by_all_pairs(rows)
    assert set(found["lemma"]) == {lemma for lemma, _ in links}
    assert set(found.select("lemma", "derived_from").rows()) <= links
    assert not set(found["root"]) & set(found["lemma"])


@pytest.mark.parametrize(
    ("code", "remaining"),
    {"eng": 8724, "cym": 179, "heb": 510, "dan": 2627, "nld": 4470, "swe": 8592, "ukr": 1429}.items(),
)
def test_lemmas_that_remain_in_unimorph(data, code, remaining):
    rows = read_lexicon(data / "unimorph" / f"{code}.tsv.gz").rows
    assert rows.join(find_derived(rows), on=["lemma", "pos"], how="anti")["lemma"].n_unique() == remaining
