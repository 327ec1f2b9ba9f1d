# This module is used from Cython only: see ranking.pxd.
