"""Each call as a client sees it: the request to send, and how to read the response."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, cast

from google.protobuf.message import Message

from azul_engine.formats.errors import PositionError
from azul_engine.formats.move_text import read_move
from azul_engine.formats.reader import Reader
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.review.results import DealLuck, GradedMove, PlayerSummary, Summary
from azul_engine.rules.fields import MAX_SEED, ScoreEvent
from azul_engine.search.options import OptionError, SearchOptions
from azul_engine.search.results import Analysis
from azul_engine.service.settings import Limits
from azul_engine.service.wire import messages
from azul_engine.service.wire.messages import position_message, read_position
from azul_engine.v1 import engine_pb2 as pb

Result = TypeVar("Result")
Record = TypeVar("Record")


class SearchArguments(TypedDict, total=False):
    """The options of `azul_engine.analyse`, and `memory_mb`. None asks for the default."""

    time_ms: float | None
    nodes: int | None
    searcher: str | None
    level: int | None
    top: int | None
    seed: int | None
    threads: int | None
    evaluation: str | None
    sampling: bool | None
    memory_mb: int | None


class PlayedMove(NamedTuple):
    position: Position
    move: Move
    scoring: tuple[ScoreEvent, ...]


class EngineInfo(NamedTuple):
    version: str
    searchers: tuple[str, ...]
    levels: tuple[int, ...]
    limits: Limits


class Exchange(NamedTuple, Generic[Result]):
    method: str
    request: Message
    read: Callable[[Any], Result]


def search(method: str, position: Position, arguments: SearchArguments) -> Exchange[Analysis]:
    given: dict[str, Any] = {name: value for name, value in arguments.items() if value is not None}
    # On the wire a zero means the default, so it has to be refused here.
    SearchOptions(**{name: value for name, value in given.items() if name != "memory_mb"})
    request = getattr(pb, f"{method}Request")(position=position_message(position))
    for name, value in given.items():
        try:
            setattr(request, name, value)
        except ValueError:
            raise OptionError(name, f"{value} is more than any server takes") from None

    def read(response: pb.BestMoveResponse | pb.AnalyseResponse) -> Analysis:
        analysis = messages.read_analysis(response)
        # The server gets the completed position, so it cannot know what was assumed.
        warnings = tuple(dict.fromkeys(position.warnings + analysis.warnings))
        return replace(analysis, warnings=warnings) if position.warnings else analysis

    return Exchange(method, request, read)


def new_game(players: int, variant: str, seed: int | None, first_player: int) -> Exchange[Position]:
    start = Position.new(players, variant, first_player)
    request = pb.NewGameRequest(
        players=start.players, variant=start.variant, seed=_seed(seed), first_player=start.to_move
    )
    return Exchange("NewGame", request, lambda response: read_position(response.position))


def list_moves(position: Position) -> Exchange[list[Move]]:
    request = pb.ListMovesRequest(position=position_message(position))
    return Exchange("ListMoves", request, lambda got: list(map(messages.read_move, got.moves)))


def play_move(position: Position, move: Move | str) -> Exchange[PlayedMove]:
    def read(response: pb.PlayMoveResponse) -> PlayedMove:
        scoring = tuple(map(messages.read_score_event, response.scoring))
        played = messages.read_move(response.move)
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
    record: GameRecord, time_ms: float | None, nodes: int | None, seed: int | None
) -> Exchange[GradedMove | Summary]:
    SearchOptions(time_ms=time_ms, nodes=nodes, seed=seed)
    positions = [step.before for step in record.replay() if step.move is not None]

    def read(response: pb.ReviewGameResponse) -> GradedMove | Summary:
        if response.HasField("move"):
            move, before = response.move, positions[response.move.index]
            played, best = before.move(move.played), before.move(move.best)
            return _filled(GradedMove, move, played=played, best=best, position=before)
        summary = response.summary
        players = (_filled(PlayerSummary, p, grades=dict(p.grades)) for p in summary.players)
        deals = (_filled(DealLuck, each) for each in summary.deals)
        return Summary(tuple(players), tuple(deals), summary.seed)

    message = messages.record_message(record)
    request = pb.ReviewGameRequest(record=message, time_ms=time_ms, nodes=nodes, seed=seed)
    return Exchange("ReviewGame", request, read)


def info() -> Exchange[EngineInfo]:
    def read(response: pb.GetEngineInfoResponse) -> EngineInfo:
        limits = _filled(Limits, response.limits)
        return EngineInfo(response.version, (*response.searchers,), (*response.levels,), limits)

    return Exchange("GetEngineInfo", pb.GetEngineInfoRequest(), read)


def _seed(seed: int | None) -> int | None:
    reader = Reader(PositionError)
    checked = reader.integer(seed, "seed", 0, MAX_SEED)
    reader.finish()
    return checked


def _filled(kind: type[Record], message: Message, **given: object) -> Record:
    """A dataclass whose other fields are the message's of the same names."""
    for name in cast(Any, kind).__match_args__:
        if name not in given:
            value = getattr(message, name)
            given[name] = value if isinstance(value, int | float | str) else tuple(value)
    return kind(**given)
