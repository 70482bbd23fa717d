"""What are the forms of this word?"""
