# This module is used from Cython only: see simulation.pxd.
