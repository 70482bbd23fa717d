"""Which rules does a language follow, and which lexemes follow them?"""
