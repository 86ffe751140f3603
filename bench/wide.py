"""Times native peers on one workload of the wide suite. Usage: wide.py FOLDER OPTIONS_JSON

Prints the milliseconds that each of the `peers` takes to build and search, and the sum of the k-th distances.
With no `peers`, it prints those that a trial on a few queries leaves in the running for the fastest.
"""

import json
import sys
import time
from importlib.metadata import version
from pathlib import Path

import faiss
import numpy as np
from pykdtree.kdtree import KDTree
from scipy.spatial import cKDTree

folder, options = Path(sys.argv[1]), json.loads(sys.argv[2])
k, metric = options["k"], options.get("metric", "euclidean")
order = {"manhattan": 1, "chebyshev": np.inf, "minkowski": options.get("p")}.get(metric, 2)
dimensions = int((folder / "dimensions").read_text())
rows, queries = (np.fromfile(folder / name, np.float32).reshape(-1, dimensions) for name in ("rows", "queries"))
if options.get("bytes"):
    rows, queries = rows.astype(np.uint8), queries.astype(np.uint8)


def prepared(points):
    if metric == "cosine":
        faiss.normalize_L2(points)
    return points


def from_norm(distances):
    return distances**2 / 2 if metric == "cosine" else distances


def flat(points):
    kinds = {1: faiss.METRIC_L1, 2: faiss.METRIC_L2, np.inf: faiss.METRIC_Linf}
    kind = faiss.METRIC_INNER_PRODUCT if metric == "cosine" else kinds.get(order, faiss.METRIC_Lp)
    index = faiss.IndexFlat(dimensions, kind)
    index.metric_arg = order
    index.add(points)
    root = 1 if order == np.inf else 1 / order
    finish = (lambda found: 1 - found) if metric == "cosine" else (lambda found: np.maximum(found, 0) ** root)
    return lambda asked: finish(index.search(asked, k)[0][:, -1])


def binary(points):
    index = faiss.IndexBinaryFlat(dimensions)
    index.add(np.packbits(points, axis=1))
    return lambda asked: index.search(np.packbits(asked, axis=1), k)[0][:, -1] / dimensions


def scipy_tree(points):
    tree = cKDTree(points)
    return lambda asked: from_norm(tree.query(asked, k, p=order, workers=-1)[0].reshape(len(asked), -1)[:, -1])


def pykdtree(points):
    tree = KDTree(points)
    return lambda asked: from_norm(tree.query(asked, k)[0].reshape(len(asked), -1)[:, -1])


# By name: how it builds, its package, and whether it can do this workload.
PEERS = {
    "FAISS": (binary if metric == "hamming" else flat, "faiss-cpu", True),
    "cKDTree": (scipy_tree, "scipy", metric != "hamming" and dimensions < 64),
    "pykdtree": (pykdtree, "pykdtree", metric != "hamming" and dimensions < 64 and order == 2),
}


def run(name, count):
    points, asked = rows.copy(), queries[:count].copy()
    start = time.perf_counter()
    search = PEERS[name][0](prepared(points))
    built = time.perf_counter()
    last = search(prepared(asked))
    end = time.perf_counter()
    return {
        "time": 1000 * (built - start + (end - built) * len(queries) / count),
        "check": float(last.sum(dtype=np.float64)),
        "version": version(PEERS[name][1]),
    }


if "peers" in options:
    print(json.dumps({name: run(name, len(queries)) for name in options["peers"]}))
else:
    guesses = {name: run(name, max(256, len(queries) // 20))["time"] for name, peer in PEERS.items() if peer[2]}
    print(json.dumps([name for name, guess in guesses.items() if guess < 2.5 * min(guesses.values())]))
