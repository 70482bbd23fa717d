"""The options of `serve`."""

from typing import Annotated, TypedDict

from wuglab.options.declare import Option
from wuglab.options.saving import Place


class ServeOptions(TypedDict, total=False):
    folder: Annotated[
        Place, Option("~/wuglab-projects", "DIR", "Keep the projects, edits and results in this folder.")
    ]
    port: Annotated[
        int,
        Option(8765, "N", "The port to listen on. If it is in use, another is taken.", least=0, most=65535),
    ]
    no_browser: Annotated[bool, Option(False, "", "Print the address, but do not open it.")]
