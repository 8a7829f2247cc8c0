"""A numba cache that is never stale."""

import hashlib
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def key_numba_cache():
    """Call before importing numba, whose cache misses bounds checks and edits to callees."""
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for source in sorted((ROOT / "skgraph" / "algorithms").rglob("*.py")):
        digest.update(source.read_bytes())
    os.environ["NUMBA_CACHE_DIR"] = str(ROOT / ".cache" / "numba" / digest.hexdigest()[:16])
