"""The browser board: static files that use only the service's public HTTP API."""

from pathlib import Path

__all__ = ["STATIC_DIRECTORY"]

STATIC_DIRECTORY = Path(__file__).with_name("static")
