# This module is used from Cython only: see sampling.pxd.
