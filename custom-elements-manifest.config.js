const ELEMENT_FILE = 'src/element/element.ts';

const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The element defines a property per option at run time, so they are read from the options' table. */
function optionsOf(ts, declaration) {
  return declaration.initializer.properties.map(({ name, jsDoc, initializer }) => {
    const kind = ts.isCallExpression(initializer) ? initializer.expression.text : undefined;
    const choices =
      kind === 'choice' && initializer.arguments[0].elements.map((each) => each.getText());
    return {
      name: name.text,
      description: jsDoc[0].comment,
      type: kind && { text: choices ? choices.join(' | ') : 'number' },
      attribute: kind || /\bparse:/.test(initializer.getText()) ? kebab(name.text) : undefined,
    };
  });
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

export default {
  globs: [ELEMENT_FILE, 'src/element/data-attributes.ts', 'src/learn/options.ts'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [
    {
      name: 'public-surface',
      analyzePhase({ ts, node }) {
        if (ts.isVariableDeclaration(node) && /_OPTIONS$/.test(node.name.getText())) {
          properties.push(...optionsOf(ts, node));
        } else if (ts.isVariableDeclaration(node) && node.name.getText() === 'DATA_PROPERTIES') {
          properties.push(...dataPropertiesOf(node));
        }
      },
      packageLinkPhase({ customElementsManifest: manifest }) {
        manifest.modules = manifest.modules.filter(({ path }) => path === ELEMENT_FILE);
        const [module] = manifest.modules;
        const [element] = module.declarations;
        element.members = element.members.filter(({ name }) => !name.startsWith('#'));
        for (const property of properties) {
          const { name, attribute, ...rest } = property;
          element.members.push({ kind: 'field', ...property });
          if (attribute) element.attributes.push({ name: attribute, fieldName: name, ...rest });
        }
        module.path = 'dist/lib/index.js';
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
