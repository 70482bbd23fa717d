"""What a command returns, and the folder that it is saved in."""
