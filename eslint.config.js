import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The features, each with those that it may import. No feature imports one that is listed after it. */
const FEATURES = {
  text: [],
  embedder: [],
  pictures: ['embedder'],
  training: [],
  embedding: ['text', 'training'],
  selection: ['training', 'embedding'],
  table: ['text', 'selection'],
  doubt: ['selection'],
  validation: ['table', 'selection', 'doubt'],
  storage: ['table'],
};

/** Imports run one way: a folder may reach only those before it. Before `html-table`, none needs a DOM. */
const LAYERS = [
  'base',
  'search',
  'model',
  'features',
  'pretrained',
  'api',
  'locales',
  'html-table',
  'element',
];

/** These use the public entries alone, and the languages. */
const CLIENTS = ['extension', 'demo'];

/** Keeps the files in `folder` from importing what `patterns` match, be it as a type or on demand. */
function boundary(folder, patterns, headless) {
  const regex = [
    ...patterns,
    ...(headless ? ['^@?lit(\\/|$)', '^(\\.\\.\\/)+(index|core)\\.js$'] : []),
  ].join('|');
  const message = `src/${folder} may not import this. docs/architecture.md has the order.`;
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
      'no-restricted-syntax': [
        'error',
        { selector: `ImportExpression[source.value=/${regex}/]`, message },
      ],
      'no-restricted-globals': headless
        ? ['error', 'window', 'document', 'customElements', 'HTMLElement']
        : 'off',
    },
  };
}

const into = (folders) => `^(\\.\\.\\/)+(features\\/)?(${folders.join('|')})\\/`;
const after = (layer) => into([...LAYERS.slice(LAYERS.indexOf(layer) + 1), ...CLIENTS]);
const PRESETS = '\\/presets\\.js$';

const layers = [
  ...['base', 'search', 'model'].map((layer) => boundary(layer, [after(layer), PRESETS], true)),
  ...Object.entries(FEATURES).map(([name, allowed]) => {
    const others = Object.keys(FEATURES).filter((other) => ![name, ...allowed].includes(other));
    return boundary(`features/${name}`, [after('features'), into(others), PRESETS], true);
  }),
  ...['pretrained', 'api', 'locales'].map((layer) => boundary(layer, [after(layer)], true)),
  ...['html-table', 'element'].map((layer) => boundary(layer, [after(layer)], false)),
  ...CLIENTS.map((client) =>
    boundary(
      client,
      [into([...LAYERS, ...CLIENTS].filter((other) => ![client, 'locales'].includes(other)))],
      false,
    ),
  ),
];

export default typescript.config(
  { ignores: ['dist/', 'build/', '**/node_modules/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: 'error', curly: ['error', 'multi-line'] },
  },
  {
    files: ['src/**/*.ts'],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      // Features add to such interfaces.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'always' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  // In AssemblyScript `==` is the ordinary comparison.
  { files: ['src/**/assembly/**'], rules: { eqeqeq: 'off' } },
  {
    files: ['test/**'],
    languageOptions: { globals: { ...globals.mocha, GPUAdapter: 'readonly' } },
    // Chai's assertions, such as `.to.be.empty`, are expressions.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
  layers,
);
