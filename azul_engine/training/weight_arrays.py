"""A part's weights as float arrays: to and from the file's integers, growing, and symmetry.

The arrays are those of `Shape.arrays`, except that the mixing layer's blocks lie side by side in
the last dimension.
"""

import math

import numpy as np
import torch
from torch import Tensor

from azul_engine.evaluation.dimensions import BLOCK, COLOR_UNITS, INPUT_GROUPS
from azul_engine.evaluation.shape import Part, Shape

Arrays = dict[str, Tensor]

# Where a stored array has its dimension of blocks.
_BLOCK_AXIS = {
    "to_mix": 1,
    "color_to_mix": 1,
    "context": 0,
    "head": 1,
    "board_color": 1,
    "table_color": 0,
    "reach": 0,
}
_BY_SEAT = "to_mix", "color_to_mix", "board_color", "reach"


def to_part(shape: Shape, arrays: Arrays) -> Part:
    stored = []
    for name, (_, unit) in shape.arrays().items():
        array = arrays[name].cpu()
        if name in _BLOCK_AXIS:
            blocks = shape.mix // BLOCK
            array = torch.unflatten(array, -1, (blocks, array.shape[-1] // blocks))
            array = array.movedim(-2, _BLOCK_AXIS[name])
        stored.append((array * unit).round().clamp(-32767, 32767).numpy().astype("<i2").tobytes())
    return Part(shape, b"".join(stored))


def from_part(part: Part) -> Arrays:
    integers = torch.from_numpy(np.frombuffer(part.weights, "<i2").astype(np.float32))
    offsets, arrays = part.shape.offsets(), {}
    for name, (dimensions, unit) in part.shape.arrays().items():
        array = integers[offsets[name] :][: math.prod(dimensions)].view(dimensions) / unit
        if name in _BLOCK_AXIS:
            array = array.movedim(_BLOCK_AXIS[name], -2).flatten(-2)
        arrays[name] = array
    return arrays


def without_unused(arrays: Arrays, players: int) -> Arrays:
    """Zeros for absent seats and for goals that are out of reach, so that a file is smaller."""
    arrays = {name: array.clone() for name, array in arrays.items()}
    for name in _BY_SEAT:
        arrays[name][players:] = 0
    possible = []
    for shape in INPUT_GROUPS["reach"].values():
        tiles, worth, spare = torch.unravel_index(torch.arange(math.prod(shape)), shape)
        possible.append(torch.where(spare == 0, worth == 0, shape[-1] - spare <= tiles))
    if arrays["reach"].numel():
        arrays["reach"][:, ~torch.cat(possible)] = 0
    return arrays


def with_more_seats(part: Part, trained: int, players: int) -> Part:
    """Share the last trained opponent's influence among it and the seats after it."""
    if players <= trained:
        return part
    arrays, opponents = from_part(part), slice(trained - 1, players)
    for name in _BY_SEAT:
        arrays[name][opponents] = arrays[name][trained - 1] / (players - trained + 1)
    for name in ("head", "head_bias"):
        arrays[name][:, opponents] = arrays[name][:, trained - 1 : trained].clone()
    return to_part(part.shape, arrays)


def graft(arrays: Arrays, shape: Shape, parent: Arrays, parent_shape: Shape) -> None:
    """Write a smaller part into `arrays`, and cut every path from a new unit to an old one."""
    units = torch.cat(
        [
            torch.arange(parent_shape.hidden),
            shape.hidden + torch.arange(parent_shape.color_tower),
            shape.hidden + shape.color_tower + torch.arange(parent_shape.second),
        ]
    )
    for name, old in parent.items():
        old_outputs = arrays[name][..., : old.shape[-1]]
        old_outputs.zero_()
        if old.dim() == 1:
            old_outputs.copy_(old)
        else:
            inputs = units if name in ("second", "to_mix") else torch.arange(old.shape[-2])
            old_outputs[..., inputs[: old.shape[-2]], :] = old
    arrays["head"][..., parent_shape.mix :] = 0


def symmetrised(arrays: Arrays) -> Arrays:
    """Each weight that belongs to one colour becomes the mean of the five."""
    groups = INPUT_GROUPS["board"]
    first = sum(math.prod(groups[name]) for name in list(groups)[: list(groups).index("color")])
    board, end = arrays["board"], first + math.prod(groups["color"])
    colors = torch.unflatten(board[first:end], 0, (5, -1)).mean(0).repeat(5, 1)
    return arrays | {
        "board": torch.cat([board[:first], colors, board[end:]]),
        "to_mix": _same_for_each_color(arrays["to_mix"]),
        "head": _same_for_each_color(arrays["head"]),
    }


def _same_for_each_color(mix: Tensor) -> Tensor:
    blocks = torch.unflatten(mix, -1, (-1, BLOCK))
    mean = torch.unflatten(blocks[..., : 5 * COLOR_UNITS], -1, (5, COLOR_UNITS)).mean(-2)
    return torch.cat([*[mean] * 5, blocks[..., 5 * COLOR_UNITS :]], -1).flatten(-2)
