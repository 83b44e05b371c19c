import { isObject } from "../../../data/values.ts";
import type { Container, Containers, EnvironmentVariable } from "../../../infra/containers.ts";
import { type Field, mapField, unknown } from "../../../infra/field.ts";
import type { ValueTemplate } from "../../../infra/templates.ts";
import { REDACTED } from "../../../terraform/types.ts";
import { addressesOf, amountAt, literalField } from "./literals.ts";
import { readProbes } from "./probes.ts";
import type { Attributes, ReaderInput } from "./reader.ts";
import { readTemplate } from "./templates.ts";

/** These connect a container to Cloud SQL, and mean nothing anywhere else. */
export const SQL_PROXY = /cloud-sql-proxy|cloudsql-docker/;
const SECRET_NAMES = ["secret", "value_source.0.secret_key_ref.0.secret", "value_from.0.secret_key_ref.0.name"];
const FETCHED = "secret_environment_variables";
const SQL_SOCKETS = "/cloudsql";

type SettingReader = (path: string, name?: string) => ValueTemplate | undefined;

/** The containers of a Cloud Run revision or task, in either API. */
export function readContainers(input: ReaderInput, revision: Attributes): Containers {
  const isProxy = (container: Attributes) => SQL_PROXY.test(container.text("image") ?? "");
  const proxy = revision.blocks("containers").find(isProxy);
  const proxied = proxy?.targets().filter(({ type }) => type === "google_sql_database_instance");
  return {
    containers: revision
      .blocks("containers")
      .filter((container) => !isProxy(container))
      .sort((a, b) => Number(b.has("ports")) - Number(a.has("ports")))
      .map((container, at) =>
        readContainer(container, at === 0, (path, name) => readTemplate(input, container, path, { name, proxied })),
      ),
    volumes: revision.blocks("volumes").map((volume) => ({
      name: String(volume.get("name")),
      isScratch: volume.has("empty_dir"),
      refersTo: addressesOf(volume.targets()),
    })),
  };
}

/** A function's or an App Engine version's code, whose variables are a map and whose secrets are blocks. */
export function readDeployedCode(input: ReaderInput, settings: Attributes, path: string): Containers {
  const map = settings.get(path);
  const unread = unknown(`The names in ${path} could not be read.`);
  const plain = Object.entries(isObject(map) ? map : {}).map(([name, value]) =>
    name === "" || name === REDACTED
      ? unread
      : settings.implied({
          name,
          value: value === "" ? [] : readTemplate(input, settings, path, { name }),
          sameAs: settings.setting(path, name)?.same_as,
          refersTo: addressesOf(settings.targets(`${path}.${name}`)),
        }),
  );
  const secrets = settings.blocks(FETCHED).map((secret) => readSecretVariable(settings, FETCHED, secret));
  return { containers: [{ environment: [...(map === undefined || isObject(map) ? plain : [unread]), ...secrets] }] };
}

function readContainer(container: Attributes, takesRequests: boolean, readSetting: SettingReader): Container {
  const port = amountAt(container, "ports.0.container_port");
  const words = (path: string) => {
    const list = container.get(path);
    if (Array.isArray(list)) return list.map((_, at) => readSetting(`${path}.${at}`));
    return list === undefined ? undefined : [undefined];
  };
  return {
    image: literalField(container, "image"),
    port,
    ...(takesRequests && readProbes(container, port)),
    command: words("command"),
    args: words("args"),
    environment: container.blocks("env").map((variable) => readVariable(container, variable, readSetting)),
    mounts: container
      .blocks("volume_mounts")
      .map((mount) => ({ volume: String(mount.get("name")), path: literalField(mount, "mount_path") }))
      .filter(({ path }) => path.value !== SQL_SOCKETS),
  };
}

function readVariable(
  container: Attributes,
  variable: Attributes,
  readSetting: SettingReader,
): Field<EnvironmentVariable> {
  if (variable.has("value_source") || variable.has("value_from")) return readSecretVariable(container, "env", variable);
  const [isEmpty, refersTo] = [!variable.has("value"), addressesOf(variable.targets())];
  return mapField(literalField(variable, "name"), (name) => ({
    name,
    value: isEmpty ? [] : readSetting("env", name),
    sameAs: container.setting("env", name)?.same_as,
    refersTo,
  }));
}

function readSecretVariable(holder: Attributes, list: string, variable: Attributes): Field<EnvironmentVariable> {
  const refersTo = addressesOf(variable.targets());
  // The inventory shows which secret it is, for one that is declared elsewhere.
  for (const path of SECRET_NAMES) variable.get(path);
  return mapField(literalField(variable, list === FETCHED ? "key" : "name"), (name) => ({
    name,
    isSecret: true,
    sameAs: holder.setting(list, name)?.same_as,
    refersTo,
  }));
}
