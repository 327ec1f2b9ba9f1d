"""A turn: a person's move, then deals and bot moves. Each bot move is a search like any other."""

import asyncio
import hashlib
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from azul_engine.formats.errors import Fault
from azul_engine.game.move import Move
from azul_engine.game.position import Position, random_seed
from azul_engine.search.checks import OptionError
from azul_engine.search.clock import Clock
from azul_engine.search.options import SearchOptions
from azul_engine.search.results import Analysis
from azul_engine.service.calls.moves import listed_moves
from azul_engine.service.calls.runner import outlasting_load
from azul_engine.service.calls.searches import Searches
from azul_engine.service.calls.timing import Timing, moves_left, nominal_ms
from azul_engine.service.wire.messages import analysis_fields, step_message
from azul_engine.service.wire.options import SearchRequest
from azul_engine.service.wire.positions import position_message
from azul_engine.service.wire.status import inside, invalid
from azul_engine.v1 import engine_pb2 as pb

# A round's end can give the bots more moves than their seats suggest. This much of one move's
# share of the turn's time is kept back for that.
SPARE_SHARE = 0.25
MIN_SEARCH_SECONDS = 0.001


def _node_limit(options: SearchOptions) -> int | None:
    own = options.skill.nodes if options.skill else None
    return min(filter(None, (options.nodes, own)), default=None)


class Turn:
    def __init__(
        self, position: Position, request: pb.PlayTurnRequest, searches: Searches, timing: Timing
    ) -> None:
        if request.max_steps < 0:
            raise OptionError("max_steps", "must not be negative")
        self._position = position
        self._request = request
        self._searches = searches
        self._limits = searches.limits
        self._timing = timing
        self._seed = request.seed if request.HasField("seed") else random_seed()
        self._bots = dict(self._read_bots())
        self._steps: list[pb.Step] = []
        self._has_searched = False

    async def play(self) -> pb.PlayTurnResponse:
        request = self._request
        if request.move:
            self._play(self._position.move(request.move))
        while not request.max_steps or len(self._steps) < request.max_steps:
            position = self._position
            if position.phase == "deal" and not request.stop_at_deal:
                self._position = position.deal(self._seed)
                self._steps.append(step_message(position, None, self._position))
            elif position.phase in ("offer", "tiling") and position.to_move in self._bots:
                await self._play_bot()
            else:
                break
        return pb.PlayTurnResponse(
            position=position_message(self._position),
            steps=self._steps,
            winners=self._position.winners,
            moves=listed_moves(self._position),
            seed=self._seed,
        )

    def _read_bots(self) -> Iterator[tuple[int, SearchRequest]]:
        free = set(range(self._position.players))
        # Not the seed of the deals, or a search's sampled deals could be the real ones.
        seed = int.from_bytes(hashlib.blake2s(self._seed.to_bytes(4), digest_size=4).digest())
        for index, message in enumerate(self._request.bots):
            with inside(f"bots[{index}]"):
                if message.seat not in free:
                    seats = f"from 0 to {self._position.players - 1}"
                    cause = f"must be {seats}, and no other bot's, not {message.seat}"
                    raise OptionError("seat", cause)
                bot = self._searches.read(message)
            free.remove(message.seat)
            if bot.options.seed is None:
                bot = bot._replace(options=replace(bot.options, seed=seed))
            yield message.seat, bot

    def _play(self, move: Move) -> None:
        before, self._position = self._position, self._position.play(move)
        self._steps.append(step_message(before, move, self._position))

    async def _play_bot(self) -> None:
        seat, started = self._position.to_move, time.monotonic()
        if self._has_searched:
            await asyncio.sleep(0)  # tiny searches never give the event loop up
            patience = min(self._limits.max_wait_ms / 1000, self._timing.reply_by - started)
        else:
            self._check_length()
            patience, self._has_searched = 0, True
        analysis = await outlasting_load(partial(self._search, self._bots[seat]), patience)
        self._run_clock(seat, time.monotonic() - started)
        self._play(analysis.move)
        result = analysis_fields(analysis)
        self._steps[-1].MergeFrom(
            pb.Step(candidates=result["candidates"], statistics=result["statistics"])
        )

    async def _search(self, bot: SearchRequest) -> Analysis:
        """Search within this move's share of the call's deadline and of `max_time_ms`."""
        now, (arrival, reply_by, deadline) = time.monotonic(), self._timing
        shares = len(self._bots_ahead()) + SPARE_SHARE
        timing = Timing(now, now + (reply_by - now) / shares, deadline)
        max_s = arrival + self._limits.max_time_ms / 1000 - now
        if _node_limit(bot.options) is None:  # a search by nodes runs whole, or fails
            max_s /= shares
        max_s = max(max_s, MIN_SEARCH_SECONDS)
        return await self._searches.analyse(self._position, bot, timing, max_s=max_s)

    def _bots_ahead(self) -> list[SearchRequest]:
        """The bot for each move before a person's, if the round goes on; or to the game's end."""
        position, bots = self._position, []
        moves = moves_left(position) * position.players
        if self._request.max_steps:
            moves = min(moves, self._request.max_steps - len(self._steps))
        for offset in range(moves):
            if (seat := (position.to_move + offset) % position.players) not in self._bots:
                break
            bots.append(self._bots[seat])
        return bots

    def _check_length(self) -> None:
        """Refuse at once what the bots' own budgets would take past `max_time_ms`."""
        bots = self._bots_ahead()
        total_ms = sum(nominal_ms(bot.options.time_ms, _node_limit(bot.options)) for bot in bots)
        if len(bots) > 1 and total_ms > self._limits.max_time_ms:
            cause = (
                f"about {len(bots)} moves would take {total_ms:.0f} ms, over this server's "
                f"max_time_ms of {self._limits.max_time_ms:g}; ask for fewer with max_steps"
            )
            raise invalid("OVER_LIMIT", [Fault("bots", cause)])

    def _run_clock(self, seat: int, spent_s: float) -> None:
        bot = self._bots[seat]
        if (clock := bot.options.clock) is not None:
            left = max(clock.remaining_ms - spent_s * 1000, 0) + clock.increment_ms
            options = replace(bot.options, clock=Clock(left, clock.increment_ms))
            self._bots[seat] = bot._replace(options=options)
