"""Builds the engine for Pyodide, and from it the npm package and the site: `make site`."""
