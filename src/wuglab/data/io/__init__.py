"""Files, downloads and the limits on their size."""
