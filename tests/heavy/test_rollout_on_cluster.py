import pytest

from azul_engine import Position, rollout
from tests.heavy.test_cluster import cluster as cluster

pytestmark = pytest.mark.heavy


def test_a_cluster_gives_the_result_of_one_process(cluster):
    position, options = Position.new().deal(seed=1), {"games": 12, "nodes": 20, "seed": 1}
    assert rollout(position, cluster=cluster.address, **options) == rollout(position, **options)
