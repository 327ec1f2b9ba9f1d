"""The two ways in: gRPC, and Connect and gRPC-Web over HTTP."""
