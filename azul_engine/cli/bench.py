"""`azul-engine bench`: the speed of this machine, and the signature of this build."""

from azul_engine.cli.options import JsonOption, print_json
from azul_engine.evaluation.network import kernels
from azul_engine.search.benchmark import run_benchmark


def command(json: JsonOption = False) -> None:
    """Time a fixed workload. The signature changes only when the search does."""
    result, kernel = run_benchmark(), kernels()[0]
    if json:
        print_json(result._asdict() | {"kernel": kernel})
        return
    print(f"{'random games':<12}{result.playouts_per_second:>12,} a second")
    for searcher, speed in result.nodes_per_second.items():
        print(f"{searcher:<12}{speed:>12,} nodes a second")
    print(f"{'kernel':<12}{kernel:>12}")
    print(f"{'signature':<12}{result.signature:>12}")
