"""The engine as a service: gRPC and HTTP over one scheduler, and a Python client."""
