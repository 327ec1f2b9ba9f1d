"""The picture of a run: loss and Elo by generation."""

import io
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from azul_engine.training.settings import Generation


def plot_png(history: Sequence[Generation]) -> bytes:
    figure = Figure(figsize=(8, 7), layout="constrained")
    curves = {
        "margin error (points)": [generation.error for generation in history],
        "win cross-entropy": [generation.cross_entropy for generation in history],
        "Elo, summed over promotions": [generation.elo for generation in history],
    }
    for row, (label, values) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(len(curves), 1, row)
        axes.plot([generation.number for generation in history], values, marker=".")
        axes.set_ylabel(label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
    figure.supxlabel("generation")
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
