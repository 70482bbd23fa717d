"""`python -m wuglab`."""

from wuglab.cli.app import main

if __name__ == "__main__":
    main()
