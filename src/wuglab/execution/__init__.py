"""Runs independent fits in parallel, and keeps the finished ones."""
