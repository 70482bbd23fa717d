"""Text files, workbooks and data frames as rows of text."""
