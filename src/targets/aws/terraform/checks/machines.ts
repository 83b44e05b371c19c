import { distinctBy } from "../../../../data/lists.ts";
import type { AstBlock } from "../../../../terraform/syntax/ast.ts";
import type { TerraformResource } from "../../../../terraform/types.ts";
import { blockOf } from "./design.ts";
import { textsIn } from "./literals.ts";
import type { ParsedRoot } from "./root.ts";

const USER_DATA = ["user_data", "user_data_base64"];
const ASSIGNMENT = /(?<![\w$.-])[A-Za-z_]\w*(?==|: )/g;

export interface Machine {
  /** The instance or the scaling group. */
  resource: TerraformResource;
  /** What describes its instances: itself, or its launch template. */
  launch: TerraformResource;
  role: TerraformResource | undefined;
  /** The text of its user data and of the files that this names, less comments. */
  script: string;
  /** The values that it passes to a template, by name. */
  inputs: [name: string, text: string][];
}

export function machinesIn(root: ParsedRoot): Machine[] {
  const all = root.ofType("aws_instance", "aws_autoscaling_group");
  return distinctBy(all, ({ address }) => blockOf(address)).map((resource) => {
    const [launch = resource] = root.targets(resource, "launch_template");
    const [role] = root.targets(launch, "iam_instance_profile").flatMap((profile) => root.targets(profile, "role"));
    return { resource, launch, role, ...userDataOf(root, launch) };
  });
}

/** The name of each `NAME=value` of a script, and of each `NAME: value` of the YAML in one. */
export function assignedIn(script: string): string[] {
  return script.match(ASSIGNMENT) ?? [];
}

export function blockFor(root: ParsedRoot, { type, name }: TerraformResource): AstBlock | undefined {
  return root.blocks.find((block) => block.type === "resource" && block.labels.join(".") === `${type}.${name}`);
}

/** User data nearly always holds a value that only an apply gives, so it is read as it is written. */
function userDataOf(root: ParsedRoot, launch: TerraformResource): Pick<Machine, "script" | "inputs"> {
  const own = USER_DATA.flatMap((key) => blockFor(root, launch)?.attributes.get(key)?.value ?? []);
  const named = new Set(JSON.stringify(own).match(/\w+/g));
  const locals = root.blocks
    .filter(({ type }) => type === "locals")
    .flatMap(({ attributes }) => [...attributes].flatMap(([name, { value }]) => (named.has(name) ? value : [])));
  const written = [...own, ...locals].flatMap((expression) => textsIn(expression, ""));
  const texts = written.flatMap(([name, text]) => (name ? [] : (root.textOf(text) ?? text)));
  return {
    script: texts
      .join("\n")
      .replace(/^[ \t]*#.*/gm, "")
      .trim(),
    inputs: written.filter(([name]) => name),
  };
}
