import re
from dataclasses import dataclass, field
from statistics import median

NUMERIC_SEGMENT = re.compile(r"/\d+(?=/|$)")


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str
    status: int
    millis: int

    @classmethod
    def parse(cls, line: str) -> "Request":
        method, target, status, millis = line.split()
        return cls(method, target.partition("?")[0], int(status), int(millis))

    @property
    def route(self) -> str:
        return f"{self.method} {NUMERIC_SEGMENT.sub('/:id', self.path)}"


@dataclass
class RouteStats:
    timings: list[int] = field(default_factory=list)
    errors: int = 0

    def add(self, request: Request) -> None:
        self.timings.append(request.millis)
        if request.status >= 500:
            self.errors += 1

    @property
    def typical(self) -> float:
        return median(self.timings)
