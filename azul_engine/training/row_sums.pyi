import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

def gather_rows(table: Floats, indexes: NDArray[np.int16], rectified: bool, sums: Floats) -> None:
    """Write the sum of the rows that each line of `indexes` names, up to its first -1."""

def scatter_rows(
    table: Floats, indexes: NDArray[np.int16], rectified: bool, sums: Floats, gradients: Floats
) -> None:
    """Add to `table` the gradient of `gather_rows`, which wrote `sums`."""
