from collections.abc import Callable, Iterable, Iterator

from .models import Request

Rule = Callable[[Request], bool]
_RULES: dict[str, Rule] = {}


def noise(name: str) -> Callable[[Rule], Rule]:
    """Register a rule that marks requests as not worth reporting."""

    def register(rule: Rule) -> Rule:
        _RULES[name] = rule
        return rule

    return register


@noise("probes")
def is_probe(request: Request) -> bool:
    return request.path in {"/health", "/ready"}


@noise("assets")
def is_asset(request: Request) -> bool:
    return request.path.startswith("/static/")


def without_noise(requests: Iterable[Request]) -> Iterator[Request]:
    for request in requests:
        if not any(rule(request) for rule in _RULES.values()):
            yield request
