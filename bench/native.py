"""Times the native peers on the benchmark's data files. Usage: native.py FOLDER PEER [OPTIONS_JSON]"""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np

folder, peer = Path(sys.argv[1]), sys.argv[2]
options = json.loads(sys.argv[3])
k = options.get("k")
dimensions = int((folder / "dimensions").read_text())
rows = np.fromfile(folder / "rows", np.float32).reshape(-1, dimensions)
queries = np.fromfile(folder / "queries", np.float32).reshape(-1, dimensions)[: options.get("queries")]
labels = np.fromfile(folder / "labels", np.uint8)
truth = np.fromfile(folder / "truth", np.uint8)[: len(queries)]


def median_ms(work, repeats):
    times = []
    for i in range(repeats):
        start = time.perf_counter()
        work(i)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def scaled():
    if options.get("scale") != "standard":
        return rows, queries
    mean, deviation = rows.mean(axis=0), rows.std(axis=0)
    deviation[deviation == 0] = 1
    return (rows - mean) / deviation, (queries - mean) / deviation


def faiss_flat():
    import faiss

    kinds = {"manhattan": faiss.METRIC_L1, "cosine": faiss.METRIC_INNER_PRODUCT}
    state = {}

    def cold(_):
        training, asked = scaled()
        if options.get("metric") == "cosine":
            faiss.normalize_L2(training)
            faiss.normalize_L2(asked)
        state["index"] = faiss.IndexFlat(dimensions, kinds.get(options.get("metric"), faiss.METRIC_L2))
        state["index"].add(training)
        batch = options.get("batch", len(asked))
        for start in range(0, len(asked), batch):
            state["index"].search(asked[start : start + batch], k)

    result = {"time": median_ms(cold, 1), "version": faiss.__version__}
    if options.get("warm"):
        result["again"] = median_ms(lambda _: state["index"].search(queries, k), 3)
        result["single"] = median_ms(lambda i: state["index"].search(queries[i : i + 1], k), 31)
    return result


def scikit_learn():
    import sklearn
    from sklearn.neighbors import KNeighborsClassifier

    result = {"version": sklearn.__version__}

    def cold(_):
        training, asked = scaled()
        predicted = KNeighborsClassifier(k, n_jobs=-1).fit(training, labels).predict(asked)
        result["right"] = int((predicted == truth).sum())

    result["time"] = median_ms(cold, 1)
    return result


def ckdtree():
    import scipy
    from scipy.spatial import cKDTree

    def cold(workers):
        return median_ms(lambda _: cKDTree(rows).query(queries, k, workers=workers), 1)

    return {"time": cold(1), "allCores": cold(-1), "version": scipy.__version__}


def ball_point():
    import scipy
    from scipy.spatial import cKDTree

    found = []
    time = median_ms(lambda _: found.append(cKDTree(rows).query_ball_point(queries, options["radius"])), 1)
    return {"time": time, "check": sum(map(len, found[0])), "version": scipy.__version__}


def ball_tree():
    import sklearn
    from sklearn.neighbors import BallTree

    places, asked = (np.radians(each.astype(float)) for each in (rows, queries))
    found = []
    time = median_ms(lambda _: found.append(BallTree(places, metric="haversine").query(asked, k)[1]), 1)
    return {"time": time, "check": int(found[0][:, 0].sum()), "version": sklearn.__version__}


PEERS = {"faiss": faiss_flat, "sklearn": scikit_learn, "ckdtree": ckdtree, "ball_point": ball_point, "ball_tree": ball_tree}
print(json.dumps(PEERS[peer]()))
