import { entryIn } from "../../data/values.ts";
import { spend } from "../evaluate/scope.ts";
import type { Block } from "../syntax/ast.ts";
import { deepMarks } from "../values/deep.ts";
import { NO_MARKS } from "../values/marks.ts";
import { dictionary, isNull, primitive, unknown, type Value } from "../values/value.ts";
import { BLOCK_STEPS, contentsOf, META_ARGUMENTS } from "./body.ts";
import type { ModuleInstance } from "./evaluation.ts";
import { providerOf } from "./provider.ts";
import { repetitionOf } from "./repeat.ts";

interface Given {
  /** Undefined when the block does not set it. */
  argument(name: string): Value | undefined;
  provider(setting: "project" | "region" | "zone"): Value | undefined;
}

/** The attributes that follow from a data source's own block, with no call to the cloud. */
export const DERIVED: Record<string, Record<string, (given: Given) => Value | undefined>> = {
  google_client_config: {
    project: ({ provider }) => provider("project"),
    region: ({ provider }) => provider("region"),
    zone: ({ provider }) => provider("zone"),
  },
  google_project: { project_id: ({ provider }) => provider("project") },
  google_compute_image: { id: imagePath, self_link: imagePath },
  google_iam_policy: {
    // It is left open and not made JSON text, so that one unknown member does not hide the rest.
    policy_data({ argument }) {
      const bindings = argument("binding");
      return bindings && dictionary([["bindings", bindings]]);
    },
  },
};

export function unread(address: string): Value {
  return unknown(`${address} is read only by Terraform`);
}

/** A data source of Google's gives back its arguments and what follows from them. All else of it is unknown. */
export function expandData(owner: ModuleInstance, block: Block | undefined, address: string): Value {
  const type = block?.labels[0];
  if (!block || !type?.startsWith("google_")) return unread(address);
  const { copies, doubt, gather } = repetitionOf(block, address, owner.scope);
  if (doubt) return unread(address);
  spend(owner.scope.host, copies.length * BLOCK_STEPS);
  return gather(
    copies.map(({ scope }): Value => {
      const { member } = contentsOf(block, scope, META_ARGUMENTS);
      const given: Given = {
        argument: (name) => (isNull(member(name)) ? undefined : member(name)),
        provider(setting) {
          const value = providerOf(owner, block)[setting];
          return value === undefined ? undefined : primitive(value);
        },
      };
      const get = (name: string) =>
        given.argument(name) ?? entryIn(entryIn(DERIVED, type), name)?.(given) ?? unread(address);
      return { kind: "lazy", marks: NO_MARKS, get };
    }),
  );
}

/** The path by which a disk could name the same image itself. It shows the operating system. */
function imagePath({ argument }: Given): Value | undefined {
  const [project, family, name] = ["project", "family", "name"].map((key) => {
    const value = argument(key);
    return value?.kind === "primitive" ? value : undefined;
  });
  const image = name ?? family;
  if (!image) return undefined;
  const path = `global/images/${name ? "" : "family/"}${image.value}`;
  return project
    ? primitive(`projects/${project.value}/${path}`, deepMarks([project, image]))
    : primitive(path, image.marks);
}
