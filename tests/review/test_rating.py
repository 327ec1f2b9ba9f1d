import math

import pytest

from azul_engine import Engine, GameRecord
from azul_engine.cli.review_many import Game
from azul_engine.cli.review_many_report import print_summary
from azul_engine.cli.review_report import print_report
from azul_engine.evaluation.weights import SHIPPED
from azul_engine.review import review, summarise_games
from azul_engine.review.rated_moves import FITS, NODES, RatedMove, rated_move
from azul_engine.review.rating import elo_and_error
from azul_engine.review.wording import rating_words
from azul_engine.search.levels import LEVEL_ELO, MAX_ELO, MIN_ELO
from azul_engine.v1 import engine_pb2 as pb
from tests.review.records import conformance_record, last_choice, record_from, rounds_of, self_play


@pytest.fixture(scope="module")
def record():
    """Three rounds between Level 2 and Level 7."""
    game = self_play(Engine(1), [2, 7], 1).to_dict()
    heading = {key: game[key] for key in ("players", "first_player", "names")}
    return GameRecord.from_dict(heading | {"rounds": game["rounds"][:3]})


@pytest.fixture(scope="module")
def result(record):
    return review(record, nodes=NODES, seed=1)


@pytest.mark.parametrize("variant", FITS)
def test_the_fit_still_rates_the_bots(variant):
    engine, levels, moves = Engine(8), [2, 7], ([], [])
    for seed in range(4):
        for step in self_play(engine, levels, seed, variant).replay():
            if step.move and len(step.before.legal_moves()) > 1:
                moves[step.before.to_move].append(rated_move(engine, step.before, step.move))
    for level, own in zip(levels, moves, strict=True):
        elo, error = elo_and_error(FITS[variant].evidence(own))
        assert abs(elo - LEVEL_ELO[level]) < error < 350


def test_rounds_pool_to_the_game_whatever_their_goal_budget_and_seed(record, result):
    parts = [review(part, nodes=NODES + 1, goal="points") for part in rounds_of(record)]
    for seat, player in enumerate(result.players):
        pieces = [part.players[seat].rating_evidence for part in parts]
        weight = sum(piece.weight for piece in pieces)
        mean = sum(piece.weight * piece.mean for piece in pieces) / weight
        assert player.elo == round(min(max(mean, MIN_ELO), MAX_ELO))
        assert player.elo_error == round(math.sqrt(1 / weight + pieces[0].style_error ** 2))


def test_a_rating_is_on_the_page_and_on_the_wire(result):
    weak, strong = result.players
    assert weak.elo < strong.elo
    assert f"<td>Rating</td><td>{rating_words(weak.elo, weak.elo_error)}</td>" in result.to_html()
    sent = pb.ReviewSummary(**result.summary().to_dict()).players[0]
    assert (sent.elo, sent.rating_evidence.mean) == (weak.elo, weak.rating_evidence.mean)


def test_many_games_narrow_the_error_and_unrated_ones_are_left_out(record, result):
    unrated, own = review(record, nodes=300), result.players[0]
    summary = summarise_games([result, unrated, result], own.name)
    assert summary.elo == own.elo and summary.elo_error < own.elo_error
    assert [each.elo for each in summary.results] == [own.elo, None, own.elo]
    assert summarise_games([unrated]).to_dict()["elo"] is None
    assert "Rating" not in unrated.to_html()


def test_the_reports_give_the_rating(record, result, capsys):
    own = result.players[0]
    words = f"Rating {rating_words(own.elo, own.elo_error)}"
    print_report(result)
    assert words in " ".join(capsys.readouterr().out.split())
    print_summary(summarise_games([result], own.name), [Game("game.json", 1, record)])
    assert f"{words}." in capsys.readouterr().out


def test_there_is_no_rating_where_no_fit_holds():
    one_move = record_from(last_choice(), "CRF")
    (player, _) = review(one_move, nodes=NODES).players
    assert player.rating_evidence and (player.elo, player.elo_error) == (None, None)
    other_weights = review(one_move, nodes=NODES, engine=Engine(1, weights=SHIPPED))
    last = GameRecord.from_dict(conformance_record(3)).replay()[-3:]
    three = review(record_from(last[0].before, *(step.move for step in last)), nodes=NODES)
    assert sum(each.moves for each in three.players)
    assert not any(each.rating_evidence for each in (*other_weights.players, *three.players))


def test_more_loss_never_rates_higher_and_the_scale_has_ends():
    for fit in FITS.values():
        ratings = [
            elo_and_error(fit.evidence([RatedMove(tenths / 10, 0.5)] * 100))[0]
            for tenths in range(100)
        ]
        assert ratings == sorted(ratings, reverse=True)
        assert (ratings[0], ratings[-1]) == (MAX_ELO, MIN_ELO)
