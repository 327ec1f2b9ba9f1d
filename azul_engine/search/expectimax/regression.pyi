# This module is used from Cython only: see regression.pxd.
