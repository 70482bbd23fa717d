"""The studies: tables and models in, plain data out."""
