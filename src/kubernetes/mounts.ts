import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { atPath, listAtPath } from "../data/paths.ts";
import { mayBeSecretName } from "../secrets/names.ts";
import { isPlainText } from "../secrets/plain-text.ts";
import { redactText } from "../terraform/secrets/redact.ts";

/** With neither `scratch` nor `files`, what is mounted there could not be followed. */
export interface PodMount {
  path: string;
  /** The name of the volume, if that starts empty. */
  scratch?: string;
  files?: PodFile[];
  /** The files go beside those that the image has in the folder, and do not replace them. */
  keeps_folder?: boolean;
}

export interface PodFile {
  /** Below the mount. With no `key`, it is the folder for a file of each key, since those are not known. */
  path: string;
  /** As in `Secret shop/keys`. */
  source: string;
  key?: string;
  mode: number;
  is_binary?: boolean;
  /** The path of the setting that has its text. */
  setting?: string;
}

/** The keys and values of a ConfigMap or a Secret. */
export type Lookup = (kind: string, name: unknown) => Map<string, unknown> | undefined;

type FileWithText = PodFile & { text?: string };

const SOURCE_KINDS = { configMap: "ConfigMap", secret: "Secret" };
const DEFAULT_MODE = 0o644;
/** YAML 1.2 reads `0400` as four hundred, where Kubernetes reads it as octal. Nobody means these as they stand. */
const OCTAL_AS_DECIMAL = [400, 440, 444, 500];
const BINARY_NAME = /\.(jks|p12|pfx|der|keytab|keystore|truststore|gpg)$/i;
const PLAIN_PATH = /^(?!(.*\/)?\.\.(\/|$))[\w./@+-]{1,200}$/;
/** Of all the text that one container mounts. It is written into a task definition, whose size is limited. */
const MOST_CHARACTERS = 24_000;

/** A container's mounts, and by each `setting` the text of a file that shows no sign of a secret. */
export function mountsOf(pod: unknown, container: unknown, lookup: Lookup) {
  const texts = new Map<string, string>();
  let room = MOST_CHARACTERS;
  const withoutText = ({ text, ...file }: FileWithText): PodFile => {
    if (text === undefined || text.length > room || mayBeSecretName(file.key ?? "") || !isPlainText(text)) return file;
    const setting = `files.${texts.size}`;
    room -= text.length;
    texts.set(setting, text);
    return { ...file, setting };
  };
  const mounts = listAtPath(container, "volumeMounts").map((mount): PodMount => {
    const [name, subPath] = [atPath(mount, "name"), String(atPath(mount, "subPath") ?? "")];
    const path = posix.normalize(`/${redactText(String(atPath(mount, "mountPath")))}`).replace(/(?<=.)\/$/, "");
    const volume = listAtPath(pod, "volumes").find((each) => atPath(each, "name") === name);
    if (!volume || atPath(mount, "subPathExpr") || !isPlain(posix.join(path, String(name), subPath))) return { path };
    if (Object.hasOwn(volume, "emptyDir")) return { path, scratch: posix.join(String(name), subPath) };
    const found = filesIn(volume, lookup, subPath);
    if (!found?.every((file) => isPlain(file.path) && isPlain(file.key ?? "."))) return { path };
    const one = found.find((file) => file.path === subPath);
    if (one)
      return {
        path: posix.dirname(path),
        files: [withoutText({ ...one, path: posix.basename(path) })],
        keeps_folder: true,
      };
    const below = found.map((file) => ({ ...file, path: posix.relative(`/${subPath}`, `/${file.path}`) || "." }));
    return { path, files: below.filter((file) => !file.path.startsWith("../")).map(withoutText) };
  });
  return { mounts, texts };
}

/** Undefined for a volume that has anything but the keys of ConfigMaps and Secrets. */
function filesIn(volume: unknown, lookup: Lookup, subPath: string): FileWithText[] | undefined {
  const projected = atPath(volume, "projected");
  const found = (projected ? listAtPath(projected, "sources") : [volume]).map((holder) => {
    const [field, kind] = Object.entries(SOURCE_KINDS).find(([each]) => atPath(holder, each)) ?? [];
    if (!field || !kind) return undefined;
    const reference = atPath(holder, field);
    const name = String(atPath(reference, "name") ?? atPath(reference, "secretName"));
    const data = lookup(kind, name);
    if (!isPlain(name) || (!data && atPath(reference, "optional") === true)) return undefined;
    const usual = modeOf(atPath(projected ?? reference, "defaultMode")) ?? DEFAULT_MODE;
    const file = (key: string, path = key, mode = usual): FileWithText => {
      const value = data?.get(key);
      const isBinary = value instanceof Buffer ? !isUtf8(value) : !data && BINARY_NAME.test(key);
      const text = kind === "ConfigMap" && data?.has(key) && !isBinary ? String(value ?? "") : undefined;
      return { path, source: `${kind} ${name}`, key, mode, is_binary: isBinary || undefined, text };
    };
    const items = listAtPath(reference, "items").map((item) =>
      file(String(atPath(item, "key")), String(atPath(item, "path")), modeOf(atPath(item, "mode"))),
    );
    if (items.length > 0) return items;
    if (data) return [...data.keys()].map((key) => file(key));
    return subPath ? [file(subPath)] : [{ path: ".", source: `${kind} ${name}`, mode: usual }];
  });
  return found.every((files) => files !== undefined) ? found.flat() : undefined;
}

function modeOf(written: unknown): number | undefined {
  const isOctal = typeof written === "string" || Number(written) > 0o777 || OCTAL_AS_DECIMAL.includes(Number(written));
  const mode = Number.parseInt(String(written), isOctal ? 8 : 10);
  return mode >= 0 && mode <= 0o777 ? mode : undefined;
}

function isPlain(path: string): boolean {
  return PLAIN_PATH.test(path) && redactText(path) === path;
}
