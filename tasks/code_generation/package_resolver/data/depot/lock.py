"""Read an index on standard input, and print each project's lock."""

import sys

from catalog import report
from installer import batches
from resolver import resolve

if __name__ == "__main__":
    print(report(sys.stdin.read(), resolve, batches), end="")
