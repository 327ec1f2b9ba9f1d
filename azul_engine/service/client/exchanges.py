"""Each call as a client sees it: the request to send, and how to read the response."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from google.protobuf.message import Message

from azul_engine.formats.errors import PositionError
from azul_engine.formats.move_text import read_move
from azul_engine.formats.reader import Reader
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.review.results import GradedMove, Summary
from azul_engine.rules.fields import MAX_SEED
from azul_engine.search.checks import OptionError, check_whole_number, finite_number
from azul_engine.search.options import SearchArguments, SearchOptions
from azul_engine.search.results import Analysis
from azul_engine.service.client.results import EngineInfo, GameStep, PlayedMove, PlayedTurn
from azul_engine.service.limits import MAX_LIMIT, Limits
from azul_engine.service.wire import messages
from azul_engine.service.wire.messages import read_dataclass
from azul_engine.service.wire.options import SearchMessage, SearchRequest, write_search_request
from azul_engine.service.wire.positions import position_message, read_position
from azul_engine.v1 import engine_pb2 as pb

Result = TypeVar("Result")


class RemoteArguments(SearchArguments, total=False):
    """The options of `azul_engine.analyse`, and a server's own. None asks for the default."""

    memory_mb: int | None
    delay_ms: float | None


class Exchange(NamedTuple, Generic[Result]):
    method: str
    request: Message
    read: Callable[[Any], Result]

    def request_after(self, seconds: float) -> Message:
        """The request, with the time that failed attempts took off its clocks."""
        if not seconds:
            return self.request
        request: Any = deepcopy(self.request)
        for search in getattr(request, "bots", [request]):
            if isinstance(search, SearchMessage) and search.HasField("clock"):
                search.clock.remaining_ms = max(search.clock.remaining_ms - seconds * 1000, 0)
        return request  # type: ignore[no-any-return]


def search(method: str, position: Position, arguments: RemoteArguments) -> Exchange[Analysis]:
    request = getattr(pb, f"{method}Request")(position=position_message(position))
    write_search_request(request, _checked(arguments))

    def read(response: pb.BestMoveResponse | pb.AnalyseResponse) -> Analysis:
        analysis = read_dataclass(Analysis, response)
        # The server gets the completed position, so it cannot know what was assumed.
        warnings = tuple(dict.fromkeys(position.warnings + analysis.warnings))
        return replace(analysis, warnings=warnings) if position.warnings else analysis

    return Exchange(method, request, read)


def play_turn(
    position: Position,
    move: Move | str | None,
    bots: Mapping[int, RemoteArguments],
    seed: int | None,
    stop_at_deal: bool,
    max_steps: int | None,
) -> Exchange[PlayedTurn]:
    request = pb.PlayTurnRequest(
        position=position_message(position),
        move=None if move is None else read_move(str(move)),
        seed=_seed(seed),
        stop_at_deal=stop_at_deal,
    )
    if max_steps is not None:
        request.max_steps = check_whole_number("max_steps", max_steps, 1, MAX_LIMIT)
    for seat, arguments in bots.items():
        bot = request.bots.add(seat=check_whole_number("seat", seat, 0, position.players - 1))
        write_search_request(bot, _checked(arguments))

    def read(response: pb.PlayTurnResponse) -> PlayedTurn:
        return PlayedTurn(
            read_position(response.position),
            tuple(map(_step, response.steps)),
            tuple(response.winners),
            tuple(map(_move, response.moves)),
            response.seed,
        )

    return Exchange("PlayTurn", request, read)


def replay_game(record: GameRecord) -> Exchange[list[GameStep]]:
    request = pb.ReplayGameRequest(record=messages.record_message(record))
    return Exchange("ReplayGame", request, lambda response: list(map(_step, response.steps)))


def new_game(players: int, variant: str, seed: int | None, first_player: int) -> Exchange[Position]:
    start = Position.new(players, variant, first_player)
    request = pb.NewGameRequest(
        players=start.players, variant=start.variant, seed=_seed(seed), first_player=start.to_move
    )
    return Exchange("NewGame", request, lambda response: read_position(response.position))


def list_moves(position: Position) -> Exchange[list[Move]]:
    request = pb.ListMovesRequest(position=position_message(position))
    return Exchange("ListMoves", request, lambda got: list(map(_move, got.moves)))


def play_move(position: Position, move: Move | str) -> Exchange[PlayedMove]:
    def read(response: pb.PlayMoveResponse) -> PlayedMove:
        scoring = tuple(map(messages.read_score_event, response.scoring))
        played = _move(response.move)
        return PlayedMove(read_position(response.position), played, scoring)

    request = pb.PlayMoveRequest(position=position_message(position), move=read_move(str(move)))
    return Exchange("PlayMove", request, read)


def deal(
    position: Position, seed: int | None, factories: Sequence[str] | None
) -> Exchange[Position]:
    message = position_message(position)
    request = pb.DealRequest(position=message, seed=_seed(seed), factories=factories)
    return Exchange("Deal", request, lambda response: read_position(response.position))


def review_game(
    record: GameRecord, time_ms: float | None, nodes: int | None, seed: int | None, goal: str
) -> Exchange[GradedMove | Summary]:
    options = SearchOptions(time_ms=time_ms, nodes=nodes, seed=seed, goal=goal)
    positions = [step.before for step in record.replay() if step.move is not None]

    def read(response: pb.ReviewGameResponse) -> GradedMove | Summary:
        if response.HasField("move"):
            move, before = response.move, positions[response.move.index]
            played, best = before.move(move.played), before.move(move.best)
            return read_dataclass(GradedMove, move, played=played, best=best, position=before)
        return read_dataclass(Summary, response.summary)

    message = messages.record_message(record)
    request = pb.ReviewGameRequest(record=message, **options.given())
    return Exchange("ReviewGame", request, read)


def info() -> Exchange[EngineInfo]:
    def read(response: pb.GetEngineInfoResponse) -> EngineInfo:
        limits = read_dataclass(Limits, response.limits)
        return EngineInfo(response.version, (*response.searchers,), (*response.levels,), limits)

    return Exchange("GetEngineInfo", pb.GetEngineInfoRequest(), read)


def _seed(seed: int | None) -> int | None:
    reader = Reader(PositionError)
    checked = reader.integer(seed, "seed", 0, MAX_SEED)
    reader.finish()
    return checked


def _checked(arguments: RemoteArguments) -> SearchRequest:
    """On the wire a zero means the default, so it has to be refused here."""
    given: dict[str, Any] = {name: value for name, value in arguments.items() if value is not None}
    memory_mb = check_whole_number("memory_mb", given.pop("memory_mb", 0), 0, MAX_LIMIT)
    if (delay_ms := finite_number(given.pop("delay_ms", 0))) is None:
        raise OptionError("delay_ms", "must be a number")
    return SearchRequest(SearchOptions(**given), memory_mb, delay_ms)


def _move(message: pb.Move) -> Move:
    return read_dataclass(Move, message)


def _step(step: pb.Step) -> GameStep:
    by_bot = step.HasField("statistics")
    return GameStep(
        read_position(step.position),
        _move(step.move) if step.HasField("move") else None,
        messages.optional(step, "player"),
        tuple(map(messages.read_score_event, step.scoring)),
        tuple(step.factories),
        read_dataclass(Analysis, step, warnings=(), compared=()) if by_bot else None,
    )
