"""Which of a move's figures a report shows."""

TITLES = {"win_probability": "Win", "margin": "Margin", "placing": "Placing", "lead": "Lead"}
CHANCES = ("win_probability", "placing")


def shown_figures(goal: str, players: int) -> tuple[str, str]:
    """The chance and the points that the moves are ranked by."""
    if players == 2:
        return "win_probability", "margin"
    return "placing" if goal == "place" else "win_probability", "lead"
