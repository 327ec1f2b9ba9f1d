"""Plays single games in a worker."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from azul_engine import __version__
from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.games.places import Places
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.games.schedule import Game, search_seed
from azul_engine.arena.games.transcript import AbortedGame, Line
from azul_engine.arena.players.base import Forfeit, GameEnd, MoveRequest
from azul_engine.formats.errors import EngineFailure, IllegalMoveError
from azul_engine.formats.record_reader import Termination
from azul_engine.game.position import Position, state_of
from azul_engine.game.record import GameRecord
from azul_engine.game.recorder import GameRecorder
from azul_engine.search.clock import Clock

_SHOWN_STDERR_LINES = 5
_MAX_SHOWN_LENGTH = 200


class TimeUsed(NamedTuple):
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0

    def plus(self, other: "TimeUsed") -> "TimeUsed":
        return TimeUsed(
            self.moves + other.moves,
            self.total_ms + other.total_ms,
            max(self.worst_ms, other.worst_ms),
        )


class PlayedGame(NamedTuple):
    """A finished game, and all that the worker learned from it."""

    game: Game
    record: GameRecord  # without names, which only the match can settle
    times: tuple[TimeUsed, ...]  # by seat
    moves: Sequence[Mapping[str, Any]]  # each with its time and the engine's notes
    fault: str  # the story of a forfeit
    stderr: str  # of the engine that forfeited
    lines: Sequence[Line]
    announced: Mapping[int, str]  # names, by engine

    @property
    def fault_example(self) -> str:
        return fault_example(f"game {self.game.id}: {self.fault}", self.stderr)


def fault_example(story: str, stderr: str) -> str:
    last_words = stderr.splitlines()[-_SHOWN_STDERR_LINES:]
    return "\n".join([story, *(f"| {line[:_MAX_SHOWN_LENGTH]}" for line in last_words)])


class Referee:
    """The function that an executor maps over games."""

    def __init__(self, conditions: Conditions, roster: Roster) -> None:
        self._conditions, self.roster = conditions, roster

    def __call__(self, game: Game) -> PlayedGame:
        try:
            self._start_engines(game)
            return _GameInPlay(self._conditions, self.roster, game).play()
        except EngineFailure as error:
            raise AbortedGame(str(error), game.id, self.roster.take_lines()) from None

    def close(self) -> None:
        self.roster.close()

    def _start_engines(self, game: Game) -> None:
        """Those that have yet to give their names too, so that any one game settles them all."""
        for engine, spec in enumerate(self._conditions.engines):
            if engine in game.seats or (spec.awaits_name and engine not in self.roster.announced):
                self.roster.start(engine)


class _GameInPlay:
    def __init__(self, conditions: Conditions, roster: Roster, game: Game) -> None:
        self._conditions, self._roster, self._game = conditions, roster, game
        self._specs = [conditions.engines[engine] for engine in game.seats]
        self._recorder = GameRecorder(conditions.start(game.number))
        self._factories = _factories(self._recorder.position)
        self._times = [TimeUsed()] * conditions.players
        self._moves: list[dict[str, Any]] = []
        self._moves_seen = dict.fromkeys(game.seats, 0)  # by engine

    def play(self) -> PlayedGame:
        game, roster = self._game, self._roster
        termination, fault, stderr = None, "", ""
        try:
            while (position := self._dealt_position()).phase != "over":
                self._play_move(position)
        except Forfeit as forfeit:
            termination = Termination(forfeit.cause, position.to_move)
            fault = f"in round {position.round}, {forfeit}"
            stderr = roster.stop(game.seats[position.to_move])
        record = self._recorder.record(
            id=game.id, source=f"azul-engine {__version__} match", termination=termination
        )
        winners = Places.of(record).winners
        for engine in self._moves_seen:
            seats = tuple(seat for seat, seated in enumerate(game.seats) if seated == engine)
            end = GameEnd(position, game.id, self._unseen(engine), seats, winners)
            roster.end_game(engine, end)
            roster.check_files(engine)
        return PlayedGame(
            game=game,
            record=record,
            times=tuple(self._times),
            moves=self._moves,
            fault=fault,
            stderr=stderr,
            lines=roster.take_lines(),
            announced=dict(roster.announced),
        )

    def _dealt_position(self) -> Position:
        position = self._recorder.position
        if position.phase == "deal":
            position = self._recorder.deal(self._conditions.seed_of_round(self._game, position))
            self._factories = _factories(position)
        return position

    def _play_move(self, position: Position) -> None:
        seat = position.to_move
        engine = self._game.seats[seat]
        reply, elapsed_ms = self._roster.ask(engine, self._request(position))
        self._times[seat] = self._times[seat].plus(TimeUsed(1, elapsed_ms, elapsed_ms))
        if isinstance(reply, Forfeit):
            raise reply
        try:
            move = position.move(reply.move)
        except IllegalMoveError as error:
            raise Forfeit("illegal_move", str(error)) from None
        self._recorder.play(move)
        self._moves.append(
            {"move": move.text, "player": seat, "time_ms": round(elapsed_ms, 3), **reply.notes}
        )
        self._moves_seen[engine] = len(self._moves)

    def _request(self, position: Position) -> MoveRequest:
        spec, used = self._specs[position.to_move], self._times[position.to_move]
        limits, margin_ms = spec.search, self._conditions.margin_ms(spec)
        if clock := limits.clock:
            left_ms = clock.remaining_ms + clock.increment_ms * used.moves - used.total_ms
            margin_ms += min(left_ms, 0)  # the margin serves the whole game, not each move
            clock = Clock(max(left_ms, 0), clock.increment_ms)
        return MoveRequest(
            position=position,
            game_id=self._game.id,
            seed=search_seed(self._game.id, self._factories, len(self._moves)),
            time_ms=limits.time_ms,
            nodes=limits.nodes,
            margin_ms=margin_ms,
            clock=clock,
            last_moves=self._unseen(self._game.seats[position.to_move]),
        )

    def _unseen(self, engine: int) -> tuple[str, ...]:
        return tuple(entry["move"] for entry in self._moves[self._moves_seen[engine] :])


def _factories(position: Position) -> str:
    return " ".join(state_of(position).fields().factories)
