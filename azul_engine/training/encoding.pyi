from typing import Any

import numpy as np
from numpy.typing import NDArray

from azul_engine.rules.game_state import GameState

ENCODED_FIELDS: list[Any]

def encode(samples: NDArray[np.uint8], cells: bool, mirrored: bool) -> bytearray:
    """One record of ENCODED_FIELDS for each row of `samples`. Unused board inputs are -1."""

def round_ends(samples: NDArray[np.uint8]) -> bytearray:
    """For each sample, whether it is between rounds."""

def sample_state(sample: NDArray[np.uint8]) -> GameState: ...
def gather_rows(
    table: NDArray[np.float32], indexes: NDArray[np.int16], sums: NDArray[np.float32]
) -> None:
    """Add to each sum the rows of `table` that its indexes name, up to the first negative one."""

def scatter_rows(
    table: NDArray[np.float32], indexes: NDArray[np.int16], sums: NDArray[np.float32]
) -> None:
    """The transpose of `gather_rows`: add each sum to the rows that its indexes name."""
