import { distinct } from "../../../../data/lists.ts";
import { valueAt } from "../../../../data/values.ts";
import { word, words } from "../project/manifests.ts";
import type { ScanReport } from "../report.ts";
import { SIGNS } from "./catalogue.ts";
import type { Survey } from "./survey.ts";
import { textsMatching } from "./texts.ts";

export function readReplit({ project }: Survey): ScanReport["replit"] {
  const { files, config } = project;
  const own = new RegExp(SIGNS.files.join("|"));
  const found = [...files.all, ...files.leftOut.map(({ path }) => path)].flatMap((path) => {
    const match = own.exec(path);
    return match ? [path.slice(0, match.index + match[0].length)] : [];
  });
  const connectors = textsMatching(files.sources.values(), /(?<=connector_names=)[\w-]+/).map(
    ({ found: name }) => name,
  );
  return {
    files: distinct(found).sort(),
    modules: words(config.data.modules),
    nix_channel: word(valueAt(config.data, "nix", "channel")),
    nix_packages: config.nixPackages,
    deployment_target: word(valueAt(config.data, "deployment", "deploymentTarget")),
    public_dir: word(valueAt(config.data, "deployment", "publicDir")),
    integrations: words(valueAt(config.data, "agent", "integrations")),
    connectors: distinct(connectors).sort(),
    env_names: distinct(config.env.map(({ name }) => name))
      .filter(Boolean)
      .sort(),
  };
}
