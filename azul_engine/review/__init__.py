"""Grading a game: what each move lost, and what each deal was worth."""

from azul_engine.review.results import DealLuck, GradedMove, PlayerSummary, Review, Summary
from azul_engine.review.reviewer import ReviewStopped, review, review_stream

__all__ = [
    "DealLuck",
    "GradedMove",
    "PlayerSummary",
    "Review",
    "ReviewStopped",
    "Summary",
    "review",
    "review_stream",
]
