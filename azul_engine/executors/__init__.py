"""Where tasks run: on local processes or on a Dask cluster.

with open_executor(jobs=2) as executor:
    for result in executor.map(function, tasks):
        ...
"""

from azul_engine.executors.base import Executor
from azul_engine.executors.local import MAX_JOBS, LocalExecutor
from azul_engine.formats.errors import EngineFailure

__all__ = ["MAX_JOBS", "Executor", "open_executor"]


def open_executor(jobs: int = 1, cluster: str | None = None) -> Executor:
    """`jobs` local processes, or the Dask scheduler at the address `cluster`."""
    if cluster is None:
        return LocalExecutor(jobs)
    try:
        from azul_engine.executors.cluster import ClusterExecutor
    except ImportError as error:
        raise EngineFailure(
            'a cluster needs Dask: run pip install ".[cluster]" in the azul-engine checkout'
        ) from error
    return ClusterExecutor(cluster)
