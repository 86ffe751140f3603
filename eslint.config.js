import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Imports run one way: a folder may reach only those before it. Before `html-table`, none needs a DOM. */
const LAYERS = [
  'core',
  'transforms',
  'metrics',
  'search',
  'table',
  'pictures',
  'columns',
  'dataset',
  'learn',
  'format',
  'api',
  'state',
  'locales',
  'html-table',
  'element',
];

/** These use the public entries alone, and the languages. */
const CLIENTS = ['extension', 'demo'];

const layers = [...LAYERS, ...CLIENTS].map((folder, position) => {
  const others = CLIENTS.includes(folder)
    ? [...LAYERS, ...CLIENTS].filter((other) => other !== folder && other !== 'locales')
    : [...LAYERS.slice(position + 1), ...CLIENTS];
  const headless = position < LAYERS.indexOf('html-table');
  const above = headless ? ['lit', 'lit/*', '../**/index.js', '../**/core.js'] : [];
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [...others.map((other) => `../**/${other}/**`), ...above] },
      ],
      'no-restricted-globals': headless
        ? ['error', 'window', 'document', 'customElements', 'HTMLElement']
        : 'off',
    },
  };
});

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
