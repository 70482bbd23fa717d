"""Which words are irregular, and are they the frequent ones?"""
