import { knownAnswers } from '../../support/known-answers.js';

for (const backend of ['kdtree', 'scan']) describe(backend, () => knownAnswers({ backend }));
