"""The facts that favour one line over another, each as told of the better and of the worse."""

from collections.abc import Iterator
from typing import NamedTuple

from azul_engine.reasons.outcome import BONUS_POINTS, Bonus, Outcome, PlayerOutcome


class Fact(NamedTuple):
    code: str
    numbers: dict[str, int]


class Difference(NamedTuple):
    points: float  # what it is worth to the mover
    of_better: Fact
    of_worse: Fact


def scored_differences(better: Outcome, worse: Outcome, mover: int) -> list[Difference]:
    """Those that are already in the score, largest first."""
    seat = _main_opponent(better, worse, mover)
    own, own_worse = better.players[mover], worse.players[mover]
    their, their_worse = better.players[seat], worse.players[seat]
    tiled = better.ends_round and worse.ends_round
    found = [
        _points("wall_points", own.wall_points, own_worse.wall_points, +1),
        _points("floor", own.floor_points, own_worse.floor_points, -1),
    ]
    theirs = [
        _points("opponent_floor", their.floor_points, their_worse.floor_points, +1, player=seat),
        _opponent_wall(their, their_worse, seat, tiled),
    ]
    if tiled:
        found += _bonuses("wins_bonus", "misses_bonus", own.bonuses - own_worse.bonuses)
        denied = their_worse.bonuses - their.bonuses
        theirs += _bonuses("denies_bonus", "allows_bonus", denied, player=seat)
    found += (each._replace(points=each.points / (better.end.players - 1)) for each in theirs)
    return sorted((each for each in found if each.points > 0), key=lambda each: -each.points)


def future_differences(better: Outcome, worse: Outcome, mover: int) -> Iterator[Difference]:
    """Those that pay only in later rounds."""
    if better.end.phase == worse.end.phase == "deal":
        own, own_worse = better.players[mover], worse.players[mover]
        # A row one tile short is about when the game ends, not about its 2 points.
        opened = own.near_bonuses - own_worse.near_bonuses - own_worse.bonuses
        opened = frozenset(bonus for bonus in opened if bonus.kind != "row")
        yield from _bonuses("opens_bonus", "delays_bonus", opened)
        used = {tile.row for tile in own_worse.tiles} | own_worse.near_lines.keys()
        for line in sorted(own.near_lines.keys() - used, reverse=True):
            place = {"line": line, "color": own.near_lines[line]}
            yield Difference(0, Fact("prepares_line", place), Fact("neglects_line", place))
    if better.starter == mover and worse.starter not in (mover, None):
        numbers = {"player": worse.starter or 0}
        yield Difference(0, Fact("starts_next_round", numbers), Fact("gives_up_start", numbers))


def ending_difference(better: Outcome, worse: Outcome, mover: int) -> Difference | None:
    """That only one line ends the game, or that they end it with different results."""
    if not better.end.winners and not worse.end.winners:
        return None
    if better.end.winners and worse.end.winners:
        facts = _result(better, mover), _result(worse, mover)
        return Difference(0, *facts) if facts[0].code != facts[1].code else None
    scores = _scores(better if better.end.winners else worse, mover)
    ends, prolongs = Fact("ends_game", scores), Fact("prolongs_game", scores)
    return Difference(0, ends, prolongs) if better.end.winners else Difference(0, prolongs, ends)


def _main_opponent(better: Outcome, worse: Outcome, mover: int) -> int:
    """The one whom the better line costs most, and of those the leader."""

    def cost(seat: int) -> tuple[int, int]:
        total = worse.players[seat].total
        return total - better.players[seat].total, total

    return max((seat for seat in range(better.end.players) if seat != mover), key=cost)


def _points(code: str, better: int, worse: int, sign: int, **numbers: int) -> Difference:
    return Difference(
        sign * (better - worse),
        Fact(code, {**numbers, "points": better, "versus_points": worse}),
        Fact(code, {**numbers, "points": worse, "versus_points": better}),
    )


def _opponent_wall(
    better: PlayerOutcome, worse: PlayerOutcome, seat: int, tiled: bool
) -> Difference:
    plain = _points("opponent_wall_points", better.wall_points, worse.wall_points, -1, player=seat)
    rows = {tile.row for tile in better.tiles}
    denied = [tile for tile in worse.tiles if tile.row not in rows]
    if not tiled or not denied:
        return plain
    tile = max(denied, key=lambda tile: tile.points)
    place = {"line": tile.row or 0, "color": tile.color or 0}
    return Difference(
        plain.points,
        Fact("denies_line", plain.of_better.numbers | place),
        Fact("allows_line", plain.of_worse.numbers | place),
    )


def _bonuses(
    of_better: str, of_worse: str, bonuses: frozenset[Bonus], **numbers: int
) -> Iterator[Difference]:
    for kind, index in sorted(bonuses):
        told = {**numbers, kind: index, "points": BONUS_POINTS[kind]}
        yield Difference(BONUS_POINTS[kind], Fact(of_better, told), Fact(of_worse, told))


def _result(outcome: Outcome, mover: int) -> Fact:
    winners = outcome.end.winners
    code = "wins_game" if winners == (mover,) else "shares_win"
    return Fact(code if mover in winners else "loses_game", _scores(outcome, mover))


def _scores(outcome: Outcome, mover: int) -> dict[str, int]:
    """Against the best opponent, with the complete rows if the scores are level."""
    ranks = [(each.total, each.full_rows) for each in outcome.players]
    (score, rows), (opponent_score, opponent_rows) = ranks.pop(mover), max(ranks)
    tie_break = {"rows": rows, "opponent_rows": opponent_rows} if score == opponent_score else {}
    return {"score": score, "opponent_score": opponent_score, **tie_break}
