/** Whether this is `npm run test:all`, which runs every cell of each matrix and more random cases. */
export const ALL = Boolean((import.meta.env ?? process.env).TEST_ALL);

/** The cells of a matrix that only `npm run test:all` runs, to be spread among the others. */
export const further = (...cells) => (ALL ? cells : []);

/**
 * Attributes for an element in a test that is not about what it chooses. To choose k and a scaling, and to
 * score that choice, takes a page several seconds, so there only `npm run test:all` leaves them to it.
 */
export const QUICK_OPTIONS = ALL ? '' : 'k="5" scale="standard"';
