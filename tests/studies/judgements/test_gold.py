import pytest

from wuglab.errors import WuglabError
from wuglab.studies.judgements.gold import read_gold


@pytest.fixture
def read(tmp_path):
    def read(text, tags="V;PST"):
        (tmp_path / "gold.txt").write_text(text, encoding="utf-8")
        return read_gold(tmp_path / "gold.txt", tags).rows()

    return read


@pytest.mark.parametrize(
    "text",
    [
        "go\twent\tg5\twEnt\tirreg\nnull\tnulled\tnVl\tnVld\treg\n",
        "\ufeffMy verbs\r\n\r\nLemma;Form;Label\r\ngo;went;Irregular\r\nnull;nulled; regular\r\n",
        "form,lemma,irregular\nwent,go,1\nnulled,null,0\nwent,go,1\n",
        "lemma,past,regular\ngo,went,FALSE\nnull,nulled,TRUE\n",
        "go\tV;PST\twent\tirreg\nnull\tV;PST\tnulled\treg\nbe\tV;PST\twas\t\n",
    ],
)
def test_layouts(read, text):
    assert read(text) == [("go", "V;PST", "went", True), ("null", "V;PST", "nulled", False)]


def test_tags_come_from_a_column_or_an_option(read):
    assert read("lemma,form,tags,irregular\nox,oxen,N;PL,yes\n", None) == [("ox", "N;PL", "oxen", True)]
    with pytest.raises(WuglabError, match="--tags"):
        read("go\twent\tirreg\n", None)


def test_a_bare_1_could_mean_either(read):
    with pytest.raises(WuglabError, match="named `irregular` or `regular`"):
        read("go\twent\t1\nwalk\twalked\t0\n")


def test_another_order_needs_a_header(read):
    with pytest.raises(WuglabError, match="in a header"):
        read("irreg\twent\tgo\n")


def test_albright_and_hayes(data):
    gold = read_gold(data / "gold" / "english_merged.txt", "V;PST")
    assert (len(gold), gold["irregular"].sum()) == (4039, 168)
