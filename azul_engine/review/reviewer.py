"""Walks through a record, grading its moves and weighing its deals."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from random import Random

from azul_engine.game.position import random_seed
from azul_engine.game.record import GameRecord
from azul_engine.reasons import with_names
from azul_engine.render.captions import distinct_names
from azul_engine.review.advice import grade_by_advice
from azul_engine.review.game_review import Review
from azul_engine.review.graded_move import chances
from azul_engine.review.judge import NOMINAL_NODES_PER_MS, Judge, ReviewStopped
from azul_engine.review.long_term import with_score_sheets
from azul_engine.review.luck import MeanDeal, duel_outlooks, mean_deal
from azul_engine.review.names import names_in
from azul_engine.review.rated_moves import rating_evidence
from azul_engine.review.rating import RatingEvidence
from azul_engine.review.results import DealLuck, GradedMove, PlayerSummary, Summary
from azul_engine.review.rounds import grade_round
from azul_engine.review.sampling import DealSampler, longest_row
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions

DEFAULT_NODES = 240_000  # not a time, so that a busy machine gives the same grades
DEFAULT_TIME_MS = DEFAULT_NODES // NOMINAL_NODES_PER_MS
# From a wall row this long, the evaluation of a round's end is too far from the mean of its deals.
_ROW_TO_MEASURE_ENDS = 2


class Reviewer:
    """A review taken in short steps, so that a server can fit other work in between."""

    def __init__(
        self,
        record: GameRecord,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
        goal: str = "win",
    ) -> None:
        if not isinstance(record, GameRecord):
            raise TypeError(
                f"a review takes a GameRecord, not {type(record).__name__}: "
                "read one with GameRecord.from_file, from_json or from_dict"
            )
        options = SearchOptions(time_ms=time_ms, nodes=nodes, seed=seed, goal=goal)
        self.time_ms = options.time_ms
        self.nodes = DEFAULT_NODES if time_ms is None and nodes is None else options.nodes
        self.seed = random_seed() if options.seed is None else options.seed
        self.goal = options.goal
        self._record = record
        self._steps = record.replay()
        self.total_moves = sum(step.move is not None for step in self._steps)
        self._moves: list[GradedMove] = []
        self._deals: list[DealLuck] = []
        self._evidence: list[RatingEvidence | None] = [None] * record.players
        self._work: tuple[Judge, Iterator[GradedMove | None]] | None = None
        self._is_done = False

    def step(
        self, engine: Engine, control: SearchControl | None = None
    ) -> GradedMove | Summary | None:
        """Work for about one move's budget. Give the next move if it is ready, then the summary."""
        control = control or SearchControl()
        if self._work is None:
            goal = engine.goal(self.goal, self._record.first_position().players)
            judge = Judge(self.time_ms, self.nodes, goal, engine, control)
            self._work = judge, self._grade(judge)
        judge, work = self._work
        judge.engine, judge.control = engine, control
        judge.check_not_stopped()
        for move in work:
            return move
        if not self._is_done:
            raise ReviewStopped("the review was stopped")
        return self.result().summary()

    def stream(
        self, engine: Engine | None = None, control: SearchControl | None = None
    ) -> Iterator[GradedMove | Summary]:
        engine, result = engine or Engine(), None
        while not isinstance(result, Summary):
            if (result := self.step(engine, control)) is not None:
                yield result

    def result(self) -> Review:
        """What has been reviewed so far."""
        end = self._steps[-1].after if self._steps else self._record.first_position()
        winners, resignations = self._record.ending_at(end).winners, self._record.resignations or ()
        moves, deals = tuple(self._moves), tuple(self._deals)
        return Review(
            moves, self._players(), deals, self.seed, end, winners, resignations, self.goal
        )

    def _grade(self, judge: Judge) -> Iterator[GradedMove | None]:
        # A deal is sampled once, for the round that it follows and for its own luck.
        sampler = self._sampler(judge, self._steps[0].round - 1 if self._steps else 0)
        first_index = 0
        ahead: list[MeanDeal] | None = None
        names = distinct_names(self._record.names) if self._record.names else None
        for number, group in groupby(self._steps, lambda step: step.round):
            steps = list(group)
            previous, sampler = sampler, self._sampler(judge, number)
            end, expected, ahead = steps[-1].after, ahead, None
            if end.players == 2:
                # The round's end has one value, for its grades and for the next deal's luck.
                if end.phase == "deal" and longest_row(end) >= _ROW_TO_MEASURE_ENDS:
                    ahead = yield from mean_deal(judge, sampler, end)
                moves, (_, start, worth) = yield from grade_round(
                    judge, sampler, steps, first_index, duel_outlooks(ahead or ())
                )
            else:
                moves, start = yield from grade_by_advice(judge, steps, first_index, self.seed)
                worth = start
            for move in moves:
                if not self._record.has_resigned(move.player, move.index):
                    move = yield from with_score_sheets(judge, move)
                    if names:
                        move = replace(move, reasons=with_names(move.reasons, names))
                    self._moves.append(move)
                    yield move
            if steps[0].move is None:
                expected = expected or (yield from mean_deal(judge, previous, steps[0].before))
                lucks = [
                    mean.luck(worth[seat].margin, start[seat].win_probability)
                    for seat, mean in enumerate(expected)
                ]
                points, errors, wins = zip(*lucks, strict=True)
                after = chances(start)
                self._deals.append(DealLuck(number, first_index, points, wins, after, errors))
            first_index += len(moves)
        for player in range(self._record.players):
            own = [move for move in self._moves if move.player == player]
            self._evidence[player] = yield from rating_evidence(judge, own)
        self._is_done = True

    def _sampler(self, judge: Judge, after_round: int) -> DealSampler:
        """Seeded by the round, so that a game reviewed in parts gets the same deals."""
        return DealSampler(judge, Random(after_round << 32 | self.seed))

    def _players(self) -> tuple[PlayerSummary, ...]:
        return tuple(
            PlayerSummary.of(
                player, name, self._moves, self._deals_for(player), self._evidence[player]
            )
            for player, name in enumerate(names_in(self._record))
        )

    def _deals_for(self, player: int) -> list[DealLuck]:
        return [d for d in self._deals if not self._record.has_resigned(player, d.next_move)]


def review(
    record: GameRecord,
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    goal: str = "win",
    engine: Engine | None = None,
) -> Review:
    """Grade every move of a game. `time_ms` and `nodes` are the budget of each move.

    With `nodes` and `seed`, and no `time_ms`, the result repeats exactly.
    """
    reviewer = Reviewer(record, time_ms=time_ms, nodes=nodes, seed=seed, goal=goal)
    for _ in reviewer.stream(engine):
        pass
    return reviewer.result()


def review_stream(
    record: GameRecord,
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    goal: str = "win",
    engine: Engine | None = None,
    control: SearchControl | None = None,
) -> Iterator[GradedMove | Summary]:
    """Like `review`, but yields each move as it is graded, then the summary.

    `control.stop()`, from any thread, makes it raise ReviewStopped.
    """
    return Reviewer(record, time_ms=time_ms, nodes=nodes, seed=seed, goal=goal).stream(
        engine, control
    )
