"""`wuglab serve`."""

import logging
from typing import Unpack

import typer

import wuglab
from wuglab.cli.options import command
from wuglab.web.options import ServeOptions

app = typer.Typer()


@command(app)
def serve(**options: Unpack[ServeOptions]) -> None:
    """Open the workbench: everything in the browser, on your own computer."""
    logging.getLogger("wuglab").setLevel(logging.ERROR)  # Notes are shown on the pages.
    wuglab.serve(**options)
