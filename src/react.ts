/** Types only: `import type {} from 'knn-classifier/react'` teaches React's JSX the tag. */
import type * as React from 'react';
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
