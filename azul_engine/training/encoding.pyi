from typing import Any

import numpy as np
from numpy.typing import NDArray

from azul_engine.rules.game_state import GameState

ENCODED_FIELDS: list[Any]

def encode(samples: NDArray[np.uint8], cells: bool, mirrored: bool) -> bytearray:
    """One record of ENCODED_FIELDS for each row of `samples`. Unused board inputs are -1."""

def parts_of(samples: NDArray[np.uint8]) -> bytearray:
    """For each sample, the part of a network that judges it."""

def sample_state(sample: NDArray[np.uint8]) -> GameState: ...
