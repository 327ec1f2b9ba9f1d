from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Position(_message.Message):
    __slots__ = ("version", "variant", "phase", "round", "first_player", "to_move", "marker", "factories", "center", "players", "bag", "lid")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    FIRST_PLAYER_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    MARKER_FIELD_NUMBER: _ClassVar[int]
    FACTORIES_FIELD_NUMBER: _ClassVar[int]
    CENTER_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    BAG_FIELD_NUMBER: _ClassVar[int]
    LID_FIELD_NUMBER: _ClassVar[int]
    version: int
    variant: str
    phase: str
    round: int
    first_player: int
    to_move: int
    marker: int
    factories: _containers.RepeatedScalarFieldContainer[str]
    center: str
    players: _containers.RepeatedCompositeFieldContainer[Board]
    bag: TileCounts
    lid: TileCounts
    def __init__(self, version: _Optional[int] = ..., variant: _Optional[str] = ..., phase: _Optional[str] = ..., round: _Optional[int] = ..., first_player: _Optional[int] = ..., to_move: _Optional[int] = ..., marker: _Optional[int] = ..., factories: _Optional[_Iterable[str]] = ..., center: _Optional[str] = ..., players: _Optional[_Iterable[_Union[Board, _Mapping]]] = ..., bag: _Optional[_Union[TileCounts, _Mapping]] = ..., lid: _Optional[_Union[TileCounts, _Mapping]] = ...) -> None: ...

class Board(_message.Message):
    __slots__ = ("score", "lines", "wall", "floor")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    WALL_FIELD_NUMBER: _ClassVar[int]
    FLOOR_FIELD_NUMBER: _ClassVar[int]
    score: int
    lines: _containers.RepeatedScalarFieldContainer[str]
    wall: _containers.RepeatedScalarFieldContainer[str]
    floor: str
    def __init__(self, score: _Optional[int] = ..., lines: _Optional[_Iterable[str]] = ..., wall: _Optional[_Iterable[str]] = ..., floor: _Optional[str] = ...) -> None: ...

class TileCounts(_message.Message):
    __slots__ = ("blue", "yellow", "red", "black", "white")
    BLUE_FIELD_NUMBER: _ClassVar[int]
    YELLOW_FIELD_NUMBER: _ClassVar[int]
    RED_FIELD_NUMBER: _ClassVar[int]
    BLACK_FIELD_NUMBER: _ClassVar[int]
    WHITE_FIELD_NUMBER: _ClassVar[int]
    blue: int
    yellow: int
    red: int
    black: int
    white: int
    def __init__(self, blue: _Optional[int] = ..., yellow: _Optional[int] = ..., red: _Optional[int] = ..., black: _Optional[int] = ..., white: _Optional[int] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("text", "factory", "color", "line", "column", "tiles", "tiles_to_floor", "takes_marker", "points")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FACTORY_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    TILES_TO_FLOOR_FIELD_NUMBER: _ClassVar[int]
    TAKES_MARKER_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    text: str
    factory: int
    color: str
    line: int
    column: int
    tiles: int
    tiles_to_floor: int
    takes_marker: bool
    points: int
    def __init__(self, text: _Optional[str] = ..., factory: _Optional[int] = ..., color: _Optional[str] = ..., line: _Optional[int] = ..., column: _Optional[int] = ..., tiles: _Optional[int] = ..., tiles_to_floor: _Optional[int] = ..., takes_marker: _Optional[bool] = ..., points: _Optional[int] = ...) -> None: ...

class Candidate(_message.Message):
    __slots__ = ("move", "win_probability", "margin", "visits", "continuation", "proven", "reasons", "solved", "placing", "lead", "wall_chances")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    VISITS_FIELD_NUMBER: _ClassVar[int]
    CONTINUATION_FIELD_NUMBER: _ClassVar[int]
    PROVEN_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    SOLVED_FIELD_NUMBER: _ClassVar[int]
    PLACING_FIELD_NUMBER: _ClassVar[int]
    LEAD_FIELD_NUMBER: _ClassVar[int]
    WALL_CHANCES_FIELD_NUMBER: _ClassVar[int]
    move: Move
    win_probability: float
    margin: float
    visits: int
    continuation: _containers.RepeatedScalarFieldContainer[str]
    proven: bool
    reasons: _containers.RepeatedCompositeFieldContainer[Reason]
    solved: bool
    placing: float
    lead: float
    wall_chances: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, move: _Optional[_Union[Move, _Mapping]] = ..., win_probability: _Optional[float] = ..., margin: _Optional[float] = ..., visits: _Optional[int] = ..., continuation: _Optional[_Iterable[str]] = ..., proven: _Optional[bool] = ..., reasons: _Optional[_Iterable[_Union[Reason, _Mapping]]] = ..., solved: _Optional[bool] = ..., placing: _Optional[float] = ..., lead: _Optional[float] = ..., wall_chances: _Optional[_Iterable[float]] = ...) -> None: ...

class Reason(_message.Message):
    __slots__ = ("code", "text", "versus", "numbers")
    class NumbersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    CODE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VERSUS_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_FIELD_NUMBER: _ClassVar[int]
    code: str
    text: str
    versus: str
    numbers: _containers.ScalarMap[str, int]
    def __init__(self, code: _Optional[str] = ..., text: _Optional[str] = ..., versus: _Optional[str] = ..., numbers: _Optional[_Mapping[str, int]] = ...) -> None: ...

class Statistics(_message.Message):
    __slots__ = ("searcher", "nodes", "depth", "deals_sampled", "elapsed_ms", "seed", "stop_reason")
    SEARCHER_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    DEALS_SAMPLED_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    STOP_REASON_FIELD_NUMBER: _ClassVar[int]
    searcher: str
    nodes: int
    depth: int
    deals_sampled: int
    elapsed_ms: float
    seed: int
    stop_reason: str
    def __init__(self, searcher: _Optional[str] = ..., nodes: _Optional[int] = ..., depth: _Optional[int] = ..., deals_sampled: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., seed: _Optional[int] = ..., stop_reason: _Optional[str] = ...) -> None: ...

class BestMoveRequest(_message.Message):
    __slots__ = ("position", "time_ms", "nodes", "searcher", "level", "top", "seed", "threads", "evaluation", "sampling", "memory_mb", "clock", "moves", "compare", "explain", "goal", "elo")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    SEARCHER_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    SAMPLING_FIELD_NUMBER: _ClassVar[int]
    MEMORY_MB_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    COMPARE_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    position: Position
    time_ms: float
    nodes: int
    searcher: str
    level: int
    top: int
    seed: int
    threads: int
    evaluation: str
    sampling: bool
    memory_mb: int
    clock: Clock
    moves: _containers.RepeatedScalarFieldContainer[str]
    compare: _containers.RepeatedScalarFieldContainer[str]
    explain: bool
    goal: str
    elo: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., time_ms: _Optional[float] = ..., nodes: _Optional[int] = ..., searcher: _Optional[str] = ..., level: _Optional[int] = ..., top: _Optional[int] = ..., seed: _Optional[int] = ..., threads: _Optional[int] = ..., evaluation: _Optional[str] = ..., sampling: _Optional[bool] = ..., memory_mb: _Optional[int] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., moves: _Optional[_Iterable[str]] = ..., compare: _Optional[_Iterable[str]] = ..., explain: _Optional[bool] = ..., goal: _Optional[str] = ..., elo: _Optional[int] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ("remaining_ms", "increment_ms", "delay_ms")
    REMAINING_MS_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_MS_FIELD_NUMBER: _ClassVar[int]
    DELAY_MS_FIELD_NUMBER: _ClassVar[int]
    remaining_ms: float
    increment_ms: float
    delay_ms: float
    def __init__(self, remaining_ms: _Optional[float] = ..., increment_ms: _Optional[float] = ..., delay_ms: _Optional[float] = ...) -> None: ...

class BestMoveResponse(_message.Message):
    __slots__ = ("move", "candidates", "statistics", "warnings", "compared")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    STATISTICS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    COMPARED_FIELD_NUMBER: _ClassVar[int]
    move: Move
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    statistics: Statistics
    warnings: _containers.RepeatedScalarFieldContainer[str]
    compared: _containers.RepeatedCompositeFieldContainer[Candidate]
    def __init__(self, move: _Optional[_Union[Move, _Mapping]] = ..., candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ..., statistics: _Optional[_Union[Statistics, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., compared: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ...) -> None: ...

class AnalyseRequest(_message.Message):
    __slots__ = ("position", "time_ms", "nodes", "searcher", "level", "top", "seed", "threads", "evaluation", "sampling", "memory_mb", "clock", "moves", "compare", "explain", "goal", "elo")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    SEARCHER_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    SAMPLING_FIELD_NUMBER: _ClassVar[int]
    MEMORY_MB_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    COMPARE_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    position: Position
    time_ms: float
    nodes: int
    searcher: str
    level: int
    top: int
    seed: int
    threads: int
    evaluation: str
    sampling: bool
    memory_mb: int
    clock: Clock
    moves: _containers.RepeatedScalarFieldContainer[str]
    compare: _containers.RepeatedScalarFieldContainer[str]
    explain: bool
    goal: str
    elo: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., time_ms: _Optional[float] = ..., nodes: _Optional[int] = ..., searcher: _Optional[str] = ..., level: _Optional[int] = ..., top: _Optional[int] = ..., seed: _Optional[int] = ..., threads: _Optional[int] = ..., evaluation: _Optional[str] = ..., sampling: _Optional[bool] = ..., memory_mb: _Optional[int] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., moves: _Optional[_Iterable[str]] = ..., compare: _Optional[_Iterable[str]] = ..., explain: _Optional[bool] = ..., goal: _Optional[str] = ..., elo: _Optional[int] = ...) -> None: ...

class AnalyseResponse(_message.Message):
    __slots__ = ("move", "candidates", "statistics", "warnings", "final", "compared")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    STATISTICS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    COMPARED_FIELD_NUMBER: _ClassVar[int]
    move: Move
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    statistics: Statistics
    warnings: _containers.RepeatedScalarFieldContainer[str]
    final: bool
    compared: _containers.RepeatedCompositeFieldContainer[Candidate]
    def __init__(self, move: _Optional[_Union[Move, _Mapping]] = ..., candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ..., statistics: _Optional[_Union[Statistics, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., final: _Optional[bool] = ..., compared: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ...) -> None: ...

class NewGameRequest(_message.Message):
    __slots__ = ("players", "variant", "seed", "first_player")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FIRST_PLAYER_FIELD_NUMBER: _ClassVar[int]
    players: int
    variant: str
    seed: int
    first_player: int
    def __init__(self, players: _Optional[int] = ..., variant: _Optional[str] = ..., seed: _Optional[int] = ..., first_player: _Optional[int] = ...) -> None: ...

class NewGameResponse(_message.Message):
    __slots__ = ("position",)
    POSITION_FIELD_NUMBER: _ClassVar[int]
    position: Position
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ...) -> None: ...

class CheckPositionRequest(_message.Message):
    __slots__ = ("position",)
    POSITION_FIELD_NUMBER: _ClassVar[int]
    position: Position
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ...) -> None: ...

class CheckPositionResponse(_message.Message):
    __slots__ = ("position", "faults", "warnings", "text")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    position: Position
    faults: _containers.RepeatedCompositeFieldContainer[Fault]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    text: str
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., faults: _Optional[_Iterable[_Union[Fault, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ..., text: _Optional[str] = ...) -> None: ...

class Fault(_message.Message):
    __slots__ = ("field", "message", "text")
    FIELD_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    field: str
    message: str
    text: str
    def __init__(self, field: _Optional[str] = ..., message: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class ListMovesRequest(_message.Message):
    __slots__ = ("position",)
    POSITION_FIELD_NUMBER: _ClassVar[int]
    position: Position
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ...) -> None: ...

class ListMovesResponse(_message.Message):
    __slots__ = ("moves", "winners")
    MOVES_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[Move]
    winners: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., winners: _Optional[_Iterable[int]] = ...) -> None: ...

class PlayMoveRequest(_message.Message):
    __slots__ = ("position", "move", "explain")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    position: Position
    move: str
    explain: bool
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., move: _Optional[str] = ..., explain: _Optional[bool] = ...) -> None: ...

class PlayMoveResponse(_message.Message):
    __slots__ = ("position", "scoring", "winners", "move", "explanation")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    position: Position
    scoring: _containers.RepeatedCompositeFieldContainer[ScoreEvent]
    winners: _containers.RepeatedScalarFieldContainer[int]
    move: Move
    explanation: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., scoring: _Optional[_Iterable[_Union[ScoreEvent, _Mapping]]] = ..., winners: _Optional[_Iterable[int]] = ..., move: _Optional[_Union[Move, _Mapping]] = ..., explanation: _Optional[_Iterable[str]] = ...) -> None: ...

class ScoreEvent(_message.Message):
    __slots__ = ("kind", "player", "points", "row", "column", "color")
    KIND_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    kind: str
    player: int
    points: int
    row: int
    column: int
    color: str
    def __init__(self, kind: _Optional[str] = ..., player: _Optional[int] = ..., points: _Optional[int] = ..., row: _Optional[int] = ..., column: _Optional[int] = ..., color: _Optional[str] = ...) -> None: ...

class DealRequest(_message.Message):
    __slots__ = ("position", "seed", "factories")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FACTORIES_FIELD_NUMBER: _ClassVar[int]
    position: Position
    seed: int
    factories: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., seed: _Optional[int] = ..., factories: _Optional[_Iterable[str]] = ...) -> None: ...

class DealResponse(_message.Message):
    __slots__ = ("position",)
    POSITION_FIELD_NUMBER: _ClassVar[int]
    position: Position
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ...) -> None: ...

class PlayTurnRequest(_message.Message):
    __slots__ = ("position", "move", "bots", "seed", "stop_at_deal", "max_steps")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    STOP_AT_DEAL_FIELD_NUMBER: _ClassVar[int]
    MAX_STEPS_FIELD_NUMBER: _ClassVar[int]
    position: Position
    move: str
    bots: _containers.RepeatedCompositeFieldContainer[Bot]
    seed: int
    stop_at_deal: bool
    max_steps: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., move: _Optional[str] = ..., bots: _Optional[_Iterable[_Union[Bot, _Mapping]]] = ..., seed: _Optional[int] = ..., stop_at_deal: _Optional[bool] = ..., max_steps: _Optional[int] = ...) -> None: ...

class Bot(_message.Message):
    __slots__ = ("seat", "time_ms", "nodes", "searcher", "level", "top", "seed", "threads", "evaluation", "sampling", "memory_mb", "clock", "explain", "goal", "elo")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    SEARCHER_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    SAMPLING_FIELD_NUMBER: _ClassVar[int]
    MEMORY_MB_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    seat: int
    time_ms: float
    nodes: int
    searcher: str
    level: int
    top: int
    seed: int
    threads: int
    evaluation: str
    sampling: bool
    memory_mb: int
    clock: Clock
    explain: bool
    goal: str
    elo: int
    def __init__(self, seat: _Optional[int] = ..., time_ms: _Optional[float] = ..., nodes: _Optional[int] = ..., searcher: _Optional[str] = ..., level: _Optional[int] = ..., top: _Optional[int] = ..., seed: _Optional[int] = ..., threads: _Optional[int] = ..., evaluation: _Optional[str] = ..., sampling: _Optional[bool] = ..., memory_mb: _Optional[int] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., explain: _Optional[bool] = ..., goal: _Optional[str] = ..., elo: _Optional[int] = ...) -> None: ...

class PlayTurnResponse(_message.Message):
    __slots__ = ("position", "steps", "winners", "moves", "seed")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    position: Position
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    winners: _containers.RepeatedScalarFieldContainer[int]
    moves: _containers.RepeatedCompositeFieldContainer[Move]
    seed: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ..., winners: _Optional[_Iterable[int]] = ..., moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., seed: _Optional[int] = ...) -> None: ...

class Step(_message.Message):
    __slots__ = ("position", "move", "player", "scoring", "factories", "winners", "candidates", "statistics")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    FACTORIES_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    STATISTICS_FIELD_NUMBER: _ClassVar[int]
    position: Position
    move: Move
    player: int
    scoring: _containers.RepeatedCompositeFieldContainer[ScoreEvent]
    factories: _containers.RepeatedScalarFieldContainer[str]
    winners: _containers.RepeatedScalarFieldContainer[int]
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    statistics: Statistics
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., move: _Optional[_Union[Move, _Mapping]] = ..., player: _Optional[int] = ..., scoring: _Optional[_Iterable[_Union[ScoreEvent, _Mapping]]] = ..., factories: _Optional[_Iterable[str]] = ..., winners: _Optional[_Iterable[int]] = ..., candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ..., statistics: _Optional[_Union[Statistics, _Mapping]] = ...) -> None: ...

class ReplayGameRequest(_message.Message):
    __slots__ = ("record",)
    RECORD_FIELD_NUMBER: _ClassVar[int]
    record: GameRecord
    def __init__(self, record: _Optional[_Union[GameRecord, _Mapping]] = ...) -> None: ...

class ReplayGameResponse(_message.Message):
    __slots__ = ("start", "steps", "winners")
    START_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    start: Position
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    winners: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, start: _Optional[_Union[Position, _Mapping]] = ..., steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ..., winners: _Optional[_Iterable[int]] = ...) -> None: ...

class GameRecord(_message.Message):
    __slots__ = ("version", "variant", "players", "first_player", "rounds", "final_scores", "winners", "names", "source", "id", "start", "termination", "resignations")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    FIRST_PLAYER_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    FINAL_SCORES_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    TERMINATION_FIELD_NUMBER: _ClassVar[int]
    RESIGNATIONS_FIELD_NUMBER: _ClassVar[int]
    version: int
    variant: str
    players: int
    first_player: int
    rounds: _containers.RepeatedCompositeFieldContainer[RoundRecord]
    final_scores: _containers.RepeatedScalarFieldContainer[int]
    winners: _containers.RepeatedScalarFieldContainer[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    source: str
    id: str
    start: Position
    termination: Termination
    resignations: _containers.RepeatedCompositeFieldContainer[Resignation]
    def __init__(self, version: _Optional[int] = ..., variant: _Optional[str] = ..., players: _Optional[int] = ..., first_player: _Optional[int] = ..., rounds: _Optional[_Iterable[_Union[RoundRecord, _Mapping]]] = ..., final_scores: _Optional[_Iterable[int]] = ..., winners: _Optional[_Iterable[int]] = ..., names: _Optional[_Iterable[str]] = ..., source: _Optional[str] = ..., id: _Optional[str] = ..., start: _Optional[_Union[Position, _Mapping]] = ..., termination: _Optional[_Union[Termination, _Mapping]] = ..., resignations: _Optional[_Iterable[_Union[Resignation, _Mapping]]] = ...) -> None: ...

class RoundRecord(_message.Message):
    __slots__ = ("factories", "moves", "scores", "legal")
    FACTORIES_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    factories: _containers.RepeatedScalarFieldContainer[str]
    moves: _containers.RepeatedScalarFieldContainer[str]
    scores: _containers.RepeatedScalarFieldContainer[int]
    legal: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, factories: _Optional[_Iterable[str]] = ..., moves: _Optional[_Iterable[str]] = ..., scores: _Optional[_Iterable[int]] = ..., legal: _Optional[_Iterable[int]] = ...) -> None: ...

class Resignation(_message.Message):
    __slots__ = ("player", "move")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    player: int
    move: int
    def __init__(self, player: _Optional[int] = ..., move: _Optional[int] = ...) -> None: ...

class Termination(_message.Message):
    __slots__ = ("cause", "player")
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    cause: str
    player: int
    def __init__(self, cause: _Optional[str] = ..., player: _Optional[int] = ...) -> None: ...

class ReviewGameRequest(_message.Message):
    __slots__ = ("record", "time_ms", "nodes", "seed", "goal")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    record: GameRecord
    time_ms: float
    nodes: int
    seed: int
    goal: str
    def __init__(self, record: _Optional[_Union[GameRecord, _Mapping]] = ..., time_ms: _Optional[float] = ..., nodes: _Optional[int] = ..., seed: _Optional[int] = ..., goal: _Optional[str] = ...) -> None: ...

class ReviewGameResponse(_message.Message):
    __slots__ = ("move", "summary")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    move: GradedMove
    summary: ReviewSummary
    def __init__(self, move: _Optional[_Union[GradedMove, _Mapping]] = ..., summary: _Optional[_Union[ReviewSummary, _Mapping]] = ...) -> None: ...

class GradedMove(_message.Message):
    __slots__ = ("index", "round", "player", "played", "best", "loss", "win_probability_loss", "grade", "continuation", "win_probabilities", "refutation", "reasons", "proven", "solved", "placing_loss", "sure", "played_wall_chances", "best_wall_chances")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    BEST_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_LOSS_FIELD_NUMBER: _ClassVar[int]
    GRADE_FIELD_NUMBER: _ClassVar[int]
    CONTINUATION_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    REFUTATION_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    PROVEN_FIELD_NUMBER: _ClassVar[int]
    SOLVED_FIELD_NUMBER: _ClassVar[int]
    PLACING_LOSS_FIELD_NUMBER: _ClassVar[int]
    SURE_FIELD_NUMBER: _ClassVar[int]
    PLAYED_WALL_CHANCES_FIELD_NUMBER: _ClassVar[int]
    BEST_WALL_CHANCES_FIELD_NUMBER: _ClassVar[int]
    index: int
    round: int
    player: int
    played: str
    best: str
    loss: float
    win_probability_loss: float
    grade: str
    continuation: _containers.RepeatedScalarFieldContainer[str]
    win_probabilities: _containers.RepeatedScalarFieldContainer[float]
    refutation: _containers.RepeatedScalarFieldContainer[str]
    reasons: _containers.RepeatedCompositeFieldContainer[Reason]
    proven: bool
    solved: bool
    placing_loss: float
    sure: bool
    played_wall_chances: _containers.RepeatedScalarFieldContainer[float]
    best_wall_chances: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, index: _Optional[int] = ..., round: _Optional[int] = ..., player: _Optional[int] = ..., played: _Optional[str] = ..., best: _Optional[str] = ..., loss: _Optional[float] = ..., win_probability_loss: _Optional[float] = ..., grade: _Optional[str] = ..., continuation: _Optional[_Iterable[str]] = ..., win_probabilities: _Optional[_Iterable[float]] = ..., refutation: _Optional[_Iterable[str]] = ..., reasons: _Optional[_Iterable[_Union[Reason, _Mapping]]] = ..., proven: _Optional[bool] = ..., solved: _Optional[bool] = ..., placing_loss: _Optional[float] = ..., sure: _Optional[bool] = ..., played_wall_chances: _Optional[_Iterable[float]] = ..., best_wall_chances: _Optional[_Iterable[float]] = ...) -> None: ...

class ReviewSummary(_message.Message):
    __slots__ = ("players", "deals", "seed", "balance")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[PlayerSummary]
    deals: _containers.RepeatedCompositeFieldContainer[DealLuck]
    seed: int
    balance: _containers.RepeatedCompositeFieldContainer[Balance]
    def __init__(self, players: _Optional[_Iterable[_Union[PlayerSummary, _Mapping]]] = ..., deals: _Optional[_Iterable[_Union[DealLuck, _Mapping]]] = ..., seed: _Optional[int] = ..., balance: _Optional[_Iterable[_Union[Balance, _Mapping]]] = ...) -> None: ...

class Balance(_message.Message):
    __slots__ = ("start", "luck", "errors", "opponent_errors", "unexplained", "result")
    START_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    OPPONENT_ERRORS_FIELD_NUMBER: _ClassVar[int]
    UNEXPLAINED_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    start: float
    luck: float
    errors: float
    opponent_errors: float
    unexplained: float
    result: float
    def __init__(self, start: _Optional[float] = ..., luck: _Optional[float] = ..., errors: _Optional[float] = ..., opponent_errors: _Optional[float] = ..., unexplained: _Optional[float] = ..., result: _Optional[float] = ...) -> None: ...

class PlayerSummary(_message.Message):
    __slots__ = ("name", "moves", "mean_loss", "mean_win_probability_loss", "luck", "win_probability_luck", "grades", "luck_error", "mean_placing_loss", "elo", "elo_error", "rating_evidence")
    class GradesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    MEAN_LOSS_FIELD_NUMBER: _ClassVar[int]
    MEAN_WIN_PROBABILITY_LOSS_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_LUCK_FIELD_NUMBER: _ClassVar[int]
    GRADES_FIELD_NUMBER: _ClassVar[int]
    LUCK_ERROR_FIELD_NUMBER: _ClassVar[int]
    MEAN_PLACING_LOSS_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    ELO_ERROR_FIELD_NUMBER: _ClassVar[int]
    RATING_EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    name: str
    moves: int
    mean_loss: float
    mean_win_probability_loss: float
    luck: float
    win_probability_luck: float
    grades: _containers.ScalarMap[str, int]
    luck_error: float
    mean_placing_loss: float
    elo: int
    elo_error: int
    rating_evidence: RatingEvidence
    def __init__(self, name: _Optional[str] = ..., moves: _Optional[int] = ..., mean_loss: _Optional[float] = ..., mean_win_probability_loss: _Optional[float] = ..., luck: _Optional[float] = ..., win_probability_luck: _Optional[float] = ..., grades: _Optional[_Mapping[str, int]] = ..., luck_error: _Optional[float] = ..., mean_placing_loss: _Optional[float] = ..., elo: _Optional[int] = ..., elo_error: _Optional[int] = ..., rating_evidence: _Optional[_Union[RatingEvidence, _Mapping]] = ...) -> None: ...

class RatingEvidence(_message.Message):
    __slots__ = ("mean", "weight", "style_error")
    MEAN_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    STYLE_ERROR_FIELD_NUMBER: _ClassVar[int]
    mean: float
    weight: float
    style_error: float
    def __init__(self, mean: _Optional[float] = ..., weight: _Optional[float] = ..., style_error: _Optional[float] = ...) -> None: ...

class DealLuck(_message.Message):
    __slots__ = ("round", "next_move", "luck", "win_probability_luck", "win_probabilities", "luck_error")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    NEXT_MOVE_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_LUCK_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    LUCK_ERROR_FIELD_NUMBER: _ClassVar[int]
    round: int
    next_move: int
    luck: _containers.RepeatedScalarFieldContainer[float]
    win_probability_luck: _containers.RepeatedScalarFieldContainer[float]
    win_probabilities: _containers.RepeatedScalarFieldContainer[float]
    luck_error: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, round: _Optional[int] = ..., next_move: _Optional[int] = ..., luck: _Optional[_Iterable[float]] = ..., win_probability_luck: _Optional[_Iterable[float]] = ..., win_probabilities: _Optional[_Iterable[float]] = ..., luck_error: _Optional[_Iterable[float]] = ...) -> None: ...

class ReadDocumentRequest(_message.Message):
    __slots__ = ("content", "game")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    game: int
    def __init__(self, content: _Optional[bytes] = ..., game: _Optional[int] = ...) -> None: ...

class ReadDocumentResponse(_message.Message):
    __slots__ = ("position", "record", "warnings", "games", "game")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    position: Position
    record: GameRecord
    warnings: _containers.RepeatedScalarFieldContainer[str]
    games: int
    game: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., record: _Optional[_Union[GameRecord, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., games: _Optional[int] = ..., game: _Optional[int] = ...) -> None: ...

class GetEngineInfoRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetEngineInfoResponse(_message.Message):
    __slots__ = ("version", "searchers", "levels", "limits", "evaluations", "variants", "standard_wall", "floor_penalties")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SEARCHERS_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    EVALUATIONS_FIELD_NUMBER: _ClassVar[int]
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    STANDARD_WALL_FIELD_NUMBER: _ClassVar[int]
    FLOOR_PENALTIES_FIELD_NUMBER: _ClassVar[int]
    version: str
    searchers: _containers.RepeatedScalarFieldContainer[str]
    levels: _containers.RepeatedScalarFieldContainer[int]
    limits: Limits
    evaluations: _containers.RepeatedScalarFieldContainer[str]
    variants: _containers.RepeatedScalarFieldContainer[str]
    standard_wall: _containers.RepeatedScalarFieldContainer[str]
    floor_penalties: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, version: _Optional[str] = ..., searchers: _Optional[_Iterable[str]] = ..., levels: _Optional[_Iterable[int]] = ..., limits: _Optional[_Union[Limits, _Mapping]] = ..., evaluations: _Optional[_Iterable[str]] = ..., variants: _Optional[_Iterable[str]] = ..., standard_wall: _Optional[_Iterable[str]] = ..., floor_penalties: _Optional[_Iterable[int]] = ...) -> None: ...

class Limits(_message.Message):
    __slots__ = ("max_message_bytes", "max_time_ms", "max_nodes", "max_threads", "max_memory_mb", "max_review_ms", "workers", "max_queue", "min_time_ms", "max_wait_ms")
    MAX_MESSAGE_BYTES_FIELD_NUMBER: _ClassVar[int]
    MAX_TIME_MS_FIELD_NUMBER: _ClassVar[int]
    MAX_NODES_FIELD_NUMBER: _ClassVar[int]
    MAX_THREADS_FIELD_NUMBER: _ClassVar[int]
    MAX_MEMORY_MB_FIELD_NUMBER: _ClassVar[int]
    MAX_REVIEW_MS_FIELD_NUMBER: _ClassVar[int]
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    MAX_QUEUE_FIELD_NUMBER: _ClassVar[int]
    MIN_TIME_MS_FIELD_NUMBER: _ClassVar[int]
    MAX_WAIT_MS_FIELD_NUMBER: _ClassVar[int]
    max_message_bytes: int
    max_time_ms: float
    max_nodes: int
    max_threads: int
    max_memory_mb: int
    max_review_ms: float
    workers: int
    max_queue: int
    min_time_ms: float
    max_wait_ms: float
    def __init__(self, max_message_bytes: _Optional[int] = ..., max_time_ms: _Optional[float] = ..., max_nodes: _Optional[int] = ..., max_threads: _Optional[int] = ..., max_memory_mb: _Optional[int] = ..., max_review_ms: _Optional[float] = ..., workers: _Optional[int] = ..., max_queue: _Optional[int] = ..., min_time_ms: _Optional[float] = ..., max_wait_ms: _Optional[float] = ...) -> None: ...
