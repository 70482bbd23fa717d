"""`rate`: how good should made-up forms sound, and do speakers agree?"""
