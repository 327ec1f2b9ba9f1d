# This module is used from Cython only: see solver.pxd.
