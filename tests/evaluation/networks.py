import array
import random

from azul_engine.evaluation.shape import Part, Shape

EVERY_LAYER = Shape(256, color_tower=64, second=256, mix=256, cells=True, mirrored=True, reach=True)


def random_parts(seed, largest):
    """The smallest shape inside a round, and at its end one with several blocks of every layer."""
    chooser = random.Random(seed)
    pattern = array.array("h", chooser.choices(range(-largest, largest + 1), k=50_021)).tobytes()
    return [
        Part(shape, (pattern * (shape.size() // len(pattern) + 1))[: shape.size()])
        for shape in (Shape(), EVERY_LAYER)
    ]
