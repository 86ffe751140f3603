import { it } from 'node:test';
import { featuresUsed, inStyles, supports } from './support/compatibility.js';
import { expect } from './support/expect.js';

const OLDEST = { safari: 16.4, chrome: 111, firefox: 115 };

/** The extension runs only in a Chrome that has side panels. */
const OLDEST_FOR_EXTENSION = { chrome: 116 };

/** The code looks for these, and does without them. */
const OPTIONAL = /^api\.(GPU|Navigator\.gpu|Element\.checkVisibility)/;

const lacking = (path, browsers = OLDEST) =>
  Object.entries(browsers)
    .filter((each) => !supports(path, ...each))
    .map(([name]) => name);

it('uses nothing that Safari 16.4, Chrome 111 or Firefox 115 lacks', () => {
  const used = featuresUsed();
  expect(used.map(([, path]) => path)).to.include.members([
    'javascript.builtins.Array.toSorted',
    'api.ShadowRoot.adoptedStyleSheets',
    'css.at-rules.container',
  ]);
  const faults = used.flatMap(([file, path]) => {
    const browsers = OPTIONAL.test(path)
      ? []
      : lacking(path, file.includes('extension') ? OLDEST_FOR_EXTENSION : OLDEST);
    return browsers.length > 0 ? `${file}: ${path} in ${browsers}` : [];
  });
  expect(faults).to.eql([]);
});

it('would notice a newer style', () => {
  const paths = inStyles(
    'p:has(b) { color: light-dark(red, blue); grid-template-columns: subgrid; }',
  );
  expect(paths.filter((path) => lacking(path).length > 0)).to.have.length(3);
});
