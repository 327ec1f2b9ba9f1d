"""Multiplies a network's log-odds of winning, by the factors that bench/calibration.py finds.

Self-play searches little, so a lead is less safe in its games than in the engine's own.
"""

import argparse
import math
import sys
from array import array
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from azul_engine.evaluation.dimensions import BLOCK, HEAD_BIAS_UNIT, ROOT_OFFSET, SEATS
from azul_engine.evaluation.shape import Part
from azul_engine.evaluation.weights import WeightsError, encode_weights, read_weights
from azul_engine.formats.files import replace_file


def sharpened(part: Part, factor: float) -> Part:
    """The first seat's output is the root of the sharpness, but for a small floor."""
    weights, offsets, scale = array("h", part.weights), part.shape.offsets(), math.sqrt(factor)
    for start in range(offsets["head"], offsets["board_color"], SEATS * BLOCK):
        for index in range(start, start + BLOCK):
            weights[index] = round(scale * weights[index])
    zero = -ROOT_OFFSET * HEAD_BIAS_UNIT
    for index in range(offsets["head_bias"], offsets["end"], SEATS):
        weights[index] = zero + round(scale * (weights[index] - zero))
    return Part(part.shape, weights.tobytes())


def sharpened_parts(parts: Sequence[Part], factors: Sequence[float]) -> list[Part]:
    """One factor serves every part, as one or two parts serve for all four."""
    count = max(len(parts), len(factors))
    return list(islice(map(sharpened, cycle(parts), cycle(factors)), count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("factors", type=float, nargs="+", help="one, or one for each of four parts")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    if len(options.factors) not in (1, 4) or not all(0.5 <= one <= 2 for one in options.factors):
        parser.error(f"give one or four factors from 0.5 to 2, not {options.factors}")
    try:
        network = read_weights(options.weights)
        parts = sharpened_parts(network.parts, options.factors)
        replace_file(options.out, encode_weights(network.players, network.variant, parts))
    except (WeightsError, OSError, OverflowError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
