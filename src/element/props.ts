import type { Neighbor } from '../learn/answers.js';
import type { ElementOptions, KnnOptions, Settings } from '../learn/options.js';
import type { FitTableOptions } from '../dataset/fit-table.js';
import type { KnnEventMap } from '../state/events.js';

type Numeral = `${number}`;

/**
 * The types of the options as properties. They take more than they give, which a mapped type cannot
 * say. The element's class fails to compile if one is missing here.
 */
export interface OptionProperties {
  get k(): number | 'auto';
  set k(value: KnnOptions['k'] | Numeral);
  get metric(): NonNullable<KnnOptions['metric']>;
  set metric(value: KnnOptions['metric']);
  get p(): number;
  set p(value: KnnOptions['p'] | Numeral);
  get weights(): NonNullable<KnnOptions['weights']>;
  set weights(value: KnnOptions['weights']);
  get scale(): NonNullable<KnnOptions['scale']>;
  set scale(value: KnnOptions['scale']);
  get featureWeights(): Settings['featureWeights'];
  set featureWeights(value: KnnOptions['featureWeights'] | string);
  get classWeights(): Settings['classWeights'];
  set classWeights(value: KnnOptions['classWeights'] | string);
  get task(): NonNullable<ElementOptions['task']>;
  set task(value: ElementOptions['task']);
  get ties(): NonNullable<KnnOptions['ties']>;
  set ties(value: KnnOptions['ties']);
  get maxDistance(): number | null;
  set maxDistance(value: KnnOptions['maxDistance'] | Numeral);
  get backend(): NonNullable<KnnOptions['backend']>;
  set backend(value: KnnOptions['backend']);
  get gpu(): Settings['gpu'];
  set gpu(value: KnnOptions['gpu']);
}

type Handlers = { [Name in keyof KnnEventMap as `on${Name}`]?: (event: KnnEventMap[Name]) => void };

/** What `<knn-classifier>` takes in JSX, beyond the attributes of every HTML element. */
export interface KnnClassifierProps extends Omit<ElementOptions, 'k' | 'p'>, Handlers {
  k?: number | Numeral | 'auto';
  p?: number | Numeral;
  'max-distance'?: number | Numeral;
  'feature-weights'?: string;
  'class-weights'?: string;
  src?: string;
  labelColumn?: string;
  'label-column'?: string;
  features?: string | readonly string[];
  keep?: string | readonly string[];
  columns?: string | FitTableOptions['columns'];
  missing?: string | readonly string[];
  matchCase?: boolean;
  'match-case'?: `${boolean}`;
  dayFirst?: boolean;
  'day-first'?: `${boolean}`;
  header?: boolean | `${boolean}`;
  sheet?: string;
  separator?: string;
  encoding?: string;
  decimal?: '.' | ',';
  storageKey?: string;
  'storage-key'?: string;
  controls?: boolean;
  'show-columns'?: boolean;
  showColumns?: boolean;
  view?: 'map' | 'tree';
  renderNeighbor?: (neighbor: Neighbor) => Node | string | null | undefined;
}
