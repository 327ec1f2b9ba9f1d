"""A rollout, laid out for people."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from azul_engine.cli.figures import CHANCES, TITLES, shown_figures
from azul_engine.cli.show import draw_position
from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.formats.wording import counted, listed, percentage
from azul_engine.game.position import Position, state_of
from azul_engine.render.captions import player_names
from azul_engine.rollouts.results import Rollout, RolloutCandidate
from azul_engine.search.core.goals import goal_of

_STOP_REASONS = {
    "games": "all played",
    "sure": "the order is sure",
    "equal": "more would change nothing",
    "stopped": "interrupted",
}
_NOTE = "± is half a 95% interval: it covers chance, not the engine's mistakes."


def describe_progress(rollout: Rollout, games: int) -> str:
    values = (f"{each.move} {_cell(each, 'win_probability')}" for each in rollout.candidates[:3])
    return f"Game {rollout.games} of {games}: {', '.join(values)}"


def print_report(position: Position, rollout: Rollout, names: Sequence[str] | None) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    draw_position(console, position, names)
    best, *others = rollout.candidates
    heading = "Best move" if others else "Move"
    console.print(Text.assemble(f"\n{heading}: ", (f"{best.move}, {best.move.words()}", "bold")))
    goal = goal_of(rollout.goal, position.players)
    if same := [each.move for each in others if _is_the_same(each)]:
        console.print(f"  It comes to the same as {listed(same)}.")
    unequal = (each for each in others if each.move not in same)
    if close := [each.move for each in unequal if not _is_clearly_worse(each, goal)]:
        console.print(f"  It is too close to call against {listed(close)}.")
    console.print(
        "", _table(rollout.candidates, shown_figures(goal.name, position.players)), "", sep="\n"
    )
    console.print("Points still to come", _breakdowns(position, rollout, names), "", sep="\n")
    console.print("Chance that each of the mover's wall cells ends filled")
    console.print(_walls(position, rollout), "", sep="\n")
    played = "Round played as" if position.players == 2 else "Likeliest round:"
    for candidate in rollout.candidates:
        console.print(f"{played} {' '.join((candidate.move.text, *candidate.continuation))}")
    statistics = (
        f"{counted(rollout.games, 'game')} for each move ({_STOP_REASONS[rollout.stop_reason]}), "
        f"{rollout.nodes:,} nodes a move, seed {rollout.seed}"
    )
    console.print(Text(f"\n{statistics}\n{_NOTE}", "dim"))


def _differences(candidate: RolloutCandidate, suffix: str = "") -> Outlook:
    return Outlook(*(getattr(candidate, f"{name}_difference{suffix}") for name in Outlook._fields))


def _is_the_same(candidate: RolloutCandidate) -> bool:
    return candidate.games > 1 and not any(
        _differences(candidate) + _differences(candidate, "_error")
    )


def _is_clearly_worse(candidate: RolloutCandidate, goal: Goal) -> bool:
    return candidate.games > 1 and (
        -goal.utility(_differences(candidate)) > goal.utility(_differences(candidate, "_error"))
    )


def _table(candidates: Sequence[RolloutCandidate], figures: Sequence[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    titles = [TITLES[name] for name in figures]
    for title in (*titles, *(f"{title} against best" for title in titles)):
        table.add_column(title, justify="right")
    for each in candidates:
        suffixes = ("",) if each is candidates[0] else ("", "_difference")
        table.add_row(each.move.text, *(_cell(each, n, s) for s in suffixes for n in figures))
    return table


def _breakdowns(position: Position, rollout: Rollout, names: Sequence[str] | None) -> Table:
    table = Table("Move", "Player", box=None, pad_edge=False)
    for title in ("Now", "Wall", "Floor", "Rows", "Columns", "Colours", "Final"):
        table.add_column(title, justify="right", no_wrap=True)
    for candidate in rollout.candidates:
        for seat, name in enumerate(player_names(position.players, names)):
            own, score = candidate.breakdown[seat], position.scores[seat]
            points = own.wall, own.floor, own.rows, own.columns, own.colors, score + own.total
            move = "" if seat else candidate.move.text
            table.add_row(move, Text(name), str(score), *(f"{each:z.1f}" for each in points))
    return table


def _walls(position: Position, rollout: Rollout) -> Columns:
    """In percent, with a # where there is a tile already."""
    wall = state_of(position).fields().players[position.to_move].wall
    grids = []
    for candidate in rollout.candidates:
        rows = [
            "".join(
                f"{100 * chance:4.0f}" if cell == "." else "   #"
                for cell, chance in zip(cells, chances, strict=True)
            )
            for cells, chances in zip(
                wall, candidate.breakdown[position.to_move].cells, strict=True
            )
        ]
        grids.append(Text("\n".join([f"After {candidate.move}, in %", *rows])))
    return Columns(grids, padding=(1, 4))


def _cell(candidate: RolloutCandidate, figure: str, suffix: str = "") -> str:
    value, error = (getattr(candidate, f"{figure}{suffix}{end}") for end in ("", "_error"))
    if figure not in CHANCES:
        return f"{value:+z.1f}" + ("" if error is None else f" ± {error:.1f}")
    # Tenths of a percent only once the error is small enough for them to mean something.
    digits = int(0 < (error or 0) < 0.01)
    shown = f"{value:{'+' if suffix else ''}z.{digits}%}"
    if not suffix and float(shown[:-1]) in (0, 100):
        shown = percentage(value, candidate.proven)
    return shown if error is None else f"{shown} ± {100 * error:.{digits}f}"
