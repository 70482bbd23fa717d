"""The options that say how and where models are trained. A command takes them all, or those that apply."""

from functools import partial
from typing import Annotated, TypedDict

from wuglab.options.declare import Option

_running = partial(Option, group="Running")


class Seed(TypedDict, total=False):
    seed: Annotated[int, _running(0, "N", "The same seed gives the same result.", least=0)]


class Jobs(TypedDict, total=False):
    jobs: Annotated[int | None, _running(None, "N", "How many processes to use.", least=1, unset="all cores")]


class Device(TypedDict, total=False):
    device: Annotated[str, _running("cpu", "D", "Where PyTorch runs a neural model, such as cpu or cuda.")]


class Running(Seed, Jobs, Device, total=False):
    scheduler: Annotated[str | None, _running(None, "ADDRESS", "Train the models on this Dask cluster.")]
