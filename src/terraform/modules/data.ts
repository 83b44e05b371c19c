import { entryIn } from "../../data/values.ts";
import { countSteps } from "../evaluate/scope.ts";
import type { AstBlock } from "../syntax/ast.ts";
import { deepMarks } from "../values/deep.ts";
import { NO_MARKS } from "../values/marks.ts";
import { isNull, mapValue, primitive, type TfValue, type UnknownValue, unknownValue } from "../values/value.ts";
import { BLOCK_STEPS, evaluateBlock, META_ARGUMENTS } from "./body.ts";
import type { ModuleInstance } from "./evaluation.ts";
import { expansionOf } from "./expand.ts";
import { providerOf } from "./provider.ts";

interface DataSourceInputs {
  address: string;
  /** Undefined when the block does not set it. */
  argument(name: string): TfValue | undefined;
  provider(setting: "project" | "region" | "zone"): TfValue | undefined;
}

/** The attributes that follow from a data source's own block, with no call to the cloud. */
export const DERIVED: Record<string, Record<string, (given: DataSourceInputs) => TfValue | undefined>> = {
  google_client_config: {
    project: ({ provider }) => provider("project"),
    region: ({ provider }) => provider("region"),
    zone: ({ provider }) => provider("zone"),
  },
  google_project: {
    project_id: ({ provider }) => provider("project"),
    // It stays unknown, but the text round it is kept: a service's address is made with it.
    number: ({ address }) => ({ ...unknownDataSource(address), origin: { address, attribute: "number" } }),
  },
  google_compute_image: { id: imagePath, self_link: imagePath },
  google_iam_policy: {
    // It is left open and not made JSON text, so that one unknown member does not hide the rest.
    policy_data({ argument }) {
      const bindings = argument("binding");
      return bindings && mapValue([["bindings", bindings]]);
    },
  },
};

export const REMOTE_STATE = "terraform_remote_state";

export function unknownDataSource(address: string): UnknownValue {
  return unknownValue(`${address} is read only by Terraform`);
}

/** A data source of Google's gives back its arguments and what follows from them. All else of it is unknown. */
export function expandData(owner: ModuleInstance, block: AstBlock | undefined, address: string): TfValue {
  const type = block?.labels[0];
  const { remoteState } = owner.evaluation;
  if (!block || !type || !(type.startsWith("google_") || type === REMOTE_STATE)) return unknownDataSource(address);
  const { instances, unknownCount, combine } = expansionOf(block, address, owner.scope);
  if (unknownCount) return unknownDataSource(address);
  countSteps(owner.scope.state, instances.length * BLOCK_STEPS);
  return combine(
    instances.map(({ scope }): TfValue => {
      if (type === REMOTE_STATE) return remoteState?.(block, scope) ?? unknownDataSource(address);
      const { member } = evaluateBlock(block, scope, META_ARGUMENTS);
      const given: DataSourceInputs = {
        address,
        argument: (name) => (isNull(member(name)) ? undefined : member(name)),
        provider(setting) {
          const value = providerOf(owner, block)[setting];
          return value === undefined ? undefined : primitive(value);
        },
      };
      const get = (name: string) =>
        given.argument(name) ?? entryIn(entryIn(DERIVED, type), name)?.(given) ?? unknownDataSource(address);
      return { kind: "lazy", marks: NO_MARKS, get };
    }),
  );
}

/** The path by which a disk could name the same image itself. It shows the operating system. */
function imagePath({ argument }: DataSourceInputs): TfValue | undefined {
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
