import pytest

LONG = "lemma,form,tags\ngo,went,V;PST\nnull,null,V;NFIN\nNA,NA,N;SG\n"


@pytest.mark.parametrize(
    "missing", ["NA", "N/A", "n/a", "#N/A", "NaN", "NULL", "<NA>", "#REF!", "?", "", "°musted"]
)
def test_a_missing_value_is_a_hole(saved, missing):
    for text in (f"{LONG}must,{missing},V;PST\n", f"lemma,V;PST\ngo,went\nmust,{missing}\n"):
        lexicon = saved(text)
        assert lexicon.holes["lemma"].to_list() == ["must"]
        assert set(lexicon.rows["form"]) <= {"went", "null", "NA"} and not len(
            lexicon.rows.filter(lemma="must")
        )


def test_r_quotes_the_word_and_not_the_missing_value(saved):
    text = (
        '"","lemma","form","tags"\n"1","sodium","NA","N;SG"\n"2","mud",NA,"N;PL"\n"3","cat","cats","N;PL"\n'
    )
    for separator in ",\t":
        lexicon = saved(text.replace(",", separator))
        assert (lexicon.rows["form"].to_list(), lexicon.holes["lemma"].to_list()) == (["cats", "NA"], ["mud"])


def test_nan_is_a_word_unless_many_lexemes_have_it(saved):
    assert "nan" in saved(LONG + "an,nan,ART;GEN;PL\n").rows["form"]
    assert len(saved(LONG + "a,nan,V;PST\nb,nan,V;PST\nc,nan,V;PST\n").holes) == 3


def test_invisible_characters_go_but_joiners_that_spell_stay(saved):
    persian, chillu = "می\u200cرود", "അവന്\u200d"
    rows = [("g\u200bo\u200c", "\u200ewent\u00ad"), ("go", "went"), ("رفتن", persian), (chillu, chillu)]
    found = saved("".join(f"{lemma}\t{form}\tV;PST\n" for lemma, form in rows)).rows["lemma", "form"].rows()
    assert found == rows[1:]


def test_a_confirmed_guess_is_a_form(saved):
    lexicon = saved("lemma,V;PST,V;PRS\ngo,✓went,°goes\ndream,✓dreamed/✓ dreamt,✓—\n")
    assert lexicon.rows["form"].to_list() == ["dreamed", "dreamt", "went"]
    assert (lexicon.holes["lemma"].to_list(), lexicon.defective["lemma"].to_list()) == (["go"], ["dream"])
