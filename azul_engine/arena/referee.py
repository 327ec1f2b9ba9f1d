"""Plays single games in a worker, keeping the engines running from one to the next."""

import itertools
import threading
import time
from typing import Any, NamedTuple

from azul_engine import __version__
from azul_engine.arena.conditions import Conditions
from azul_engine.arena.players import Forfeit, MoveRequest, Player, start_player
from azul_engine.arena.results import TimeUsed
from azul_engine.arena.schedule import Game, deal_seed, search_seed
from azul_engine.arena.spec import duration_text
from azul_engine.formats.errors import EngineFailure, IllegalMoveError, InputError
from azul_engine.game.position import Position, state_of
from azul_engine.game.record import GameRecord, Termination
from azul_engine.game.recorder import GameRecorder


class PlayedGame(NamedTuple):
    """A finished game, with each seat's time. A forfeit has its story and the engine's stderr."""

    game: Game
    record: GameRecord
    times: tuple[TimeUsed, ...]
    fault: str
    stderr: str


class Referee:
    """The function that an executor maps over games."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._running: dict[int, Player] = {}
        self._closed = False
        self._engines_in_use = threading.RLock()  # `close` may come from another thread

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self._conditions,)

    def __call__(self, game: Game) -> PlayedGame:
        conditions = self._conditions
        for engine in game.seats:
            self._player(engine)
        recorder = GameRecorder(Position.new(conditions.players, conditions.variant))
        times = [TimeUsed()] * conditions.players
        termination, fault, stderr = None, "", ""
        try:
            self._play_out(game, recorder, times)
        except Forfeit as forfeit:
            position = recorder.position
            termination = Termination(forfeit.cause, position.to_move)
            fault = f"in round {position.round}, {forfeit}"
            stderr = self._stop(game.seats[position.to_move])
        for engine in game.seats:
            if conditions.engines[engine].restart:
                self._stop(engine)
        record = recorder.record(
            names=[conditions.engines[engine].name for engine in game.seats],
            id=game.id,
            source=f"azul-engine {__version__} match",
            termination=termination,
        )
        return PlayedGame(game, record, tuple(times), fault, stderr)

    def close(self) -> None:
        self._closed = True
        with self._engines_in_use:
            for engine in list(self._running):
                self._stop(engine)

    def _play_out(self, game: Game, recorder: GameRecorder, times: list[TimeUsed]) -> None:
        conditions, factories = self._conditions, ""
        for move_number in itertools.count():
            position = recorder.position
            if position.phase == "deal":
                position = recorder.deal(deal_seed(conditions.seed, game.deal, position.round))
                factories = " ".join(state_of(position).fields().factories)
            if position.phase == "over":
                return
            seat = position.to_move
            spec = conditions.engines[game.seats[seat]]
            seed = search_seed(game.id, factories, move_number)
            margin_ms = spec.margin_ms or conditions.time_margin_ms
            request = MoveRequest(position, game.id, seed, spec.time_ms, spec.nodes, margin_ms)
            with self._engines_in_use:
                player = self._player(game.seats[seat])
                started = time.perf_counter()
                try:
                    move = player.choose(request)
                except InputError as error:  # a server has limits of its own
                    raise InputError(f"engine {spec.name!r}: {error}") from None
                finally:
                    elapsed_ms = (time.perf_counter() - started) * 1000
                    times[seat] = times[seat].plus(TimeUsed(1, elapsed_ms, elapsed_ms))
            if spec.time_ms and elapsed_ms > spec.time_ms + margin_ms:
                allowed = f"{duration_text(spec.time_ms)} + {duration_text(margin_ms)}"
                raise Forfeit("timeout", f"it took {elapsed_ms:.1f}ms of an allowed {allowed}")
            try:
                recorder.play(move)
            except IllegalMoveError as error:
                raise Forfeit("illegal_move", str(error)) from None

    def _player(self, engine: int) -> Player:
        with self._engines_in_use:
            if self._closed:
                raise EngineFailure("the match has ended")
            if engine not in self._running:
                spec = self._conditions.engines[engine]
                try:
                    self._running[engine] = start_player(spec)
                except EngineFailure as error:
                    raise EngineFailure(f"engine {spec.name!r} did not start: {error}") from None
                except InputError as error:
                    raise InputError(f"engine {spec.name!r}: {error}") from None
            return self._running[engine]

    def _stop(self, engine: int) -> str:
        """Stop an engine, which starts again when it is next needed, and return its stderr."""
        with self._engines_in_use:
            player = self._running.pop(engine, None)
            if player is None:
                return ""
            player.close()
            return player.stderr()
