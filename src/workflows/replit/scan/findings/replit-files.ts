import { distinct } from "../../../../data/lists.ts";
import { valueAt } from "../../../../data/values.ts";
import { SIGNALS } from "../../../../sources/app/catalogue.ts";
import { nonEmptyString, stringList } from "../../../../sources/app/project/manifests.ts";
import type { ScanReport } from "../../../../sources/app/report.ts";
import type { ScanContext } from "./context.ts";
import { connectorUses } from "./services.ts";

export function readReplit(context: ScanContext): ScanReport["replit"] {
  const { files, config } = context.project;
  const own = new RegExp(SIGNALS.files.join("|"));
  const found = [...files.all, ...files.leftOut.map(({ path }) => path)].flatMap((path) => {
    const match = own.exec(path);
    return match ? [path.slice(0, match.index + match[0].length)] : [];
  });
  const connectors = connectorUses(context).map(({ found: name }) => name);
  return {
    files: distinct(found).sort(),
    modules: stringList(config.data.modules),
    nix_channel: nonEmptyString(valueAt(config.data, "nix", "channel")),
    nix_packages: config.nixPackages,
    deployment_target: nonEmptyString(valueAt(config.data, "deployment", "deploymentTarget")),
    public_dir: nonEmptyString(valueAt(config.data, "deployment", "publicDir")),
    integrations: stringList(valueAt(config.data, "agent", "integrations")),
    connectors: distinct(connectors).sort(),
    env_names: distinct(config.env.map(({ name }) => name))
      .filter(Boolean)
      .sort(),
  };
}
