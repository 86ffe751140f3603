import { html, type TemplateResult } from 'lit';
import type { Label } from '../../model/label.js';

/** Seven colours and eight shapes give 56 different symbols, and no two neighbours share either. */
export const COLOURS = 7;

/** SVG paths around the origin, of about equal visual weight. */
const SHAPES = [
  'M-4.4 0a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0',
  'M0-5.2L5.2 4H-5.2Z',
  'M-4-4H4V4H-4Z',
  'M0-5.5L5.5 0L0 5.5L-5.5 0Z',
  'M-1.8-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2Z',
  'M0 5.2L5.2-4H-5.2Z',
  'M0-6L1.8-2L5.8-1.8L2.8 1L3.6 5L0 3L-3.6 5L-2.8 1L-5.8-1.8L-1.8-2Z',
  'M-5-4.5H5L1.5 0L5 4.5H-5L-1.5 0Z',
];

export function shapeOf(position: number): string {
  return SHAPES[position % SHAPES.length];
}

/** The CSS class that sets `color` to a class's colour. */
export function colourOf(position: number): string {
  return `c${position % COLOURS}`;
}

/** How labels are drawn: as the symbols of these classes, or in a regression as shades over this range. */
export interface Palette {
  /** Whether a confidence is the chance of being right, and not a share of the vote. */
  calibrated?: boolean;
  classes: Label[];
  /** A class's position here gives its symbol. It keeps that while other classes come and go. */
  slots: Label[];
  range?: [number, number];
  /** How the model's table writes the labels that are numbers. */
  spellings?: ReadonlyMap<Label, string>;
}

export function labelText(label: Label, { spellings }: Palette): string {
  return spellings?.get(label) ?? String(label);
}

/** From low to high. They grow lighter, and stand out from a light and a dark background alike. */
const STOPS = [
  [91, 60, 196],
  [204, 70, 120],
  [245, 176, 30],
];

export const SHADES = Array.from({ length: 65 }, (_, level) => {
  const stop = Number(level > 32);
  const mixed = STOPS[stop].map((from, c) =>
    Math.round(from + (STOPS[stop + 1][c] - from) * (level / 32 - stop)),
  );
  return `rgb(${mixed})`;
});

/** A position in `SHADES`. */
export function levelOf(value: number, [low, high]: [number, number]): number {
  return Math.round(64 * Math.min(1, Math.max(0, high > low ? (value - low) / (high - low) : 0.5)));
}

/** The attributes of a label's symbol. */
export function symbolOf(
  label: Label,
  { slots, range }: Palette,
): { colour: string; style: string; shape: string } {
  const position = Math.max(0, slots.indexOf(label));
  const style = range ? `color:${SHADES[levelOf(label as number, range)]}` : '';
  return { colour: colourOf(position), style, shape: shapeOf(position) };
}

/** A label, or some text for it, beside its symbol. */
export function withSymbol(
  label: Label,
  palette: Palette,
  text = labelText(label, palette),
): TemplateResult {
  const { colour, style, shape } = symbolOf(label, palette);
  return html`<span class="labelled"
    ><svg class="symbol ${colour}" .style=${style} viewBox="-7 -7 14 14" aria-hidden="true">
      <path d=${shape}></path></svg
    ><span title=${labelText(label, palette)}>${text}</span></span
  >`;
}
