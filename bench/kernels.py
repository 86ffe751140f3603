"""Tries a peer on the BLAS kernel that this process was started with. Usage: kernels.py [PEER]

Prints the milliseconds of a short search, and what it ran on.
With no peer, it prints the values of OPENBLAS_CORETYPE that the processor can run.
"""

import json
import sys
import timeit

import numpy as np
from numpy._core._multiarray_umath import __cpu_features__
from threadpoolctl import threadpool_info

# OpenBLAS runs the kernel that it is told to, and crashes if the processor lacks these instructions.
NEEDS = {
    "Sandybridge": "AVX",
    "Haswell": "AVX2",
    "Zen": "AVX2",
    "SkylakeX": "AVX512_SKX",
    "Cooperlake": "AVX512BF16",
    "SapphireRapids": "AVX512_SPR",
}


def faiss_search(rows):
    import faiss

    index = faiss.IndexFlatL2(rows.shape[1])
    index.add(rows)
    return lambda queries: index.search(queries, 5), f"{faiss.__version__} ({faiss.get_compile_options().strip()})"


def sklearn_search(rows):
    import sklearn
    from sklearn.neighbors import NearestNeighbors

    return NearestNeighbors(n_neighbors=5, algorithm="brute").fit(rows).kneighbors, sklearn.__version__


PEERS = {"FAISS": faiss_search, "scikit-learn": sklearn_search}


def blas_libraries():
    return [library for library in threadpool_info() if library["user_api"] == "blas"]


def trial(peer):
    rows = np.random.default_rng(1).random((8192, 512), np.float32)
    of_numpy = blas_libraries()
    search, build = PEERS[peer](rows)
    # A wheel brings a BLAS of its own. Other builds share NumPy's.
    own = [library for library in blas_libraries() if library not in of_numpy] or of_numpy
    names = [" ".join(filter(None, map(each.get, ("internal_api", "version", "architecture")))) for each in own]
    seconds = min(timeit.repeat(lambda: search(rows[:2048]), number=1, repeat=4))
    return {"time": 1000 * seconds, "build": build, "blas": ", ".join(names) or "unknown"}


if len(sys.argv) > 1:
    print(json.dumps(trial(sys.argv[1])))
else:
    print(json.dumps([name for name, feature in NEEDS.items() if __cpu_features__.get(feature)]))
