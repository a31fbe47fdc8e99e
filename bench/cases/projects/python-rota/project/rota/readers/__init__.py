from pathlib import Path

from ..model import Rota
from . import ical, planner

READERS = {".csv": planner.read, ".ics": ical.read}


def load(*paths):
    rota = Rota()
    for path in map(Path, paths):
        if path.suffix not in READERS:
            raise ValueError(f"no reader for {path.name}")
        rota.extend(READERS[path.suffix](path.read_text().splitlines()))
    return rota
