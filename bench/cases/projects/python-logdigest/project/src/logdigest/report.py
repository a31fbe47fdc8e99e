from collections.abc import Iterator, Mapping

from .models import RouteStats


def render(routes: Mapping[str, RouteStats], top: int) -> Iterator[str]:
    ranked = sorted(routes.items(), key=lambda item: item[1].typical, reverse=True)
    yield f"{'route':<24}{'hits':>6}{'median':>9}{'5xx':>5}"
    for route, stats in ranked[:top]:
        yield f"{route:<24}{len(stats.timings):>6}{stats.typical:>9.1f}{stats.errors:>5}"
