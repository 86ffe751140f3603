export default {
  globs: ['src/element/element.ts'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [
    {
      name: 'public-surface',
      packageLinkPhase({ customElementsManifest }) {
        const [module] = customElementsManifest.modules;
        const [element] = module.declarations;
        element.members = element.members.filter(({ name }) => !name.startsWith('#'));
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
