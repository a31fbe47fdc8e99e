from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from .filters import without_noise
from .models import Request, RouteStats
from .sources import open_log


def load(path: Path, *, keep_noise: bool = False) -> Iterable[Request]:
    with open_log(path) as requests:
        if keep_noise:
            return list(requests)
        return without_noise(requests)


def digest(path: Path) -> dict[str, RouteStats]:
    routes: defaultdict[str, RouteStats] = defaultdict(RouteStats)
    for request in load(path):
        routes[request.route].add(request)
    return dict(routes)
