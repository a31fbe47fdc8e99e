"""Print the slowest routes of an access log."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "src"))

from logdigest import digest
from logdigest.report import render


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", nargs="?", type=Path, default=ROOT / "data" / "access.log")
    parser.add_argument("--top", type=int, default=5)
    args = parser.parse_args()

    for line in render(digest(args.log), top=args.top):
        print(line)
    return 0


if __name__ == "__main__":
    sys.exit(main())
