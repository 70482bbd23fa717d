"""Files and downloads, read into validated tables."""
