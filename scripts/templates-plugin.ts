import { parseSync, Visitor, type Plugin } from 'vite';

/** No template has preformatted text, so one space does for a line break and its indentation. */
function compact(text: string, isCss: boolean): string {
  const joined = (isCss ? text.replace(/\/\*[^]*?\*\//g, '') : text).replace(/\n\s*/g, ' ');
  return isCss ? joined.replace(/ ?([{};]) ?|([:,]) /g, '$1$2').replaceAll(';}', '}') : joined;
}

/** Takes the layout and the comments out of Lit's `html`, `svg` and `css` templates, which a minifier leaves alone. */
export function compactTemplates(): Plugin {
  return {
    name: 'compact-templates',
    transform: {
      filter: { id: /\/src\/element\/.*\.ts$/ },
      handler(code, id) {
        const parts: { start: number; end: number; isCss: boolean }[] = [];
        new Visitor({
          TaggedTemplateExpression({ tag, quasi }) {
            const isCss = tag.type === 'Identifier' && tag.name === 'css';
            for (const { start, end } of quasi.quasis) parts.push({ start, end, isCss });
          },
        }).visit(parseSync(id, code).program);
        return parts
          .sort((a, b) => b.start - a.start)
          .reduce(
            (text, { start, end, isCss }) =>
              text.slice(0, start) + compact(text.slice(start, end), isCss) + text.slice(end),
            code,
          );
      },
    },
  };
}
