import { ticks } from 'd3-array';
import { svg, type SVGTemplateResult } from 'lit';
import type { Formats } from '../../../locales/formats.js';
import { valueText } from '../example.js';
import type { Axis } from './viewport.js';

export interface Tick {
  value: number;
  pixel: number;
  text: string;
}

/** About the width of a digit in a tick's label. */
const DIGIT_PIXELS = 6.6;

/** Round values, `spacing` pixels apart or more, with just enough digits to tell them apart. */
export function ticksOf(
  t: Formats,
  axis: Axis,
  spacing: number,
  text?: (value: number, decimals: number) => string,
): Tick[] {
  const values = ticks(axis.from, axis.to, Math.max(2, axis.length / spacing));
  const step = Math.floor(Math.log10(Math.abs(values[1] - values[0])) + 1e-9) || 0;
  const size = Math.floor(Math.log10(Math.max(Math.abs(axis.from), Math.abs(axis.to))));
  const decimals = Math.min(20, Math.max(0, -step));
  const plain = (value: number): string =>
    size >= 7 || size < -4
      ? t.fixed(value, Math.min(15, Math.max(0, size - step)), 'scientific')
      : t.fixed(value, decimals);
  return values.map((value) => ({
    value,
    pixel: axis.pixel(value),
    text:
      text?.(value, decimals) ??
      (axis.feature && valueText(axis.feature, value)) ??
      (value === 0 ? t.plain(0) : plain(value)).replace('-', '−'),
  }));
}

export function labelWidth(all: Tick[]): number {
  return DIGIT_PIXELS * Math.max(0, ...all.map(({ text }) => text.length));
}

/** Ticks along the bottom and the left of an area whose top left corner is the origin. */
export function drawAxes(
  across: Tick[],
  up: Tick[],
  width: number,
  height: number,
): SVGTemplateResult {
  const every =
    Math.ceil(
      (labelWidth(across) + 8) / (Math.abs(across[1]?.pixel - across[0]?.pixel) || Infinity),
    ) || 1;
  return svg`<g class="axes">
    <rect width=${width} height=${height}></rect>
    ${across.map(({ pixel, text }, i) => svg`<path d="M${pixel} ${height}v4"></path><text x=${pixel} y=${height + 16} text-anchor="middle">${i % every === 0 ? text : ''}</text>`)}
    ${up.map(({ pixel, text }) => svg`<path d="M0 ${pixel}h-4"></path><text x="-7" y=${pixel + 4} text-anchor="end">${text}</text>`)}
  </g>`;
}
