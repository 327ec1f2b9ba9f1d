"""The public home of the executors, on which matches, training and rollouts all run."""

from azul_engine.executors import Executor, open_executor

__all__ = ["Executor", "open_executor"]
