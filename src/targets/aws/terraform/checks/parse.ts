import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { distinct, groupBy } from "../../../../data/lists.ts";
import { readText } from "../../../../project/text.ts";
import { inspectRoot } from "../../../../terraform/index.ts";
import type { ParsedRoot } from "./root.ts";

export async function parseRoot(
  folder: string,
  root: string,
  isExcluded: (file: string) => boolean,
  vars: Record<string, string> = {},
): Promise<ParsedRoot> {
  const inspection = await inspectRoot({
    project: folder,
    root,
    vars,
    varFiles: [],
    stateFiles: [],
    isExcluded,
    adapter: () => undefined,
  });
  const { resources } = inspection;
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  const byType = groupBy(resources, ({ type }) => type);
  const pointing = groupBy(
    resources.flatMap((from) => from.references.map(({ address }) => ({ from, address }))),
    ({ address }) => address,
  );
  return {
    ...inspection,
    folder: `${root}/`,
    textOf(path) {
      const file = join(folder, root, path);
      return !path.includes("..") && existsSync(file) && statSync(file).isFile() ? readText(file) : undefined;
    },
    ofType: (...types) => types.flatMap((type) => byType.get(type) ?? []),
    targets: ({ references }, path) =>
      references
        .filter((reference) => `${reference.path}.`.startsWith(`${path}.`))
        .flatMap(({ address }) => byAddress.get(address) ?? []),
    referrers: ({ address }, type) =>
      distinct((pointing.get(address) ?? []).map(({ from }) => from)).filter((from) => !type || from.type === type),
  };
}
