"""What each call of EngineService does, whichever transport it came by."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import asdict

from azul_engine import __version__
from azul_engine.formats.errors import PositionError
from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.formats.tiles import FLOOR_PENALTIES, WALL_SIZE, standard_letter
from azul_engine.game.position import Position, code_of, state_of
from azul_engine.rules.fields import VARIANTS
from azul_engine.search.levels import LEVELS
from azul_engine.search.options import EVALUATIONS, SEARCHERS
from azul_engine.search.results import Analysis
from azul_engine.service.calls.documents import read_document, replay_game
from azul_engine.service.calls.moves import listed_moves, move_with_points
from azul_engine.service.calls.reviews import prepare_review, stream_review
from azul_engine.service.calls.runner import Runner
from azul_engine.service.calls.searches import Searches
from azul_engine.service.calls.timing import Timing
from azul_engine.service.calls.turns import Turn
from azul_engine.service.limits import Limits
from azul_engine.service.wire import messages
from azul_engine.service.wire.messages import analysis_fields
from azul_engine.service.wire.options import SearchRequest
from azul_engine.service.wire.positions import position_message, read_factories, read_position
from azul_engine.service.wire.status import inside, wrong_phase
from azul_engine.v1 import engine_pb2 as pb

STANDARD_WALL = [
    "".join(standard_letter(row, column) for column in range(WALL_SIZE)) for row in range(WALL_SIZE)
]


def _position(message: pb.Position) -> Position:
    with inside("position"):
        return read_position(message)


def _position_to_move(message: pb.Position) -> Position:
    position = _position(message)
    if position.phase in NO_MOVE_REASONS:
        raise wrong_phase(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")
    return position


class Handlers:
    """Methods are named as the calls are. Rules calls never wait for a worker."""

    def __init__(self, runner: Runner, limits: Limits) -> None:
        self._runner = runner
        self._limits = limits
        self._searches = Searches(runner, limits)

    async def BestMove(self, request: pb.BestMoveRequest, timing: Timing) -> pb.BestMoveResponse:
        analysis = await self._searches.analyse(*self._read_search(request), timing)
        return pb.BestMoveResponse(**analysis_fields(analysis))

    async def Analyse(
        self, request: pb.AnalyseRequest, timing: Timing
    ) -> AsyncGenerator[pb.AnalyseResponse, None]:
        position, asked = self._read_search(request)
        loop, news = asyncio.get_running_loop(), asyncio.Event()
        latest: Analysis  # only one is kept, so a slow reader costs nothing

        def report(analysis: Analysis) -> None:
            nonlocal latest
            latest = analysis
            loop.call_soon_threadsafe(news.set)

        def finish(search: asyncio.Task[Analysis]) -> None:
            if not search.cancelled():
                search.exception()  # or asyncio would log it, if the reader has just left
            news.set()

        search = asyncio.create_task(self._searches.analyse(position, asked, timing, report))
        search.add_done_callback(finish)
        try:
            while await news.wait() and not search.done():
                news.clear()
                yield pb.AnalyseResponse(**analysis_fields(latest))
            yield pb.AnalyseResponse(**analysis_fields(search.result()), final=True)
        finally:
            search.cancel()

    async def PlayTurn(self, request: pb.PlayTurnRequest, timing: Timing) -> pb.PlayTurnResponse:
        position = (_position_to_move if request.move else _position)(request.position)
        return await Turn(position, request, self._searches, timing).play()

    async def ReplayGame(
        self, request: pb.ReplayGameRequest, timing: Timing
    ) -> pb.ReplayGameResponse:
        return await self._runner.read(lambda: replay_game(request))

    async def ReviewGame(
        self, request: pb.ReviewGameRequest, timing: Timing
    ) -> AsyncGenerator[pb.ReviewGameResponse, None]:
        reviewer = await self._runner.read(lambda: prepare_review(request, self._limits))
        async for response in stream_review(reviewer, self._runner, self._limits):
            yield response

    async def NewGame(self, request: pb.NewGameRequest, timing: Timing) -> pb.NewGameResponse:
        start = Position.new(
            request.players or 2, request.variant or "standard", request.first_player
        )
        dealt = start.deal(messages.optional(request, "seed"))
        return pb.NewGameResponse(position=position_message(dealt))

    async def CheckPosition(
        self, request: pb.CheckPositionRequest, timing: Timing
    ) -> pb.CheckPositionResponse:
        try:
            position = read_position(request.position)
        except PositionError as error:
            return pb.CheckPositionResponse(faults=map(messages.fault_message, error.faults))
        return pb.CheckPositionResponse(
            position=position_message(position), warnings=position.warnings, text=position.to_text()
        )

    async def ListMoves(self, request: pb.ListMovesRequest, timing: Timing) -> pb.ListMovesResponse:
        position = _position(request.position)
        return pb.ListMovesResponse(moves=listed_moves(position), winners=position.winners)

    async def PlayMove(self, request: pb.PlayMoveRequest, timing: Timing) -> pb.PlayMoveResponse:
        position = _position_to_move(request.position)
        move = position.move(request.move)
        after = position.play(move)
        return pb.PlayMoveResponse(
            position=position_message(after),
            scoring=map(messages.score_event_message, position.scoring(move)),
            winners=after.winners,
            move=move_with_points(state_of(position), code_of(position, move)),
            explanation=position.explain(move) if request.explain else (),
        )

    async def Deal(self, request: pb.DealRequest, timing: Timing) -> pb.DealResponse:
        position = _position(request.position)
        if position.phase != "deal":
            raise wrong_phase(f"only phase deal can be dealt, and this is phase {position.phase}")
        dealt = position.deal(
            messages.optional(request, "seed"),
            factories=read_factories(request),
            strict=True,
        )
        return pb.DealResponse(position=position_message(dealt))

    async def ReadDocument(
        self, request: pb.ReadDocumentRequest, timing: Timing
    ) -> pb.ReadDocumentResponse:
        return await self._runner.read(lambda: read_document(request))

    async def GetEngineInfo(
        self, request: pb.GetEngineInfoRequest, timing: Timing
    ) -> pb.GetEngineInfoResponse:
        return pb.GetEngineInfoResponse(
            version=__version__,
            searchers=SEARCHERS,
            levels=LEVELS,
            limits=asdict(self._limits),
            evaluations=EVALUATIONS,
            variants=VARIANTS,
            standard_wall=STANDARD_WALL,
            floor_penalties=FLOOR_PENALTIES,
        )

    def _read_search(
        self, request: pb.BestMoveRequest | pb.AnalyseRequest
    ) -> tuple[Position, SearchRequest]:
        position = _position_to_move(request.position)
        asked = self._searches.read(request)
        for name in ("moves", "compare"):
            for text in getattr(asked.options, name) or ():
                with inside(name):
                    position.move(text)
        return position, asked
