"""skgraph beside its peers. Run ``python run.py benchmark``."""

import os

from devtools.numba_cache import key_numba_cache

THREADS = 2

key_numba_cache()
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
    os.environ[variable] = str(THREADS)
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # these pin BLAS to a slow kernel
    os.environ.pop(variable, None)
