"""Which forms do people use?"""
