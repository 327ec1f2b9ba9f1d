"""Multiplies a network's log-odds of winning, by the factor that bench/calibration.py finds.

Self-play searches little, so a lead is less safe in its games than in the engine's own.
"""

import argparse
import math
import sys
from array import array
from pathlib import Path

from azul_engine.evaluation.dimensions import BLOCK, HEAD_BIAS_UNIT, ROOT_OFFSET, SEATS
from azul_engine.evaluation.shape import Part
from azul_engine.evaluation.weights import WeightsError, encode_weights, read_weights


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("factor", type=float)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    if not 0.5 <= options.factor <= 2:
        parser.error(f"the factor must be from 0.5 to 2, not {options.factor}")
    try:
        network = read_weights(options.weights)
        parts = [sharpened(part, options.factor) for part in network.parts]
        options.out.write_bytes(encode_weights(network.players, network.variant, parts))
    except (WeightsError, OSError, OverflowError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
