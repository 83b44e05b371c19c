import table from "../../../../design-refs/amplify/client-shapes.yaml";
import { entryIn } from "../../../data/values.ts";

/** client-shapes.yaml says what each key means. */
export interface Shape {
  members?: Record<string, Shape>;
  gone?: Record<string, string>;
  otherwise?: string;
  values?: Record<string, string>;
  takes?: Shape[];
  channels?: Record<string, Shape>;
  returns?: Shape | undefined;
  passes?: Shape;
  object?: string;
  text?: string;
  flag?: string;
  promise?: string;
  folder?: { pattern: string; form: string };
  besideOutputs?: string;
  unless?: string;
}

export const SHAPES = table as {
  modules: Record<string, Shape>;
  unknown: Shape;
  distinctive: { pattern: string; name: string; form: string; unless: string }[];
};

/** What amplify_outputs.json holds. */
export const OUTPUTS: Shape = {};

/** A category's own package, and its entry points for a server or a provider, export what its subpath does. */
export function moduleShape(specifier: string): Shape | undefined {
  if (specifier.endsWith("amplify_outputs.json")) return { members: { default: OUTPUTS } };
  return entryIn(SHAPES.modules, specifier.replace(/^@/, "").replace(/(\/(server|cognito|s3))+$/, ""));
}
