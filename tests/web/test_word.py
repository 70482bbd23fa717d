import shlex

from playwright.sync_api import expect
from toy_paradigms import nouns, wide

NOUNS = nouns(40)


def test_a_made_up_word_gets_its_forms_and_the_reasons(user, cli):
    user.open("nouns.csv", wide(NOUNS).write_csv()).wait_for()
    user.go("Try a word")
    user.page.get_by_label("Try a word").press_sequentially("wugan")
    expect(user.page.locator("#forms")).to_contain_text("“wugan” is not a lemma")
    row = user.page.locator("tr.best", has_text="genitive singular")
    form, _, rule, like = row.locator("td").all_inner_texts()
    assert (form, rule) == ("wuganis", "… → …is")
    assert like.split(",")[0] in NOUNS["lemma"]
    assert "wuganis" in cli(*shlex.split(user.page.text_content("code"))[1:]).out

    user.page.reload()
    expect(row).to_contain_text("wuganis")
    user.page.get_by_label("Try a word").fill("a" * 400)
    expect(user.page.get_by_role("alert")).to_contain_text("more than 300 symbols")


def test_a_real_word_is_shown_with_the_edits(client):
    project = client.project("nouns.csv", wide(NOUNS).write_csv())
    lemma = {"lemma": NOUNS["lemma"][0]}
    assert f"{NOUNS['form'][1]}</bdi> ✓" in project.get("word/forms", params=lemma).text
    project.edit(0, "N;GEN;SG", "odd")
    assert "odd</bdi> ✓" in project.get("word/forms", params=lemma).text
