import { distinct, groupBy } from "../../../data/lists.ts";
import type { ClusterContents } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { secretFinder } from "../../../secrets/known.ts";
import { isSecretKey } from "../../../secrets/names.ts";
import { STORE_URL, secretsInValue } from "../../../terraform/secrets/settings.ts";
import type { SettingText, TerraformResource } from "../../../terraform/types.ts";
import type { ReadCluster } from "./manifests.ts";
import { nameResolver } from "./names.ts";

/** The attributes that say which resource is meant, and where. */
const IDENTIFIER =
  /^(name|(account|secret|repository|instance)_id|project|region|location|zone|ur[il]|email|connection_name|host|port|\w*ip_address)$/;
/** The words round a resource's name in its URLs. */
const COMMON_WORD =
  /^(true|false|\d{0,3}|https?|gs|projects|locations|topics|subscriptions|queues|cloudsql|storage|googleapis|com|svc|cluster|local)$/i;

type Holder = Pick<TerraformResource, "address" | "settings" | "variables">;

type Screen = (holder: Pick<Holder, "settings">) => StoredSetting[];

interface StoredSetting extends Pick<SettingText, "path" | "name" | "parts"> {
  same_as?: string;
}

/**
 * Gives the settings that may be stored, now that the whole project has been read. One loses its text if that holds what
 * is a secret anywhere else, or is not committed and says more than the resources' names do.
 */
export function settingsScreen(
  resources: TerraformResource[],
  clusters: ReadCluster[],
  declaredSecrets: string[],
): Screen {
  const inPods = clusters.flatMap(({ cluster, workloads }) =>
    workloads.flatMap(({ name, containers }) =>
      containers.map((each) => ({ ...each, address: `${cluster} ${name} ${each.name}` })),
    ),
  );
  const holders: Holder[] = [...resources, ...inPods];
  const identifiers = new Set(
    resources.flatMap(({ config, provider }) =>
      [config, provider].flatMap(Object.entries).flatMap(([key, value]) => (IDENTIFIER.test(key) ? String(value) : [])),
    ),
  );
  const services = clusters.flatMap((each) => each.services).map(({ name, port }) => `${name}:${port}`);
  const words = new Set([...identifiers, ...services].flatMap(wordsIn));
  const named = holders.flatMap(({ variables = [] }) => [...variables].filter(({ name }) => isSecretKey(name)));
  const secrets = [...declaredSecrets, ...named.map(({ value }) => value)].flatMap(secretsInValue);
  const holdsSecret = secretFinder(secrets.filter((secret) => !identifiers.has(secret)));
  const partsOf = ({ name, parts, isUncommitted }: SettingText): SettingText["parts"] => {
    const texts = parts?.filter((part) => typeof part === "string") ?? [];
    if (texts.some((text) => holdsSecret(text.replace(STORE_URL, ""))))
      return name === undefined ? undefined : [{ secret: true }];
    const isTold = (word: string) => words.has(word) || COMMON_WORD.test(word);
    return !isUncommitted || STORE_URL.test(texts[0] ?? "") || texts.flatMap(wordsIn).every(isTold) ? parts : undefined;
  };
  const byValue = groupBy(
    holders.flatMap(({ address, settings = [] }) => settings.map((setting) => ({ address, setting }))),
    ({ setting }) => setting.digest,
  );
  const stored = (setting: SettingText): StoredSetting => {
    const parts = partsOf(setting);
    const isWritten = parts?.every((part) => typeof part === "string");
    const [first, second] = (setting.digest && !isWritten && byValue.get(setting.digest)) || [];
    const same_as = first && second && `${first.address} ${first.setting.path}`;
    return { path: setting.path, name: setting.name, parts, same_as };
  };
  return ({ settings = [] }) => settings.map(stored);
}

/** The clusters as the inventory has them: each container's settings screened, with the resources that they name. */
export function withStoredSettings(
  clusters: ReadCluster[],
  resources: TerraformResource[],
  screen: Screen,
): ClusterContents[] {
  const namedBy = nameResolver(resources);
  const stored = ({ variables, ...container }: ReadCluster["workloads"][number]["containers"][number]) => {
    const named = groupBy(
      namedBy({ config: {}, references: [], variables, settings: container.settings }),
      ({ path }) => path,
    );
    const refersTo = (path: string) =>
      named.has(path) ? distinct(named.get(path)?.map(({ address }) => address) ?? []) : undefined;
    return { ...container, settings: screen(container).map((each) => ({ ...each, refers_to: refersTo(each.path) })) };
  };
  return clusters.map((cluster) => ({
    ...cluster,
    workloads: cluster.workloads.map((workload) => ({ ...workload, containers: workload.containers.map(stored) })),
  }));
}

function wordsIn(text: string): string[] {
  return text.split(/[^\p{L}\p{N}]+/u);
}
