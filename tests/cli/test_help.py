import re

from manual_pages import DOCS, PROGRAM


def test_commands_are_listed_by_subject_as_in_the_manual(cli):
    listed = re.findall(r"^(\S.*):$|^  ([a-z]+)  ", cli("--help").out.split("exit.")[1], re.MULTILINE)
    headings = re.findall(r"^## (.*)|^### `(\w+)`", DOCS["commands"].text, re.MULTILINE)
    assert listed == headings[:-1]  # The page ends with the shared options.
    assert sorted(name for _, name in listed if name) == sorted(PROGRAM.commands)


def test_a_command_shows_its_arguments_as_the_manual_does(cli):
    assert cli("inflect", "--help").out.startswith("Usage: wuglab inflect MODEL [LEMMA] [TAGS] [OPTIONS]\n")
    shown = " ".join(cli("fill", "--help").out.split())
    assert "LEXICON Your spreadsheet" in shown
    assert "--holes likely|empty|all" in shown
    assert "[default: utf-8]" in shown
