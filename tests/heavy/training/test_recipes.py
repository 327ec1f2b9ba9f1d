import hashlib
import re
import shutil
import subprocess

import pytest

from azul_engine import __version__
from azul_engine.arena import run_match
from azul_engine.evaluation.weights import (
    SHIPPED,
    encode_weights,
    read_origin,
    read_weights,
)
from azul_engine.executors import open_executor
from azul_engine.training.opening import Order
from azul_engine.training.recipe import read_recipe
from azul_engine.training.trainer import train
from tests.game.games import ROOT

RECIPES = ROOT / "recipes"
FOR_TWO = RECIPES / "gray-2.toml"
FROM_NOTHING = """
players = 3
shapes.late_inside = { color_tower = 32 }
teacher.seats = [{ goal = "points" }, { goal = "place", effort = 0.5 }]
optimiser.beta2 = 0.9
paces.inside = { batch = 16, reuse = 2 }
calibration = { games = 10, nodes = 50 }
stages = [
    { generations = 1, games = 10, nodes = 50, ends = 0, promotion_games = 0 },
    { generations = 1, games = 6, nodes = 40, ends = 1, promotion_games = 0 },
]
"""


def test_a_shipped_recipe_runs_at_a_tiny_scale(cli, tmp_path):
    start = SHIPPED / "gray-2.azn"  # the recipe's own needs the repository's history
    short = tmp_path / "recipe.toml"  # a generation takes seconds, however few its games
    short.write_text(re.sub(r"generations = \d+", "generations = 4", FOR_TWO.read_text()))
    options = "--recipe", short, "--scale", 0.001, "--start-from", start
    summary = cli("train", tmp_path / "run", *options, "--json").json()
    recipe, origin = read_recipe(short, 0.001), read_origin(summary["weights"])
    plan = [recipe.settings(number + 1) for number in range(recipe.settings(1).generations)]
    assert [(one["games"], one["learning_rate"]) for one in summary["generations"]] == [
        (one.games, one.learning_rate) for one in plan
    ]
    assert (origin["recipe"], origin["scale"]) == (short.read_text(), 0.001)
    assert origin["start_sha256"] == hashlib.sha256(start.read_bytes()).hexdigest()
    assert origin["revisions"][0].startswith(__version__)

    assert read_weights(tmp_path / "run" / "best.azn").parts != read_weights(start).parts
    engines = [f"auto,weights={summary['weights']}", "greedy"]
    assert run_match(engines, games=8, nodes=100, variant="gray", seed=1).score > 0.5


def test_a_recipe_without_generations_only_calibrates(cli, tmp_path):
    start, recipe, run = SHIPPED / "standard-4.azn", tmp_path / "recipe.toml", tmp_path / "run"
    recipe.write_text("players = 4\nstages = [{ generations = 0 }]\ncalibration.games = 20")
    summary = cli("train", run, "--recipe", recipe, "--start-from", start, "--json").json()
    parts, origin = read_weights(start).parts, read_origin(summary["weights"])
    assert not summary["generations"] and summary["calibration"] != [1, 1, 1, 1]
    expected = encode_weights(4, "standard", parts, origin, summary["calibration"])
    assert (run / "best.azn").read_bytes() == expected


def test_an_interrupted_recipe_resumes_to_the_same_file(cli, tmp_path):
    def interrupt(generation):
        raise KeyboardInterrupt

    recipe, run = tmp_path / "recipe.toml", tmp_path / "run"
    recipe.write_text(FROM_NOTHING)
    with open_executor() as executor, pytest.raises(KeyboardInterrupt):
        train(run, Order({}, recipe=read_recipe(recipe)), executor, interrupt)
    for options, cause in [
        (("--games", 5), "follows a recipe, which fixes its settings"),
        (("--recipe", recipe, "--scale", 2), "was not begun with this recipe at this scale"),
        (("--recipe", recipe, "--end-nodes", 5), "--end-nodes cannot go with --recipe"),
    ]:
        result = cli("train", run, *options)
        assert result.status == 2 and cause in result.stderr

    resumed = cli("train", run, "--json").json()
    assert [one["games"] for one in resumed["generations"]] == [10, 6]
    assert resumed["shapes"]["late_inside"]["color_tower"] == 32
    assert len(resumed["calibration"]) == 4
    cli("train", tmp_path / "whole", "--recipe", recipe, "--jobs", 2, "--json").json()
    assert cli("train", run, "--recipe", recipe, "--json").json() == resumed
    assert (run / "best.azn").read_bytes() == (tmp_path / "whole" / "best.azn").read_bytes()


def test_a_changed_calibration_gives_the_file_that_a_new_run_would(cli, tmp_path):
    recipe, run, fresh = tmp_path / "recipe.toml", tmp_path / "run", tmp_path / "fresh"
    recipe.write_text(FROM_NOTHING)
    before = cli("train", run, "--recipe", recipe, "--json").json()
    recipe.write_text(FROM_NOTHING.replace("games = 10, nodes = 50 }", "games = 60, nodes = 50 }"))
    after = cli("train", run, "--recipe", recipe, "--json").json()
    assert after["generations"] == before["generations"]
    assert after["calibration"] != before["calibration"]
    cli("train", fresh, "--recipe", recipe, "--json").json()
    assert (run / "best.azn").read_bytes() == (fresh / "best.azn").read_bytes()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("start.sha256 = 'ab'", "start.azn is not the file that the recipe starts from"),
        ("start.revision = '1234567'", "git cannot give start.azn at 1234567"),
        ("shapes.round_end = {}", "shape for round_end is smaller than its starting weights'"),
    ],
)
def test_a_recipe_refuses_the_wrong_starting_weights(cli, tmp_path, lines, cause):
    shutil.copy(SHIPPED / "standard-3.azn", tmp_path / "start.azn")
    (tmp_path / "recipe.toml").write_text(f"start.weights = 'start.azn'\n{lines}\n[[stages]]")
    result = cli("train", tmp_path / "run", "--recipe", tmp_path / "recipe.toml")
    assert result.status == 2 and cause in result.stderr
    assert not list((tmp_path / "run").iterdir())


def test_a_recipe_starts_from_weights_that_have_since_been_replaced(cli, tmp_path):
    def git(*arguments):
        author = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        return subprocess.check_output(["git", *author, *arguments], cwd=tmp_path, text=True)

    old = (SHIPPED / "standard-3.azn").read_bytes()
    (tmp_path / "start.azn").write_bytes(old)
    git("init")
    git("add", "start.azn")
    git("commit", "--message=Start")
    (tmp_path / "start.azn").write_bytes(b"replaced")
    revision = git("rev-parse", "HEAD").strip()
    recipe = tmp_path / "recipes" / "three.toml"
    recipe.parent.mkdir()
    recipe.write_text(
        f"players = 3\nstart = {{ weights = '../start.azn', revision = '{revision}' }}\n"
        "stages = [{ generations = 1, games = 2, nodes = 20, ends = 0, promotion_games = 0 }]"
    )
    summary = cli("train", tmp_path / "run", "--recipe", recipe, "--json").json()
    assert summary["start_sha256"] == hashlib.sha256(old).hexdigest()
