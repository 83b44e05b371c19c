import { distinct, groupBy } from "../../../data/lists.ts";
import type { ClusterContents } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { secretFinder } from "../../../secrets/known.ts";
import { isSecretKey } from "../../../secrets/names.ts";
import { LEFT_OUT, outlineOf, tokensIn } from "../../../secrets/outline.ts";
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

const PATH_WORD =
  /^(projects|locations|topics|subscriptions|queues|secrets|versions|cloudsql|storage\.googleapis\.com)$/;
const KNOWN_HOST = /^(localhost|127\.0\.0\.1)$|\.(run\.app|cloudfunctions\.net)$/;
/** Whom a grant is for, which is no value of a workload's. */
const IDENTITY = /^members?\b/;

type Parts = NonNullable<SettingText["parts"]>;

type Holder = Pick<TerraformResource, "address" | "settings" | "variables">;

type Screen = (holder: Pick<Holder, "settings">) => StoredSetting[];

interface StoredSetting extends Pick<SettingText, "path" | "name" | "parts"> {
  same_as?: string;
  is_outline?: true;
}

interface Screening {
  declaredSecrets: string[];
  /** Gives those of these variables that the project's code uses as secrets. */
  usedAsSecrets(variables: string[]): Set<string>;
  /** For the generator alone. Whatever is saved or shown has outlines. */
  withTexts?: boolean;
}

/**
 * Gives the settings that may be stored, now that the whole project has been read. One loses its text if that holds what
 * is a secret anywhere else, or is not committed and says more than the resources' names do.
 */
export function settingsScreen(
  resources: TerraformResource[],
  clusters: ReadCluster[],
  { declaredSecrets, usedAsSecrets, withTexts }: Screening,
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
  const isTold = (word: string) => words.has(word) || COMMON_WORD.test(word);
  // A value that is made of the system's own names is no secret, whatever the code does with it.
  const saysMore = ({ parts }: SettingText) =>
    parts?.every((part) => typeof part === "string") &&
    !STORE_URL.test(`${parts[0]}`) &&
    !wordsIn(parts.join("")).every(isTold);
  const candidates = holders.flatMap(({ settings = [] }) =>
    settings.filter(saysMore).flatMap(({ name }) => name ?? []),
  );
  const inCode = usedAsSecrets(distinct(candidates));
  const named = holders.flatMap(({ variables = [] }) =>
    [...variables].filter(
      ({ name, value }) => isSecretKey(name) || (inCode.has(name) && !wordsIn(value).every(isTold)),
    ),
  );
  const secrets = [...declaredSecrets, ...named.map(({ value }) => value)].flatMap(secretsInValue);
  const holdsSecret = secretFinder(secrets.filter((secret) => !identifiers.has(secret)));
  const partsOf = (setting: SettingText): SettingText["parts"] => {
    const { name, parts, isUncommitted } = setting;
    if (inCode.has(name ?? "") && saysMore(setting)) return [{ secret: true }];
    const texts = parts?.filter((part) => typeof part === "string") ?? [];
    if (texts.some((text) => holdsSecret(text.replace(STORE_URL, ""))))
      return name === undefined ? undefined : [{ secret: true }];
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
    const whole = { path: setting.path, name: setting.name, parts, same_as };
    if (withTexts || !parts || IDENTITY.test(setting.path)) return whole;
    const outline = outlineParts(parts, words);
    return outline.every((part, at) => part === parts[at]) ? whole : { ...whole, parts: outline, is_outline: true };
  };
  return ({ settings = [] }) => settings.map(stored);
}

/** What the links are read from: the system's own names, where they stand. Of a text that names nothing, nothing. */
function outlineParts(parts: Parts, words: Set<string>): Parts {
  const isName = (token: string) => {
    const own = wordsIn(token).filter((word) => !COMMON_WORD.test(word));
    return KNOWN_HOST.test(token) || (own.length > 0 && own.every((word) => words.has(word)));
  };
  const isShown = (token: string) => isName(token) || PATH_WORD.test(token);
  const [only] = parts;
  if (parts.length === 1 && typeof only === "string" && !STORE_URL.test(only) && !tokensIn(only).some(isName))
    return [only && LEFT_OUT];
  return parts.map((part) => (typeof part === "string" ? outlineOf(part, isShown) : part));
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
