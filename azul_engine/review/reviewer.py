"""Walks through a record, grading its moves and weighing its deals."""

from collections.abc import Iterator
from random import Random

from azul_engine.game.move import Move
from azul_engine.game.position import random_seed
from azul_engine.game.record import GameRecord, Step
from azul_engine.game.replay import winners_at
from azul_engine.render.captions import player_names
from azul_engine.review.grades import grade_loss
from azul_engine.review.judge import Judge, ReviewStopped
from azul_engine.review.luck import deal_luck
from azul_engine.review.results import DealLuck, GradedMove, PlayerSummary, Review, Summary
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions
from azul_engine.search.results import Candidate

__all__ = ["DEFAULT_TIME_MS", "ReviewStopped", "Reviewer", "review", "review_stream"]

DEFAULT_TIME_MS = 120  # a long two-player game on the gray wall has over 100 moves


class Reviewer:
    """A review taken one move at a time, so that a server can fit other work in between."""

    def __init__(
        self,
        record: GameRecord,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
    ) -> None:
        if not isinstance(record, GameRecord):
            raise TypeError(
                f"a review takes a GameRecord, not {type(record).__name__}: "
                "read one with GameRecord.from_file, from_json or from_dict"
            )
        SearchOptions(time_ms=time_ms, nodes=nodes, seed=seed)
        self.time_ms = DEFAULT_TIME_MS if time_ms is None and nodes is None else time_ms
        self.nodes = nodes
        self.seed = random_seed() if seed is None else seed
        self._record = record
        self._steps = record.replay()
        self.total_moves = sum(step.move is not None for step in self._steps)
        self._moves: list[GradedMove] = []
        self._deals: list[DealLuck] = []

    def step(self, engine: Engine, control: SearchControl | None = None) -> GradedMove | Summary:
        """Grade the next move, after any deal before it. With none left, give the summary."""
        control = control or SearchControl()
        while (done := len(self._moves) + len(self._deals)) < len(self._steps):
            step, random = self._steps[done], Random(self.seed << 32 | done)
            judge = Judge(engine, control, self.time_ms, self.nodes, random.getrandbits(32))
            if step.move is not None:
                self._moves.append(_grade(judge, step, step.move, len(self._moves)))
                return self._moves[-1]
            luck = deal_luck(step.before, step.after, len(self._moves), judge.prospects, random)
            self._deals.append(luck)
        return Summary(self._players(), tuple(self._deals), self.seed)

    def stream(
        self, engine: Engine | None = None, control: SearchControl | None = None
    ) -> Iterator[GradedMove | Summary]:
        engine = engine or Engine()
        while isinstance(result := self.step(engine, control), GradedMove):
            yield result
        yield result

    def result(self) -> Review:
        """What has been reviewed so far."""
        end = self._steps[-1].after if self._steps else self._record.first_position()
        winners = winners_at(end, self._record.termination)
        moves, deals = tuple(self._moves), tuple(self._deals)
        return Review(moves, self._players(), deals, self.seed, end, winners)

    def _players(self) -> tuple[PlayerSummary, ...]:
        names = self._record.names or player_names(self._record.players)
        return tuple(
            PlayerSummary.of(player, name, self._moves, self._deals)
            for player, name in enumerate(names)
        )


def review(
    record: GameRecord,
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    engine: Engine | None = None,
) -> Review:
    """Grade every move of a game. `time_ms` and `nodes` are the budget of each move.

    With `nodes` and `seed`, and no `time_ms`, the result repeats exactly.
    """
    reviewer = Reviewer(record, time_ms=time_ms, nodes=nodes, seed=seed)
    for _ in reviewer.stream(engine):
        pass
    return reviewer.result()


def review_stream(
    record: GameRecord,
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    engine: Engine | None = None,
    control: SearchControl | None = None,
) -> Iterator[GradedMove | Summary]:
    """Like `review`, but yields each move as it is graded, then the summary.

    `control.stop()`, from any thread, makes it raise ReviewStopped.
    """
    return Reviewer(record, time_ms=time_ms, nodes=nodes, seed=seed).stream(engine, control)


def _grade(judge: Judge, step: Step, played: Move, index: int) -> GradedMove:
    is_forced = len(step.before.legal_moves()) == 1
    best, rated = judge.rate(step.before, played)
    loss = max(0.0, best.margin - rated.margin)
    win_probability_loss = max(0.0, best.win_probability - rated.win_probability)
    is_best = loss == 0 and win_probability_loss == 0
    return GradedMove(
        index=index,
        round=step.round,
        player=step.before.to_move,
        played=played,
        best=played if is_best else best.move,
        loss=loss,
        win_probability_loss=win_probability_loss,
        grade="forced" if is_forced else grade_loss(loss, win_probability_loss),
        continuation=(rated if is_best else best).continuation,
        # A forced move's search returns at once, so its value is a poor one.
        win_probabilities=_chances_after(judge, step, None if is_forced else rated),
        position=step.before,
    )


def _chances_after(judge: Judge, step: Step, rated: Candidate | None) -> tuple[float, ...]:
    """A candidate has the mover's chance alone, which gives the rest only for two players."""
    if rated is None or step.before.players > 2:
        return tuple(prospect.win_probability for prospect in judge.prospects(step.after))
    own, other = rated.win_probability, 1 - rated.win_probability
    return (other, own) if step.before.to_move else (own, other)
