# This module is used from Cython only: see packing.pxd.
