"""What does this lexicon hold, and what is wrong in it?"""
