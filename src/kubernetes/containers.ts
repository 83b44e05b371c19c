import { atPath, listAtPath } from "../data/paths.ts";
import { entriesAt, isObject } from "../data/values.ts";
import { mayBeSecretName } from "../secrets/names.ts";
import { redactText } from "../terraform/secrets/redact.ts";
import { plainVariablesOf, settingTextsOf } from "../terraform/secrets/settings.ts";
import type { JsonObject, PlainVariable, SettingText } from "../terraform/types.ts";
import { SECRET_TOKEN } from "../terraform/values/partial.ts";
import { type KubernetesObject, qualified } from "./documents.ts";

/** What a container is started with. `variables` may hold secrets, so they are in a set, which JSON leaves empty. */
export interface PodContainer {
  name: string;
  is_init?: boolean;
  /** It takes variables from a ConfigMap or a Secret that is not among the manifests. */
  has_unread_variables?: boolean;
  health_path?: string;
  /** Where a volume is mounted that does not start empty. */
  mounts?: string[];
  settings: SettingText[];
  variables: Set<PlainVariable>;
}

/** Each variable's text, or which secret holds it, or null if that is not known. */
type Environment = Map<string, string | { secret: string } | null>;
/** The keys and values of a ConfigMap or a Secret. */
type Lookup = (kind: string, name: unknown) => Map<string, unknown> | undefined;

/** What a pipeline fills in before it applies the file. */
const PLACEHOLDER = /\$\{[A-Z_]|\{\{/;
/** Variables that repeat each other would otherwise grow without bound. */
const LONGEST = 10_000;

/** Reads the containers of any workload among these objects. */
export function containerReader(objects: KubernetesObject[]) {
  const byName = new Map(objects.map((object) => [`${object.kind} ${object.name}`, object]));
  return (owner: KubernetesObject, pod: unknown, container: unknown): PodContainer => {
    const sources = [owner];
    const lookup: Lookup = (kind, name) => {
      // An object with no namespace goes wherever it is applied.
      const [found] = [owner.namespace, "default"].flatMap(
        (each) => byName.get(`${kind} ${qualified(each, name)}`) ?? [],
      );
      if (found) sources.push(found);
      return found && new Map([found.body.data, found.body.stringData].flatMap((map) => entriesAt(map)));
    };
    const { environment, isWhole } = environmentIn(owner, container, lookup);
    const words = (key: string) => listAtPath(container, key).map((word) => expanded(String(word), environment));
    const env = [...environment].map(
      ([name, value]): JsonObject =>
        value && typeof value === "object" ? { name, value_from: value } : { name, value },
    );
    const config = { env, command: words("command"), args: words("args") };
    const isUncommitted = sources.some((each) => each.isUncommitted);
    const isKept = (volume: unknown) =>
      listAtPath(pod, "volumes").every((each) => atPath(each, "name") !== volume || !atPath(each, "emptyDir"));
    const mounts = listAtPath(container, "volumeMounts").filter((mount) => isKept(atPath(mount, "name")));
    return {
      name: qualified("default", atPath(container, "name") ?? ""),
      is_init: listAtPath(pod, "initContainers").includes(container) || undefined,
      has_unread_variables: !isWhole || undefined,
      health_path: /^\/[\w./-]{0,40}$/.exec(String(atPath(container, "readinessProbe.httpGet.path")))?.[0],
      mounts: mounts.length > 0 ? mounts.map((mount) => redactText(String(atPath(mount, "mountPath")))) : undefined,
      settings: settingTextsOf(config).map((setting) => {
        if (setting.path.endsWith("value_from")) return { ...setting, parts: [{ secret: true }] };
        const isFilledIn = setting.name !== undefined && PLACEHOLDER.test(String(setting.parts));
        return { ...setting, parts: isFilledIn ? undefined : setting.parts, isUncommitted };
      }),
      variables: new Set(plainVariablesOf(config)),
    };
  };
}

/** The values of the Secrets among the objects, in a set, which JSON leaves empty. */
export function secretsIn(objects: KubernetesObject[]): Set<string> {
  const values = (map: unknown) => entriesAt(map).map(([, value]) => String(value));
  return new Set(
    objects
      .filter(({ kind }) => kind === "Secret")
      .flatMap(({ body }) => [
        ...values(body.stringData),
        ...values(body.data).map((value) => Buffer.from(value, "base64").toString().trim()),
      ]),
  );
}

function environmentIn({ name, namespace }: KubernetesObject, container: unknown, lookup: Lookup) {
  const environment: Environment = new Map();
  const secret = (holder: unknown, key: unknown) => ({ secret: `${qualified(namespace, holder)} ${key}` });
  let isWhole = true;
  for (const source of listAtPath(container, "envFrom")) {
    const ofSecret = atPath(source, "secretRef");
    const reference = ofSecret ?? atPath(source, "configMapRef");
    const found = lookup(ofSecret ? "Secret" : "ConfigMap", atPath(reference, "name"));
    if (!found && atPath(reference, "optional") !== true) isWhole = false;
    for (const [key, value] of found ?? [])
      environment.set(
        `${atPath(source, "prefix") ?? ""}${key}`,
        ofSecret ? secret(atPath(reference, "name"), key) : String(value ?? ""),
      );
  }
  const fields = new Map([
    ["metadata.name", name.replace(/^.*\//, "")],
    ["metadata.namespace", namespace],
  ]);
  for (const variable of listAtPath(container, "env")) {
    const from = (path: string) => atPath(variable, `valueFrom.${path}`);
    const [key, isOptional] = [String(atPath(variable, "name")), from("configMapKeyRef.optional") === true];
    const known = from("configMapKeyRef")
      ? lookup("ConfigMap", from("configMapKeyRef.name"))?.get(String(from("configMapKeyRef.key")))
      : fields.get(String(from("fieldRef.fieldPath")));
    if (from("secretKeyRef")) environment.set(key, secret(from("secretKeyRef.name"), from("secretKeyRef.key")));
    else if (!atPath(variable, "valueFrom"))
      environment.set(key, expanded(String(atPath(variable, "value") ?? ""), environment));
    else if (known !== undefined || !isOptional) environment.set(key, known === undefined ? null : String(known));
  }
  return { environment, isWhole };
}

/** Kubernetes puts a variable's value in place of `$(NAME)`, which ECS does not. */
function expanded(text: string, environment: Environment): string | null {
  const held = (name: string) => (mayBeSecretName(name) && environment.has(name) ? {} : environment.get(name));
  const names = Array.from(text.matchAll(/\$\((\w+)\)/g), ([, name = ""]) => name);
  if (text.length > LONGEST || names.some((name) => held(name) === null)) return null;
  const whole = text.replace(/\$\$|\$\((\w+)\)/g, (written, name?: string) =>
    name === undefined ? "$" : isObject(held(name)) ? SECRET_TOKEN : String(held(name) ?? written),
  );
  return whole.length > LONGEST ? null : whole;
}
