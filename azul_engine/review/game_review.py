"""The review of a game, as callers get it."""

from azul_engine.review.page import review_html
from azul_engine.review.results import GradedGame


class Review(GradedGame):
    """A whole game, graded."""

    __slots__ = ()

    def to_html(self) -> str:
        """One self-contained page, with the graph and a picture of each mistake."""
        return review_html(self)
