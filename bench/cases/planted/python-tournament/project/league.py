#!/usr/bin/env python3
"""Keeps the table of a five-a-side league and prints the weekly bulletin."""
import itertools
import logging
from dataclasses import dataclass, field

log = logging.getLogger("league")


@dataclass
class Team:
    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    form: list = field(default_factory=list)

    @property
    def played(self):
        return self.won + self.drawn + self.lost

    @property
    def points(self):
        return 3 * self.won + self.drawn

    @property
    def difference(self):
        return self.scored - self.conceded


class League:
    def __init__(self, names):
        self.teams = {name: Team(name) for name in names}
        self.results = []
        self.cards = {}

    def record(self, home, away, home_goals, away_goals, forfeit=False):
        log.debug("%s %d-%d %s", home, home_goals, away_goals, away)
        first, second = self.teams[home], self.teams[away]
        self.results.append((home, away, home_goals, away_goals))
        first.scored += home_goals
        first.conceded += away_goals
        second.scored += away_goals
        second.conceded += home_goals
        if home_goals == away_goals:
            for team in (first, second):
                team.drawn += 1
                team.form.append("D")
            return
        winner, loser = (first, second) if home_goals > away_goals else (second, first)
        winner.won += 1
        winner.form.append("W")
        loser.lost += 0 if forfeit else 1
        loser.form.append("L")

    def book(self, player, colour):
        """A red card counts as two yellow ones."""
        self.cards[player] = self.cards.get(player, 0) + (2 if colour == "red" else 1)

    def suspended(self):
        return sorted(player for player, count in self.cards.items() if count >= 2)

    def standings(self):
        return sorted(self.teams.values(), key=lambda t: (-t.points, -t.difference, t.name))

    def remaining(self):
        met = {frozenset(result[:2]) for result in self.results}
        return [pair for pair in itertools.combinations(self.teams, 2) if frozenset(pair) not in met]


def print_table(league):
    print(f"{'':<12} P  W  D  L  GD Pts  Form")
    for team in league.standings():
        print(
            f"{team.name:<12}{team.played:>2} {team.won:>2} {team.drawn:>2} {team.lost:>2} "
            f"{team.difference:>3} {team.points:>3}  {''.join(team.form[-3:])}"
        )


def print_defences(league):
    print("Goals conceded per game")
    for team in league.teams.values():
        if not team.form:
            continue
        print(f"  {team.name:<12}{team.conceded / team.played:.1f}")


def print_biggest_win(league):
    home, away, home_goals, away_goals = max(league.results, key=lambda r: abs(r[2] - r[3]))
    print(f"Biggest win: {home} {home_goals}-{away_goals} {away}")


def print_fixtures(league):
    print("Still to play")
    for home, away in league.remaining():
        print(f"  {home} v {away}")


def main():
    logging.basicConfig(level=logging.INFO)
    league = League(["Harriers", "Rovers", "Athletic", "Wanderers", "Casuals"])
    league.record("Harriers", "Rovers", 2, 1)
    league.record("Athletic", "Wanderers", 0, 0)
    league.book("Mbeki", "yellow")
    league.record("Rovers", "Athletic", 4, 2)
    league.book("Sato", "red")
    league.record("Wanderers", "Casuals", 3, 0, forfeit=True)
    league.record("Harriers", "Athletic", 1, 1)
    league.book("Mbeki", "yellow")

    print_table(league)
    print_biggest_win(league)
    print_defences(league)
    print("Suspended:", ", ".join(league.suspended()) or "nobody")
    print_fixtures(league)


if __name__ == "__main__":
    main()
