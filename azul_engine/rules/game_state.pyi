from collections.abc import Sequence

from azul_engine.rules.fields import MoveFields, Phase, ScoreEvent, StateFields, Variant

class GameState:
    """An immutable, hashable, picklable state. Moves are opaque integer codes.

    Every method raises ValueError rather than let a bad argument reach the core, but with a
    terse message: explaining faults to people is the job of `formats`.
    """

    @staticmethod
    def new(players: int, variant: Variant, first_player: int) -> GameState: ...
    @staticmethod
    def from_fields(fields: StateFields) -> GameState:
        """In phase `tiling`, the first full line in seat order must be the mover's and have a
        legal column; floors are charged for everyone after the last placement. In phases `deal`
        and `over`, table and floors are empty, no line is full and the marker is in the centre.
        """
    def fields(self) -> StateFields: ...
    @property
    def players(self) -> int: ...
    @property
    def variant(self) -> Variant: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def round(self) -> int: ...
    @property
    def to_move(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    def legal_moves(self) -> list[int]: ...
    def describe(self, move: int) -> MoveFields: ...
    def play(self, move: int) -> GameState: ...
    def scoring(self, move: int) -> list[ScoreEvent]:
        """The scoring that playing the move causes, in order."""
    def deal(self, seed: int) -> GameState:
        """Deal from a stream fixed by the 32-bit seed and the round."""
    def deal_factories(self, factories: Sequence[str]) -> GameState:
        """Deal these tiles, if bag and lid could have given them in this factory order."""
    def round_points(self, player: int) -> tuple[int, int]:
        """Points due for full lines, and the floor's cost, if the round ended now.

        On the gray wall each line is taken to go to the column that scores most.
        """
    def piles(self) -> int:
        """On the table: one for each colour of each factory, and of the centre."""
    def rounds_to_come(self) -> tuple[int, bool]:
        """The fewest that must follow this one, and whether more may."""
    def perft(self, depth: int) -> int: ...

def random_games(games: int, seed: int, players: int = 2, variant: Variant = "standard") -> int:
    """Play uniformly random games to the end, and return the number of moves made."""
