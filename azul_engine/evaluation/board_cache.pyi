# This module is used from Cython only: see board_cache.pxd.
