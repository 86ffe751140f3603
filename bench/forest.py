"""Fits scikit-learn's random forest, with its defaults and one thread. Usage: forest.py FOLDER JOBS_JSON"""

import json
import sys
import time
from pathlib import Path

import pandas as pd
import sklearn
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor


def fit(folder, label, regression=False):
    train, test = (pd.read_csv(Path(sys.argv[1], folder, name)) for name in ("train.csv", "test.csv"))
    rows = pd.get_dummies(train.drop(columns=label), dtype=float)
    queries = pd.get_dummies(test.drop(columns=label), dtype=float).reindex(columns=rows.columns, fill_value=0)
    forest = (RandomForestRegressor if regression else RandomForestClassifier)(random_state=0)
    start = time.perf_counter()
    forest.fit(rows, train[label])
    return {
        "time": 1000 * (time.perf_counter() - start),
        "score": forest.score(queries, test[label]),
        "baseline": (test[label] == train[label].mode()[0]).mean(),
    }


print(json.dumps({"version": sklearn.__version__, "results": [fit(**job) for job in json.loads(sys.argv[2])]}))
