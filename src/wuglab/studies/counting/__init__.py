"""How often does each word occur in a corpus?"""
