import type { Neighbor } from '../model/answers.js';
import type { ElementOptions, KnnOptions, Settings } from '../model/options.js';
import type { KnnEventMap } from './state/events.js';
import type { DataProperties } from './data-attributes.js';

type Numeral = `${number}`;
type Off = 'off' | 'false';
type Switch = Off | 'true';

/**
 * The types of the options as properties. A setter accepts more types than its getter returns, which a
 * mapped type cannot express. The element's class fails to compile if one is missing here.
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
  get calibrate(): boolean | 'auto';
  set calibrate(value: KnnOptions['calibrate'] | Switch | '');
  get coverage(): Settings['coverage'] | false;
  set coverage(value: KnnOptions['coverage'] | Numeral | Off);
  get unknown(): Settings['unknown'] | false;
  set unknown(value: KnnOptions['unknown'] | Numeral | Off);
  get threshold(): Settings['threshold'];
  set threshold(value: KnnOptions['threshold'] | string);
  get backend(): NonNullable<KnnOptions['backend']>;
  set backend(value: KnnOptions['backend']);
  get gpu(): Settings['gpu'];
  set gpu(value: KnnOptions['gpu']);
  get embedder(): Settings['embedder'] | string;
  set embedder(value: KnnOptions['embedder']);
}

/** The properties that say what the element shows. */
export interface ViewProperties {
  controls?: boolean;
  showColumns?: boolean;
  view?: 'map' | 'tree' | null;
  input?: string | null;
  renderNeighbor?: ((neighbor: Neighbor) => Node | string | null | undefined) | null;
}

type KebabCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${KebabCase<Rest>}`
  : Name;

/** The attributes whose names differ from their properties'. They take only text. */
type DataAttributeProps = {
  [Name in keyof DataProperties as Exclude<KebabCase<Name>, Name>]?: Extract<
    DataProperties[Name],
    string
  >;
};

type Handlers = { [Name in keyof KnnEventMap as `on${Name}`]?: (event: KnnEventMap[Name]) => void };

/** What `<knn-classifier>` takes in JSX, beyond the attributes of every HTML element. */
export interface KnnClassifierProps
  extends
    Omit<ElementOptions, 'k' | 'p' | 'calibrate' | 'coverage' | 'unknown' | 'threshold'>,
    DataProperties,
    DataAttributeProps,
    ViewProperties,
    Handlers {
  k?: number | Numeral | 'auto';
  p?: number | Numeral;
  calibrate?: boolean | 'auto' | Switch;
  coverage?: number | Numeral | false | Off;
  unknown?: number | Numeral | false | Off;
  threshold?: KnnOptions['threshold'] | string;
  'max-distance'?: number | Numeral;
  'feature-weights'?: string;
  'class-weights'?: string;
  'show-columns'?: boolean;
}
