"""What a server accepts."""

from dataclasses import asdict, dataclass, field

from azul_engine.formats.errors import InputError
from azul_engine.search.options import DEFAULT_MEMORY_MB, MAX_NODES
from azul_engine.service.cores import core_count

MAX_LIMIT = 2**31 - 1  # most limits are reported as 32-bit numbers
MAX_WORKERS = 1024


@dataclass(frozen=True)
class Limits:
    """The fields of the `Limits` message, where engine.proto explains them."""

    workers: int = field(default_factory=core_count)
    max_queue: int = 256
    max_wait_ms: float = 2_000
    min_time_ms: float = 1
    max_time_ms: float = 60_000
    max_review_ms: float = 600_000
    max_nodes: int = 200_000_000
    max_threads: int = field(default_factory=core_count)
    max_memory_mb: int = DEFAULT_MEMORY_MB
    max_message_bytes: int = 2**20

    def __post_init__(self) -> None:
        highest = {"workers": MAX_WORKERS, "max_nodes": MAX_NODES}
        for name, value in asdict(self).items():
            most = highest.get(name, MAX_LIMIT)
            if not (0 < value <= most or (name == "max_queue" and value == 0)):
                raise InputError(f"{name} must be above 0 and at most {most}, not {value}")
        if self.min_time_ms > self.max_time_ms:
            raise InputError("min_time_ms must not be above max_time_ms")
