# This module is used from Cython only: see alpha_beta.pxd.
