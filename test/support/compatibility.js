/** Finds the features of the platform that the source uses, by their names in MDN's compatibility data. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

const at = (path) =>
  path
    .split('.')
    .reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);

/** Whether a browser of that version has the feature, with no flag or prefix. */
export function supports(path, browser, version) {
  return [at(path).__compat.support[browser]]
    .flat()
    .some(
      ({ version_added: added, flags, prefix, alternative_name: name }) =>
        !flags && !prefix && !name && parseFloat(String(added).replace('≤', '')) <= version,
    );
}

/** Where a member of one of TypeScript's interfaces may be listed. A mixin's are under what it is mixed into. */
function placesOf(owner, receiver, name) {
  const builtIn = owner
    .replace(/Constructor$|^Readonly/, '')
    .replace(/^(Big)?(Ui|I|Floa)n?t\d+\w*Array$/, 'TypedArray');
  return [
    ...[owner, receiver, 'HTMLElement', 'Element'].flatMap((each) => [
      `api.${each}.${name}`,
      `api.${each}.${name}_static`,
    ]),
    ...[builtIn, `Intl.${builtIn}`].map((each) => `javascript.builtins.${each}.${name}`),
  ];
}

function inScript(source, checker, program) {
  const found = [];
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const declaration = symbol && (symbol.valueDeclaration ?? symbol.declarations?.[0]);
    if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      const { parent, text } = node;
      if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
        const receiver = checker.getTypeAtLocation(parent.expression).symbol?.name;
        const owner = declaration.parent.name?.text ?? parent.expression.getText();
        found.push(placesOf(owner, receiver, text).find(at));
      } else {
        found.push([`api.${text}`, `javascript.builtins.${text}`, `api.Window.${text}`].find(at));
      }
    }
    if (!ts.isTypeNode(node)) ts.forEachChild(node, visit);
  };
  visit(source);
  return found;
}

export function inStyles(text) {
  const all = (pattern, paths) =>
    [...text.matchAll(pattern)].flatMap(([, ...parts]) => paths(...parts));
  return [
    ...all(/(-?[a-z-]+): ([^;{}]+);/g, (name, value) =>
      text.includes(`-webkit-${name}:`)
        ? []
        : ['', ...value.split(/[ ,()]+/).map((word) => `.${word}`)].map(
            (end) => `css.properties.${name}${end}`,
          ),
    ),
    ...all(/([a-z-]+)\(/g, (name) => [`css.types.${name}`, `css.types.color.${name}`]),
    ...all(/\S*:([a-z-]+)/g, (name) => `css.selectors.${name}`),
    ...all(/@([a-z-]+)/g, (name) => `css.at-rules.${name}`),
  ].filter((path) => at(path)?.__compat);
}

/** Pairs of a file and a feature. */
export function featuresUsed() {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const sheets = readdirSync('src', { recursive: true })
    .filter((name) => /styles\.ts$|\.css$/.test(name))
    .map((name) => join('src', name));
  return [
    ...fileNames.map((file) => [file, inScript(program.getSourceFile(file), checker, program)]),
    ...sheets.map((file) => [file, inStyles(readFileSync(file, 'utf8'))]),
  ].flatMap(([file, paths]) =>
    [...new Set(paths)].filter((path) => path && at(path).__compat).map((path) => [file, path]),
  );
}
