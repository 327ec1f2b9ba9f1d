# This module is used from Cython only: see recycling.pxd.
