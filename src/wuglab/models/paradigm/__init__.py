"""The paradigm model: a cell predicted from all the known cells of its lexeme."""
