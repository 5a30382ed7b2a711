"""Lets `python -m stavrolexo.client` start the game where the command is not on the PATH."""

import sys

from stavrolexo.client.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
