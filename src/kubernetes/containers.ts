import { atPath, listAtPath } from "../data/paths.ts";
import { entriesAt, isObject } from "../data/values.ts";
import { mayBeSecretName } from "../secrets/names.ts";
import { plainVariablesOf, settingTextsOf } from "../terraform/secrets/settings.ts";
import type { JsonObject, PlainVariable, SettingText } from "../terraform/types.ts";
import { SECRET_TOKEN } from "../terraform/values/partial.ts";
import { type KubernetesObject, qualified } from "./documents.ts";
import { type Lookup, mountsOf, type PodMount } from "./mounts.ts";

/** What a container is started with. `variables` may hold secrets, so they are in a set, which JSON leaves empty. */
export interface PodContainer {
  name: string;
  is_init?: boolean;
  /** It takes variables from a ConfigMap or a Secret that is not among the manifests. */
  has_unread_variables?: boolean;
  health_path?: string;
  /** An init container that must end before the next starts, and so is no sidecar. */
  runs_to_end?: boolean;
  /** As `uid` or `uid:gid`. */
  user?: string;
  mounts?: PodMount[];
  settings: SettingText[];
  variables: Set<PlainVariable>;
}

/** Each variable's text, or which secret holds it, or null if that is not known. */
type Environment = Map<string, string | { secret: string } | null>;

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
      return found && dataIn(found);
    };
    const { environment, isWhole } = environmentIn(owner, container, lookup);
    const words = (key: string) => listAtPath(container, key).map((word) => expanded(String(word), environment));
    const env = [...environment].map(
      ([name, value]): JsonObject =>
        value && typeof value === "object" ? { name, value_from: value } : { name, value },
    );
    const config = { env, command: words("command"), args: words("args") };
    const isUncommitted = sources.some((each) => each.isUncommitted);
    const { mounts, texts } = mountsOf(pod, container, lookup);
    // A file's source says nothing of the variables, so only now is it counted.
    const isFileUncommitted = sources.some((each) => each.isUncommitted);
    const isInit = listAtPath(pod, "initContainers").includes(container);
    return {
      name: qualified("default", atPath(container, "name") ?? ""),
      is_init: isInit || undefined,
      runs_to_end: (isInit && !isSidecar(container)) || undefined,
      user: userOf(pod, container),
      has_unread_variables: !isWhole || undefined,
      health_path: /^\/[\w./-]{0,40}$/.exec(String(atPath(container, "readinessProbe.httpGet.path")))?.[0],
      mounts: mounts.length > 0 ? mounts.map((mount) => readableBy(pod, container, mount)) : undefined,
      settings: [
        ...settingTextsOf(config).map((setting): SettingText => {
          if (setting.path.endsWith("value_from")) return { ...setting, parts: [{ secret: true }] };
          const isFilledIn = setting.name !== undefined && PLACEHOLDER.test(String(setting.parts));
          return { ...setting, parts: isFilledIn ? undefined : setting.parts, isUncommitted };
        }),
        ...[...texts].map(([path, text]) => ({ path, parts: [text], isUncommitted: isFileUncommitted })),
      ],
      variables: new Set(plainVariablesOf(config)),
    };
  };
}

export function isSidecar(initContainer: unknown): boolean {
  return atPath(initContainer, "restartPolicy") === "Always";
}

/** What is written in base64 is given as bytes. */
function dataIn({ kind, body }: KubernetesObject): Map<string, unknown> {
  const [encoded, plain] = kind === "Secret" ? [body.data, body.stringData] : [body.binaryData, body.data];
  const decoded = entriesAt(encoded).map(([key, value]) => [key, Buffer.from(String(value), "base64")] as const);
  return new Map<string, unknown>([...decoded, ...entriesAt(plain)]);
}

function userOf(pod: unknown, container: unknown): string | undefined {
  const [user, group] = ["runAsUser", "runAsGroup"].map((key) => {
    const id = String(atPath(container, "securityContext", key) ?? atPath(pod, "securityContext", key));
    return /^\d{1,10}$/.test(id) ? id : undefined;
  });
  return user && (group ? `${user}:${group}` : user);
}

/** `fsGroup` lets the image's own user read every file, and that user is not known here. */
function readableBy(pod: unknown, container: unknown, mount: PodMount): PodMount {
  if (userOf(pod, container) || atPath(pod, "securityContext.fsGroup") === undefined) return mount;
  return { ...mount, files: mount.files?.map((file) => ({ ...file, mode: file.mode | 0o444 })) };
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
