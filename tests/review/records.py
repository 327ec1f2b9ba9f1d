"""Records for the review's tests and benchmarks."""

from itertools import groupby

from azul_engine import GameRecord, Position, analyse
from azul_engine.game.recorder import GameRecorder
from tests.game.games import conformance_games

MID_ROUND = {
    "round": 2,
    "to_move": 0,
    "factories": ["BYKW", "YYYK", "", "", ""],
    "center": "BRRRWW",
    "players": [
        {"score": 1, "lines": ["", "", "", "BB", "RR"], "wall": ["..R..", *["....."] * 4]},
        {"score": 0},
    ],
    "lid": {"blue": 0, "yellow": 0, "red": 0, "black": 0, "white": 0},
}


def conformance_record(players=2, variant="standard", rounds=None):
    """The shortest conformance game of its kind, or its first rounds."""
    games = [
        game
        for game in conformance_games()
        if (game["players"], game["variant"]) == (players, variant)
    ]
    game = min(games, key=lambda game: sum(len(entry["moves"]) for entry in game["rounds"]))
    if rounds is not None:
        game = {key: game[key] for key in ("variant", "players", "first_player", "rounds")}
        game["rounds"] = game["rounds"][:rounds]
    return game


def conformance_positions(players, variant):
    steps = GameRecord.from_dict(conformance_record(players, variant)).replay()
    return [step.before for step in steps if step.move]


def last_round(players, variant, seed):
    """The positions in the last round of a quickly played game."""
    position, positions = Position.new(players, variant), []
    while position.phase != "over":
        if position.phase == "deal":
            position, positions = position.deal(seed), []
        else:
            positions.append(position)
            position = position.play(analyse(position, level=4, seed=seed).move)
    return positions


def record_from(start, *moves, **details):
    recorder = GameRecorder(start)
    for move in moves:
        recorder.play(move)
    return recorder.record(**details)


def rounds_of(record):
    """A record for each round, as the board asks for them."""
    for _, group in groupby(record.replay(), lambda step: step.round):
        deal, *steps = group
        recorder = GameRecorder(deal.before)
        recorder.deal(factories=deal.after.to_dict()["factories"])
        for step in steps:
            recorder.play(step.move)
        yield recorder.record()


def self_play(engine, levels, seed, variant="standard"):
    """A whole game between bots, one level for each seat."""
    recorder = GameRecorder(Position.new(len(levels), variant, seed % len(levels)))
    while (position := recorder.position).phase != "over":
        if position.phase == "deal":
            recorder.deal(seed)
        else:
            level = levels[position.to_move]
            recorder.play(engine.analyse(position, level=level, seed=seed).move)
    return recorder.record(names=[f"Level {level}" for level in levels])


def last_choice():
    """One red tile is left, and the second player will end the game on 22 points.

    On line 1 it makes 27 and wins; on another line 20, and on the floor 19.
    """
    empty = ["....."] * 4
    return Position.from_dict(
        {
            "round": 5,
            "to_move": 0,
            "first_player": 0,
            "marker": 1,
            "factories": [""] * 5,
            "center": "R",
            "players": [
                {"score": 20, "wall": ["BY.KW", *empty]},
                {"score": 16, "wall": [".YRKW", *empty], "lines": ["B", "", "", "", ""]},
            ],
        }
    )
