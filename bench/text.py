"""scikit-learn on a set of texts. Usage: text.py SET_JSON [VECTORS_FILE]

Alone, it fits LinearSVC on character TF-IDF. With the texts' float32 vectors, it gives kNN's accuracy on those, by k.
"""

import json
import sys
import time

import numpy as np
import sklearn
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

with open(sys.argv[1], encoding="utf-8") as file:
    parts = json.load(file)
train, test = parts["train"], parts["test"]

if len(sys.argv) > 2:
    count = len(train["texts"])
    vectors = np.fromfile(sys.argv[2], np.float32).reshape(count + len(test["texts"]), -1)
    result = {
        k: KNeighborsClassifier(k).fit(vectors[:count], train["labels"]).score(vectors[count:], test["labels"])
        for k in (1, 3, 5, 7, 9, 15)
    }
else:
    model = make_pipeline(TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True), LinearSVC())
    start = time.perf_counter()
    model.fit(train["texts"], train["labels"])
    result = {"time": 1000 * (time.perf_counter() - start), "score": model.score(test["texts"], test["labels"])}

print(json.dumps({"version": sklearn.__version__, **result}))
