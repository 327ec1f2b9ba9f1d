"""Grading a game: what each move lost, and what each deal was worth."""

from azul_engine.review.game_review import Review
from azul_engine.review.judge import ReviewStopped
from azul_engine.review.many_games import GamesSummary, summarise_games
from azul_engine.review.results import DealLuck, GradedMove, PlayerSummary, Summary
from azul_engine.review.reviewer import review, review_stream

__all__ = [
    "DealLuck",
    "GamesSummary",
    "GradedMove",
    "PlayerSummary",
    "Review",
    "ReviewStopped",
    "Summary",
    "review",
    "review_stream",
    "summarise_games",
]
