"""Failures of a server or of a call to one. Bad input raises an InputError instead."""

from azul_engine.formats.errors import EngineFailure


class ServiceError(EngineFailure):
    """The server could not be reached, or did not answer the call."""


class ServerBusyError(ServiceError):
    """The server refused a call that it could not answer in time. Try again, or elsewhere."""


class ServiceTimeoutError(ServiceError):
    """The call's timeout passed without an answer."""


class PortBusyError(EngineFailure):
    """Another program is listening on the server's port."""
