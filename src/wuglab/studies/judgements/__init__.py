"""Do the models agree with people?"""
