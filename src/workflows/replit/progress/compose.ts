import { listAt, textAt, valueAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { asRecord } from "../../../sources/app/project/manifests.ts";
import { type Checkout, parsed } from "./checkout.ts";

const FILES = ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"];
const POSTGRES_URL = /^postgres[\w+]*:\/\/(?:([\w-]+)(?::.*)?@)?([\w.-]+)(?::(\d+))?\/([\w-]+)/;
const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0)$/;
const POSTGRES_PORT = "5432";

/** Where the Compose file disagrees with the Dockerfile, or with its own services. */
export function composeFaults(project: Checkout): string[] {
  const file = FILES.find((name) => project.text(name) !== undefined);
  if (!file) return [];
  const config = parsed(project, [file]);
  if (typeof config === "string") return [config];
  const services = asRecord(config.services);
  return Object.entries(services).flatMap(([name, service]) => {
    const folder = textAt(service, "build") || textAt(service, "build", "context");
    if (!/^\.\/?$/.test(folder ?? "") || valueAt(service, "network_mode")) return [];
    const dockerfile = project.text(textAt(service, "build", "dockerfile") || "Dockerfile") ?? "";
    const faults = [portFault(service, dockerfile), ...databaseFaults(service, services)];
    return faults.flatMap((fault) => (fault ? `The service ${name} of ${file} ${fault}` : []));
  });
}

function environmentOf(service: unknown): Record<string, string> {
  const given = valueAt(service, "environment");
  const pairs = Array.isArray(given)
    ? given.map((line) => String(line).split(/=(.*)/s))
    : Object.entries(asRecord(given));
  return Object.fromEntries(pairs.map(([name, value]) => [name, String(value ?? "")]));
}

function portFault(service: unknown, dockerfile: string): string | undefined {
  const published = listAt(service, "ports").map((port) =>
    String(valueAt(port, "target") ?? port).replace(/^.*:(?!-)|\/\w+$/g, ""),
  );
  const stage =
    dockerfile
      .replace(/\\\r?\n/g, " ")
      .split(/^[ \t]*FROM\s/im)
      .at(-1) ?? "";
  const numbers = (pattern: RegExp) => [...stage.matchAll(pattern)].map(([, port = ""]) => port);
  const { PORT } = environmentOf(service);
  const listened = [
    numbers(/^\s*(?:CMD|ENTRYPOINT)\b.*?(?:[\d\]]:|port\W+|-p\W+)(\d{2,5})\b/gim),
    PORT === undefined ? [] : [PORT],
    numbers(/^\s*ENV\b.*\sPORT[= ]"?(\d+)/gim).slice(-1),
    numbers(/^\s*EXPOSE\s+(\d+)/gim),
  ].find((ports) => ports.length > 0);
  const isKnown = listened && published.length > 0 && [...listened, ...published].every((port) => /^\d+$/.test(port));
  if (!isKnown || valueAt(service, "command") || published.some((port) => listened.includes(port))) return undefined;
  return `publishes the container's port ${listed(published)}, and the app listens on ${listed(listened)}. Publish that one.`;
}

function databaseFaults(service: unknown, services: Record<string, unknown>): (string | undefined)[] {
  return Object.entries(environmentOf(service)).map(([variable, value]) => {
    const [, user, host, port = POSTGRES_PORT, database] = POSTGRES_URL.exec(value) ?? [];
    if (!host || (host.includes(".") && !LOOPBACK.test(host))) return undefined;
    const [, server] = Object.entries(services).find(([name, one]) => hostNamesOf(name, one).includes(host)) ?? [];
    if (!server)
      return `has the host ${host} in ${variable}, which ${LOOPBACK.test(host) ? "is its own container" : "no service has"}. Name the database's service.`;
    if (!/^postgres(:|$)/.test(textAt(server, "image") ?? "") || valueAt(server, "command")) return undefined;
    const { POSTGRES_USER = "postgres", POSTGRES_DB = POSTGRES_USER, PGPORT = POSTGRES_PORT } = environmentOf(server);
    const [part, found, expected] =
      [
        ["port", port, PGPORT],
        ["user", user ?? POSTGRES_USER, POSTGRES_USER],
        ["database", database, POSTGRES_DB],
      ].find(([, ours, theirs]) => ours !== theirs && !theirs?.includes("$")) ?? [];
    return part && `has the ${part} ${found} in ${variable}, and ${host} has ${expected}. Make them the same.`;
  });
}

function hostNamesOf(name: string, service: unknown): unknown[] {
  const aliases = Object.values(asRecord(valueAt(service, "networks"))).flatMap((one) => listAt(one, "aliases"));
  return [name, textAt(service, "container_name"), textAt(service, "hostname"), ...aliases];
}
