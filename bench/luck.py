"""A two-player match's result with the luck of its deals taken off, as GNU Backgammon does.

    python -m bench.luck MATCH_FOLDER

A deal's luck is how much better a short search likes it than other deals from the same bag. That
averages zero whoever plays, so taking it off only narrows the interval.
"""

import argparse
from itertools import count
from math import sqrt
from pathlib import Path
from statistics import fmean, linear_regression, stdev
from typing import NamedTuple

from azul_engine import Engine, GameRecord, Position
from azul_engine.arena.statistics.elo import elo_of
from azul_engine.formats.confidence import Z_95


class Outcome(NamedTuple):
    score: float
    margin: float


def mean_of(outcomes: list[Outcome]) -> Outcome:
    return Outcome(*map(fmean, zip(*outcomes, strict=True)))


def result_of(end: Position, seat: int) -> Outcome:
    score = (seat in end.winners) / len(end.winners)
    return Outcome(score, end.scores[seat] - end.scores[1 - seat])


class Judge:
    def __init__(self, nodes: int, deals: int) -> None:
        self.engine, self.nodes, self.deals, self.seeds = Engine(), nodes, deals, count()

    def outlook(self, dealt: Position, seat: int) -> Outcome:
        analysis = self.engine.analyse(dealt, nodes=self.nodes, top=1, seed=1, sampling=False)
        win, margin = analysis.candidates[0].win_probability, analysis.candidates[0].margin
        return Outcome(win, margin) if dealt.to_move == seat else Outcome(1 - win, -margin)

    def luck(self, record: GameRecord, seat: int) -> Outcome:
        """The first deal is left out: its luck cancels between the two games of a pair."""
        score = margin = 0.0
        for step in record.replay():
            if step.before.phase == "deal" and step.round > 1:
                others = (step.before.deal(next(self.seeds)) for _ in range(self.deals))
                usual = mean_of([self.outlook(other, seat) for other in others])
                actual = self.outlook(step.after, seat)
                score += actual.score - usual.score
                margin += actual.margin - usual.margin
        return Outcome(score, margin)


def without_luck(results: tuple[float, ...], lucks: tuple[float, ...]) -> tuple[float, float]:
    """The mean and half its interval, with luck as a control variate."""
    slope = linear_regression(lucks, results).slope
    adjusted = [result - slope * luck for result, luck in zip(results, lucks, strict=True)]
    return fmean(adjusted), Z_95 * stdev(adjusted) / sqrt(len(adjusted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of a match between two engines")
    parser.add_argument("--nodes", type=int, default=3000, help="for each deal")
    parser.add_argument("--deals", type=int, default=24, help="that each is compared with")
    options = parser.parse_args()
    lines = (options.folder / "games.jsonl").read_text().splitlines()
    records = [GameRecord.from_json(line) for line in lines]
    judge, name = Judge(options.nodes, options.deals), (records[0].names or ())[0]
    results, lucks = [], []
    for pair in zip(records[::2], records[1::2], strict=False):
        games = [(record, (record.names or ()).index(name)) for record in pair]
        ends = [(record.last_position(), seat) for record, seat in games]
        if any(end.phase != "over" or end.players != 2 for end, _ in ends):
            parser.error("every game must have two players, and be played to its end")
        results.append(mean_of([result_of(*end) for end in ends]))
        lucks.append(mean_of([judge.luck(*game) for game in games]))
    (score, score_error), (margin, margin_error) = map(
        without_luck, zip(*results, strict=True), zip(*lucks, strict=True)
    )
    elo, low, high = (elo_of(score + side * score_error, 2) for side in (0, -1, 1))
    figures = (
        "too few games"
        if None in (elo, low, high)
        else f"{elo:+.0f} Elo ({low:+.0f} to {high:+.0f})"
    )
    print(f"{name}, {2 * len(results)} games: {figures}, {margin:+.2f} ± {margin_error:.2f} points")


if __name__ == "__main__":
    main()
