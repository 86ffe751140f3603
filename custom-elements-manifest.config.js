import { runnerImport } from 'vite';

const { OPTIONS } = (await runnerImport('./src/model/options.ts', { configFile: false })).module;

const ELEMENT_FILE = 'src/element/element.ts';

const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The element defines a property per option at run time, so they are read from the options' table. */
function optionsOf(declaration) {
  return declaration.initializer.properties.map(({ name, jsDoc }) => {
    const { choices, notation, expected } = OPTIONS[name.text];
    const type =
      choices?.map((each) => `'${each}'`).join(' | ') ??
      (['order', 'distance'].includes(expected) && 'number');
    return {
      name: name.text,
      description: jsDoc[0].comment,
      type: type ? { text: type } : undefined,
      attribute: notation && kebab(name.text),
    };
  });
}

/** The element passes these on to its session, so they are read from the interfaces that declare them. */
function membersOf(declaration) {
  return declaration.members.map(({ name, jsDoc, parameters, type }) => ({
    name: name.text,
    description: jsDoc[0].comment,
    ...(parameters
      ? {
          kind: 'method',
          parameters: parameters.map((each) => ({
            name: each.name.text,
            optional: !!each.questionToken,
            type: { text: each.type.getText() },
          })),
          return: { type: { text: type.getText() } },
        }
      : { kind: 'field', readonly: true, type: { text: type.getText() } }),
  }));
}

/** Likewise for the data attributes. Each has the type of its parser's parameter. */
function dataPropertiesOf(declaration) {
  const { statements } = declaration.getSourceFile();
  return declaration.initializer.properties.map(({ name, jsDoc, initializer }) => {
    const parser = statements.find((each) => each.name?.text === initializer.text);
    return {
      name: name.text,
      description: jsDoc[0].comment,
      type: { text: parser.parameters[0].type.getText() },
      attribute: kebab(name.text),
    };
  });
}

const properties = [];
const delegated = [];

export default {
  globs: [
    ELEMENT_FILE,
    'src/element/data-attributes.ts',
    'src/model/options.ts',
    'src/api/methods.ts',
  ],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [
    {
      name: 'public-surface',
      analyzePhase({ ts, node }) {
        if (ts.isVariableDeclaration(node) && /_OPTIONS$/.test(node.name.getText())) {
          properties.push(...optionsOf(node));
        } else if (ts.isVariableDeclaration(node) && node.name.getText() === 'DATA_PROPERTIES') {
          properties.push(...dataPropertiesOf(node));
        } else if (ts.isInterfaceDeclaration(node) && /Methods$/.test(node.name.text)) {
          delegated.push(...membersOf(node));
        }
      },
      packageLinkPhase({ customElementsManifest: manifest }) {
        manifest.modules = manifest.modules.filter(({ path }) => path === ELEMENT_FILE);
        const [module] = manifest.modules;
        const element = module.declarations.find(({ tagName }) => tagName);
        module.declarations = [element];
        element.members = element.members.filter(({ name }) => !name.startsWith('#'));
        const own = new Set(element.members.map(({ name }) => name));
        element.members.push(...delegated.filter(({ name }) => !own.has(name)));
        for (const property of properties) {
          const { name, attribute, ...rest } = property;
          element.members.push({ kind: 'field', ...property });
          if (attribute) element.attributes.push({ name: attribute, fieldName: name, ...rest });
        }
        module.path = 'dist/knn-classifier.js';
        module.exports = [
          { kind: 'js', name: element.name, declaration: { name: element.name } },
          {
            kind: 'custom-element-definition',
            name: element.tagName,
            declaration: { name: element.name },
          },
        ];
      },
    },
  ],
};
