"""The phonological features of sounds."""
