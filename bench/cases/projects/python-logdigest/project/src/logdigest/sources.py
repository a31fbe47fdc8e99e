from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .models import Request


def significant(lines: Iterable[str]) -> Iterator[str]:
    """Skip blank lines and comments."""
    for raw in lines:
        line = raw.strip()
        if line and not line.startswith("#"):
            yield line


@contextmanager
def open_log(path: Path) -> Iterator[Iterator[Request]]:
    with path.open(encoding="utf-8", errors="replace") as handle:
        yield (Request.parse(line) for line in significant(handle))
