import { knownAnswers } from '../support/known-answers.js';
import { outlierEdits } from '../support/outliers.js';

for (const backend of ['kdtree', 'scan']) {
  describe(backend, () => {
    knownAnswers({ backend });
    outlierEdits({ backend }, { seeds: 12, rounds: 6 });
  });
}
