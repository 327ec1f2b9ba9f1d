from dataclasses import replace

import pytest

from azul_engine import InputError
from azul_engine.training.recipe import parse_recipe, read_recipe
from azul_engine.training.settings import PACES
from tests.game.games import ROOT, SIX_GAMES

STAGES = """
players = 3
calibration.games = 250

[[stages]]
generations = 3
games = 700
learning_rate = 0.003
final_learning_rate = 0.001

[[stages]]
generations = 1
games = 10
promotion_games = 0
"""


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_each_game_has_a_recipe(players, variant):
    recipe = read_recipe(ROOT / "recipes" / f"{variant}-{players}.toml")
    assert (recipe.settings(1).players, recipe.settings(1).variant) == (players, variant)
    assert recipe.start.weights.endswith(f"/{variant}-{players}.azn") and recipe.calibration


def test_stages_follow_each_other_and_scale_multiplies_their_games():
    recipe = parse_recipe(STAGES, 0.01)
    plan = [recipe.settings(number) for number in range(1, 5)]
    assert [one.learning_rate for one in plan] == [0.003, 0.002, 0.001, 0.002]
    assert [(one.games, one.promotion_games) for one in plan] == [*3 * [(7, 4)], (1, 0)]
    assert {(one.players, one.generations) for one in plan} == {(3, 4)}
    assert recipe.calibration.games == 3


def test_a_pace_keeps_its_parts_defaults_for_what_it_leaves_out():
    *others, last = parse_recipe(f"paces.late_round_end.batch = 64{STAGES}").paces
    assert (*others, last.batch, last.reuse) == (*PACES[:3], 64, PACES[3].reuse)


def test_a_wall_is_known_however_it_is_spelt():
    assert parse_recipe(f"variant = 'Gray'{STAGES}").settings(1).variant == "gray"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_saved_on_windows_is_the_same(tmp_path, encoding):
    (tmp_path / "r.toml").write_text(f"# café{STAGES}", encoding, newline="\r\n")
    assert replace(read_recipe(tmp_path / "r.toml"), text=STAGES) == parse_recipe(STAGES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("players = ", "not TOML: .*line 1"),
        ("seed = " + 5000 * "[", "not TOML"),
        ("player = 3", ".player. is not one of players, variant"),
        ("players = 5", "players"),
        ("players = [3]", "players"),
        ("players = 3.0", "players"),
        ("players = '3'", "players"),
        ("variant = 3", "variant"),
        ("start = 'a.azn'", "start: must be a table"),
        ("start.weights = 3", "start: must name its weights"),
        ("start = { weights = 'a', revision = '--help' }", "start: revision must be a commit's"),
        ("shapes.inside.mix = 100", "shapes: inside: .* multiple"),
        ("shapes.inside.reach = 1", "shapes: inside: reach"),
        ("teacher.seats = []", "teacher: seats: must be a list"),
        ("teacher.seats = [{ goal = 'fun' }]", "teacher: seats: goal: must be one of win"),
        ("teacher.decay = nan", "teacher: decay: must be from 0 to 1"),
        ("teacher.parameters.instinct = 0", "teacher: instinct: must be"),
        ("teacher.end_decay = 2", "teacher: end_decay: must be from 0 to 1"),
        ("optimiser.beta1 = 1", "optimiser: beta1: must be from 0"),
        ("paces.inside.batch = 0.5", "paces: inside: batch: must be a whole number"),
        ("paces.round_end.reuse = 0", "paces: round_end: reuse: must be above 0"),
        ("[[stages]]\n[[stages]]\nlearning_rate = 'low'", "stage 2: learning_rate: must be"),
        (2**20 * "#", "over the limit of 1 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_recipe_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "r.toml").write_text(f"{text}\n[[stages]]\n")
    with pytest.raises(InputError, match=f"r.toml: .*{cause}"):
        read_recipe(tmp_path / "r.toml")


@pytest.mark.parametrize(
    ("options", "cause"),
    [((), "absent.toml: cannot read the recipe"), (("--scale", 0), "scale: must be above 0")],
)
def test_the_command_refuses_a_recipe_before_it_makes_a_folder(cli, tmp_path, options, cause):
    result = cli("train", tmp_path / "run", "--recipe", tmp_path / "absent.toml", *options)
    assert result.status == 2 and cause in result.stderr
    assert not (tmp_path / "run").exists()
