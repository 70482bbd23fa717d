import sys

import polars as pl

from wuglab.cli.output import print_table

TABLE = pl.DataFrame({"form": ["[bold]a[/]", ":smile:", "\x1b[2Jb"], "p": [-1.23456789, None, 12345.6]})


def test_a_pipe_gets_exact_words_and_round_figures(capsys):
    print_table(TABLE, "A title")
    assert capsys.readouterr().out == "form\tp\n[bold]a[/]\t-1.235\n:smile:\t\n\x1b[2Jb\t12346\n"
    print_table(pl.DataFrame({"p": [0.1 + 0.2, 1.23456e-30, -0.0, 2.0, float("nan")], "n": 1234567}))
    assert capsys.readouterr().out.splitlines()[1:] == [
        f"{p}\t1234567" for p in ("0.3", "1.235e-30", "0", "2", "")
    ]


def test_a_terminal_shows_words_and_does_not_obey_them(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_table(TABLE, "[red]title")
    shown = capsys.readouterr().out
    for text in ("[red]title", "[bold]a[/]", ":smile:", "\\u001b[2Jb", "-1.235 ", "12,346"):
        assert text in shown
    assert "\t" not in shown
