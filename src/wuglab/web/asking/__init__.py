"""The questions, their forms, and the processes that answer them."""
