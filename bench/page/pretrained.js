/** A pretrained model in the element, from the page's first script on. */
import { timed, watched } from './measure.js';

/** Each step's time, and the longest stall in it. `origin` serves the models and Transformers.js. */
export async function steps({ origin, model, sameStart }) {
  const modules = `${origin}/node_modules`;
  const imports = {
    '@huggingface/transformers': `${modules}/@huggingface/transformers/dist/transformers.min.js`,
  };
  const map = { type: 'importmap', text: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement('script'), map));
  await Promise.all([import('/dist/knn-classifier.js'), import('/dist/lib/transformers.js')]);
  const element = document.createElement('knn-classifier');
  element.setAttribute('embedder', model);
  const all = {
    async 'Draw the empty element'() {
      await document.body.appendChild(element).updateComplete;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    },
    async 'Load the model, and fit the tickets'() {
      const { env } = await import('@huggingface/transformers');
      const runtime = `${modules}/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify`;
      env.backends.onnx.wasm.wasmPaths = { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` };
      Object.assign(env, {
        remoteHost: `${location.origin}/build/models/`,
        remotePathTemplate: '{model}/',
      });
      await element.fitTable(await (await fetch('/data/tickets.csv')).blob(), { label: 'team' });
    },
    'Fit two texts of 1,000 words': () => element.fit(sameStart, ['a', 'b']),
    'Classify a sentence': () => element.classify('Where is my parcel?'),
    'Classify 100,000 characters': () =>
      element.classify(sameStart.join('').repeat(10).slice(0, 1e5)),
  };
  const measured = {};
  for (const [name, step] of Object.entries(all)) {
    const { time, stall } = await watched(() => timed(step));
    measured[name] = { time, stall };
  }
  return { measured, distance: (await element.neighborsOf(0, { k: 1 })).distances[0] };
}
