import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Imports run one way. Each folder lists those that it may not reach. */
const OUT_OF_REACH = {
  tasks: ['search', 'formats', 'classifier', 'element', 'extension', 'demo'],
  search: ['formats', 'classifier', 'element', 'extension', 'demo'],
  formats: ['classifier', 'element', 'extension', 'demo'],
  classifier: ['element', 'extension', 'demo'],
  element: ['extension', 'demo'],
  extension: ['tasks', 'search', 'formats', 'classifier', 'element', 'demo'],
  demo: ['tasks', 'search', 'formats', 'classifier', 'element', 'extension'],
};
const HEADLESS = ['tasks', 'search', 'formats', 'classifier'];

const layers = Object.entries(OUT_OF_REACH).map(([folder, others]) => {
  const headless = HEADLESS.includes(folder);
  const above = headless ? ['lit', 'lit/*', '../**/index.js', '../**/core.js'] : [];
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [...others.map((other) => `**/${other}/**`), ...above] },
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
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  // In AssemblyScript `==` is the ordinary comparison.
  { files: ['src/search/scan/assembly/**'], rules: { eqeqeq: 'off' } },
  {
    files: ['test/**'],
    languageOptions: { globals: { ...globals.mocha, GPUAdapter: 'readonly' } },
    // Chai's assertions, such as `.to.be.empty`, are expressions.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
  layers,
);
