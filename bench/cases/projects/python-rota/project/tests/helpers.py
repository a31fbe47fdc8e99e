from datetime import datetime, timedelta, timezone
from pathlib import Path

from rota import Shift

DATA = Path(__file__).parent / "data"


def shift(person, day, hour, length=8, ward="general"):
    start = datetime(2024, 3, day, hour, tzinfo=timezone.utc)
    return Shift(person, start, start + timedelta(hours=length), ward)
