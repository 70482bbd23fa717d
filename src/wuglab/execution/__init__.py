"""Runs independent fits in parallel, and keeps the finished ones."""

from wuglab.execution.pool import Pool, cores

__all__ = ["Pool", "cores"]
