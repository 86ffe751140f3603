/** The element for React: its tag in JSX, and a component for pages that are rendered on a server. */
'use client';
import * as React from 'react';
import './index.js';
import type { KnnClassifierElement, KnnClassifierProps } from './index.js';

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace
  namespace JSX {
    interface IntrinsicElements {
      'knn-classifier': React.DetailedHTMLProps<
        React.HTMLAttributes<KnnClassifierElement>,
        KnnClassifierElement
      > &
        KnnClassifierProps;
    }
  }
}

const neverChanges = (): (() => void) => () => {};

/**
 * React writes only a tag's text and numbers on the server, and does not set its listeners, arrays and objects
 * when it hydrates. So this holds back what is the element's own until then, and sets it all at once.
 */
export function Knn(props: React.JSX.IntrinsicElements['knn-classifier']): React.ReactElement {
  const hydrated = React.useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  const { id, className, style, lang, hidden, ref } = props;
  return React.createElement(
    'knn-classifier',
    hydrated ? props : { id, className, style, lang, hidden, ref },
  );
}
