from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.tags import split_tags


def test_orders_that_lexemes_contrast_are_cells():
    cells = {"nim": "V;1;SG;3;SG", "ani": "V;3;SG;1;SG", "wam": "V;3;PL;3;SG", "awa": "V;3;SG;3;PL"}
    lexicon = read_lexicon(
        [(root, start + root, cells[start]) for root in ("penda", "piga") for start in cells]
    )
    assert len({split_tags(tags) for tags in lexicon.cells["tags"]}) == 4
    assert read_lexicon(lexicon.rows).digest == lexicon.digest


def test_one_pair_of_alternative_forms_is_no_contrast(caplog):
    rows = [("dream", "dreamed", "V;PST;SG"), ("dream", "dreamt", "V;SG;PST"), ("go", "went", "V;PST;SG")]
    assert read_lexicon(rows).cells["tags"].to_list() == ["V;PST;SG"]
    assert "differ only in their order" in caplog.text
