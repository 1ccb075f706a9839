import { ADD_ON_NAMES, MANIFESTS, TOOLS, TOOLSETS, type ToolName } from '#shared/catalog';
import { ERROR_CODES } from '#shared/errors';
import type { Effect } from '#shared/tools/definition';
import { describeValues, inputSchemaOf, outputSchemaOf, type JsonSchema } from '#shared/tools/json-schema';

const EFFECTS: Record<Effect, string> = {
  read: 'Reads only.',
  adjust: 'Sets something.',
  act: 'Acts on each call.',
  stop: 'Stops something.',
  destroy: 'Can lose data.',
  motion: 'Moves the robot.',
};

const escape = (text: string): string => text.replaceAll(/[<*|]/g, '\\$&');

function fieldsOf({ properties = {}, required = [] }: JsonSchema): string {
  const describe = ([name, field]: [string, JsonSchema]): string => {
    const inner = field.items ?? field;
    const nested = inner.properties ? (field.items ? `[${fieldsOf(inner)}]` : `{${fieldsOf(inner)}}`) : '';
    return `${name}${required.includes(name) ? '' : '?'}${nested}`;
  };
  return Object.entries(properties)
    .filter(([name]) => name !== 'simulated')
    .map(describe)
    .join(', ');
}

function section(name: ToolName): string {
  const tool = TOOLS[name];
  const { properties = {}, required = [] } = inputSchemaOf(tool);
  const rows = Object.entries(properties).map(([key, schema]) => {
    const fallback =
      'default' in schema ? `\`${JSON.stringify(schema.default)}\`` : required.includes(key) ? 'required' : 'none';
    return `| \`${key}\` | ${describeValues(schema)} | ${fallback} | ${escape(schema.description ?? '')} |`;
  });
  return [
    `### ${name}`,
    `${escape(tool.description)} _${EFFECTS[tool.effect]}_`,
    ...(rows.length > 0
      ? [['| Argument | Values | Default | |', '| --- | --- | --- | --- |', ...rows].join('\n')]
      : []),
    `Result: \`${fieldsOf(outputSchemaOf(tool))}\`${tool.imageField ? ', and an image' : ''}`,
  ].join('\n\n');
}

/** The text of docs/tools.md. */
export function toolReference(): string {
  const links = (toolset: keyof typeof TOOLSETS): string =>
    TOOLSETS[toolset].map((name) => `[${name}](#${name})`).join(', ');
  return `# Tools

\`npm run docs\` writes this page from the tool definitions.

- A result is both structured content and the same object as JSON text. A field marked \`?\` can be absent. Results from the simulator carry \`simulated: true\`.
- A motion that ends early is a normal result with \`ok: false\`, a \`note\` and a \`reason\`: \`timeout\`, \`max_ticks_reached\`, \`stalled\` or \`stopped\`. \`power_cap\` is there when the person's cap lowered a power.
- Any other failure is an error whose text is \`CODE: what happened. What to do.\`
- \`"40"\`, \`"false"\`, \`"b"\`, a list written as a JSON string, and \`null\` for absent are all accepted. An unknown argument is refused.

## Toolsets

\`nxt\` (the default): ${links('nxt')}

\`nxt-core\`, for hosts that cap the number of tools: ${links('nxt-core')}

${ADD_ON_NAMES.map((name) => `\`${name}\`, for [${MANIFESTS[name].label}](${name}.md): ${links(name)}`).join('\n\n')}

## Reference

${TOOLSETS.all.map(section).join('\n\n')}

## Error codes

| Code | Meaning |
| --- | --- |
${Object.entries(ERROR_CODES)
  .map(([code, meaning]) => `| \`${code}\` | ${meaning} |`)
  .join('\n')}
`;
}
