import array
import random

from azul_engine.evaluation.network import WEIGHTS_BYTES


def random_weights(seed, largest):
    chooser = random.Random(seed)
    values = chooser.choices(range(-largest, largest + 1), k=WEIGHTS_BYTES // 2)
    return array.array("h", values).tobytes()
