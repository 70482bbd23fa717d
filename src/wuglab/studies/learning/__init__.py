"""Are the commonest forms enough to learn from?"""
