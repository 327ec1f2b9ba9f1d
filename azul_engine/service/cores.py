"""How many cores this process may really use."""

import math
import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

CGROUP_ROOT = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")


def core_count() -> int:
    """Python counts the machine's cores even in a container with a CPU quota, so we read that."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # Rounded down, since a process that exceeds its quota is frozen, and its moves come late.
    return max(1, int(min(cores or 1, cpu_quota())))


def cpu_quota() -> float:
    """The tightest quota, in cores, on this process's cgroup and those above it."""
    try:
        memberships = [line.split(":", 2) for line in OWN_CGROUPS.read_text("utf-8").splitlines()]
    except OSError:
        return math.inf
    quota = math.inf
    for _, controllers, path in memberships:
        if controllers == "":  # cgroup v2
            root, names = CGROUP_ROOT, ["cpu.max"]
        elif "cpu" in controllers.split(","):
            root, names = CGROUP_ROOT / "cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        group = PurePosixPath(path.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # not mounted here, or "max"
                text = " ".join((root / folder / name).read_text("utf-8") for name in names)
                allowed, period = map(int, text.split())
                if allowed > 0:
                    quota = min(quota, allowed / period)
    return quota
