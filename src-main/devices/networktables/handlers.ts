import type { ToolArguments, ToolName, ToolOutput } from '#shared/catalog';

/** The hub has made `output_dir` a full path. */
export type Arguments<Name extends ToolName> = ToolArguments<Name> & { output_dir: string };

/** One function for each tool of a group. `connected` is added for them. */
export type Handlers<Tools, Context> = {
  [Name in keyof Tools & ToolName]: (
    args: Arguments<Name>,
    context: Context,
  ) => Omit<ToolOutput<Name>, 'connected'> | Promise<Omit<ToolOutput<Name>, 'connected'>>;
};

export type AnyHandler<Context> = (args: never, context: Context) => object | Promise<object>;
