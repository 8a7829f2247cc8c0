"""skgraph beside its peers. Run ``python run.py benchmark``."""

import os
from pathlib import Path

THREADS = 2
ROOT = Path(__file__).resolve().parent.parent

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
    os.environ[variable] = str(THREADS)
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # these pin BLAS to a slow kernel
    os.environ.pop(variable, None)
