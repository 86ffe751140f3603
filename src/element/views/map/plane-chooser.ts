/** Decides what is on the map's axes, and offers the user the others. */
import { nameWords } from '../../../features/table/table.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { NumberFeature } from '../../../model/inspection.js';
import { isGeographic } from '../../../search/metrics/metrics.js';
import type { Scene } from '../../live-query.js';
import { View } from '../view.js';
import type { Plane } from './viewport.js';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

/** Of more features than this, an axis offers those that weigh most in a distance. */
const AXIS_CHOICES = 1000;

/** With more numbers than this, two of them show too little, and the map opens on a projection. */
const FEW_NUMBERS = 10;

const LATITUDE = /(^| )(lat|latitude|纬度)( |$)/;
const LONGITUDE = /(^| )(lon|long|lng|longitude|经度)( |$)/;

/** How much a feature counts in a distance. A scaling curve gives all columns about the same spread. */
function weightOf({ deviation, divisor, weight, curve }: NumberFeature): number {
  return weight * (curve ? Math.sign(deviation) : deviation / divisor);
}

/** The longitude and the latitude, if the features have both. */
function placeIn(numbers: NumberFeature[], { options }: Scene): NumberFeature[] {
  if (isGeographic(options.metric) && numbers.length === 2) return [numbers[1], numbers[0]];
  const find = (pattern: RegExp, limit: number): NumberFeature | undefined =>
    numbers.find(({ name, mean }) => Math.abs(mean) <= limit && pattern.test(nameWords(name)));
  const pair = [find(LONGITUDE, 360), find(LATITUDE, 90)];
  return pair.every(Boolean) && pair[0] !== pair[1] ? (pair as NumberFeature[]) : [];
}

export class PlaneChooser extends View {
  /** The names of the features on the axes. They stay, whatever the scaling. */
  #chosen: string[] = [];
  #projected?: boolean;
  #scene?: Scene;
  #numbers: NumberFeature[] = [];
  #place: NumberFeature[] = [];

  planeFor(scene: Scene): Plane {
    if (scene !== this.#scene) this.#take(scene);
    const [numbers, place] = [this.#numbers, this.#place];
    if (
      numbers.length > 2 &&
      (this.#projected ?? (numbers.length > FEW_NUMBERS && place.length === 0))
    ) {
      return {};
    }
    let axes = this.#chosen.flatMap((name) => numbers.find((each) => each.name === name) ?? []);
    if (numbers.length <= 2) axes = place.length > 0 ? place : numbers;
    else if (axes.length < 2) {
      axes =
        place.length > 0
          ? place
          : numbers.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, 2);
      this.#chosen = axes.map(({ name }) => name);
    }
    const [x, y] = axes;
    return { x, y, geographic: x === place[0] && y === place[1] };
  }

  kindField(t: ExplanationStrings, { x }: Plane): TemplateResult | typeof nothing {
    if (this.#numbers.length <= 2) return nothing;
    const onChange = (event: Event): void => {
      this.#projected = (event.target as HTMLSelectElement).selectedIndex === 0;
      this.redraw();
    };
    return html`<select class="plane" aria-label=${t.plane} @change=${onChange}>
      <option .selected=${live(!x)}>${t.planes.projection}</option>
      <option .selected=${live(!!x)}>${t.planes.features}</option>
    </select>`;
  }

  axisField(t: ExplanationStrings, { x, y }: Plane, which: 0 | 1): TemplateResult | typeof nothing {
    const [numbers, axes] = [this.#numbers, [x, y]];
    if (!axes[which]) return nothing;
    const arrow = html`<span aria-hidden="true">${which ? '↑' : '→'}</span>`;
    if (numbers.length <= 2) {
      return html`<span class="axis-title">${arrow}<span>${axes[which].name}</span></span>`;
    }
    const onChange = (event: Event): void => {
      const names = axes.map((feature) => feature!.name);
      const { name } = numbers[(event.target as HTMLSelectElement).selectedIndex];
      this.#chosen = names.includes(name) ? names.reverse() : names.with(which, name);
      this.redraw();
    };
    return html`<span class="axis-title"
      >${arrow}<select aria-label=${which ? t.yAxis : t.xAxis} @change=${onChange}>
        ${numbers.map((feature) => html`<option .selected=${live(feature === axes[which])}>${feature.name}</option>`)}
      </select></span
    >`;
  }

  /** Lists the features that an axis offers, in their order. Those that are on one now are among them. */
  #take(scene: Scene): void {
    if (scene.features.length !== this.#scene?.features.length) this.#projected = undefined;
    let numbers = scene.features.filter((feature) => feature.kind === 'number');
    if (numbers.length > AXIS_CHOICES) {
      const least = Float64Array.from(numbers, weightOf).sort().at(-AXIS_CHOICES)!;
      let room = AXIS_CHOICES - numbers.filter((feature) => weightOf(feature) > least).length;
      numbers = numbers.filter(
        (feature) =>
          this.#chosen.includes(feature.name) ||
          weightOf(feature) > least ||
          (weightOf(feature) === least && room-- > 0),
      );
    }
    [this.#scene, this.#numbers, this.#place] = [scene, numbers, placeIn(numbers, scene)];
  }
}
