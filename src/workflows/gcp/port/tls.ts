import table from "../../../../design-refs/gcp/store-clients.yaml";
import {
  type AstNode,
  assignedValues,
  type CallNode,
  nodesOfKind,
  propertiesIn,
  stringValue,
  templateText,
} from "../../../code/ast.ts";
import { clientCalls } from "../../../code/clients.ts";
import type { CodeSource } from "../../../code/source.ts";
import type { WorkItem } from "../../../generated/gcp/port-plan.ts";
import { linkedTo } from "../../../infra/model.ts";
import { attributeAt, isOn, listOf, type ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import type { TerraformResource } from "../../../terraform/types.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { ProjectCode } from "./project.ts";

type Store = "redis" | "postgres" | "mysql";
type Client = Record<"language" | "modules" | "calls" | "advice", string> & {
  store: Store;
  options: string[];
  plain?: boolean;
};

const CLIENTS = table as Client[];
const NAMES = { redis: "Redis", postgres: "PostgreSQL", mysql: "MySQL" };
const ENGINES = { redis: /redis|valkey/, postgres: /postgres/, mysql: /mysql/ };
const PLAIN_URL = /^redis:\/\/|\bsslmode=disable\b/;
const LOCAL = /^(\w+:\/\/)?(localhost|127\.0\.0\.1)\b/;

/** Each place where a client is made for a store that takes only TLS, unless it already asks for that. */
export function tlsWork(workload: PortedWorkload, code: ProjectCode, root: ParsedRoot): WorkItem[] {
  return connections(workload, code, root)
    .filter(({ tls }) => tls !== "on")
    .map(({ place, method, client, tls }) => ({
      ...{ ...place, product: `${NAMES[client.store]} client`, call: `${method}()` },
      replacement: client.advice,
      difference: "On AWS the store takes only TLS, and a client without it hangs or is refused.",
      playbook: "stores",
      may_stay: tls === "unknown" || undefined,
    }));
}

export function plainConnections(workload: PortedWorkload, code: ProjectCode, root: ParsedRoot): PortFinding[] {
  return connections(workload, code, root)
    .filter(({ tls }) => tls === "off")
    .map(({ place, client }) => ({
      ...{ ...place, id: `${workload.name}:tls` },
      message: `${workload.name} connects to ${NAMES[client.store]} without TLS here, and on AWS that store takes only TLS`,
      advice: `Give it ${client.advice}.`,
    }));
}

/** The stores that it uses, and for which its code shows neither that TLS is on nor that it is off. */
export function unseenTls(workload: PortedWorkload, code: ProjectCode, root: ParsedRoot): string[] {
  const made = connections(workload, code, root);
  const linked = workload.source ? linkedTo(workload.source, "configured-with") : [];
  return tlsOnlyStores(root).flatMap((store) => {
    const own = made.filter(({ client }) => client.store === store);
    const isUsed = linked.some(({ kind }) => kind === (store === "redis" ? "cache" : "database"));
    const isUnseen = own.length > 0 ? own.some(({ tls }) => tls === "unknown") : isUsed;
    return isUnseen ? `${workload.name} to ${NAMES[store]}` : [];
  });
}

/** The kinds of store of which the Terraform has some, and all take only TLS. */
function tlsOnlyStores(root: ParsedRoot): Store[] {
  const stores = root.ofType("aws_elasticache_replication_group", "aws_db_instance", "aws_rds_cluster");
  return (Object.keys(ENGINES) as Store[]).filter((kind) => {
    const own = stores.filter(({ config }) => ENGINES[kind].test(String(config.engine)));
    return own.length > 0 && own.every((store) => takesOnlyTls(root, store));
  });
}

/** RDS for PostgreSQL does so by default from version 15 (ssl-certificate-rotation-postgresql.html in its user guide). */
function takesOnlyTls(root: ParsedRoot, store: TerraformResource): boolean {
  const { engine, engine_version, transit_encryption_enabled, transit_encryption_mode } = store.config;
  if (isOn(transit_encryption_enabled)) return transit_encryption_mode !== "preferred";
  const set = ["parameter_group_name", "db_cluster_parameter_group_name"]
    .flatMap((path) => root.targets(store, path))
    .flatMap(({ config }) => listOf(config.parameter))
    .find((each) => /^(rds\.force_ssl|require_secure_transport)$/.test(String(attributeAt(each, "name"))));
  if (set) return /^(1|on)$/i.test(String(attributeAt(set, "value")));
  return engine === "postgres" && !(Number.parseInt(String(engine_version), 10) < 15);
}

function connections({ holds, variables }: PortedWorkload, code: ProjectCode, root: ParsedRoot) {
  const stores = tlsOnlyStores(root);
  return CLIENTS.filter(({ store }) => stores.includes(store)).flatMap((client) => {
    const sources = code.sources.filter(({ file, python }) => holds(file) && python === (client.language === "python"));
    const [modules, calls] = [new RegExp(client.modules), new RegExp(client.calls)];
    return clientCalls(sources, {
      hint: /redis|valkey|pg|postgres|mysql/i,
      tagOfModule: (module) => (modules.test(module) ? client.store : undefined),
      tagOfResult: () => undefined,
    })
      .filter(({ method }) => calls.test(method))
      .map(({ source, node, method }) => {
        const tls = tlsOf(source, node, client);
        const isSetOutside = tls === "off" && client.store === "postgres" && variables.has("PGSSLMODE");
        return { place: source.locationAt(node.at), method, client, tls: isSetOutside ? "unknown" : tls };
      });
  });
}

/** What the call shows. Options that are spread, or a URL from elsewhere, may go either way. */
function tlsOf(source: CodeSource, call: CallNode, { options, plain }: Client): "on" | "off" | "unknown" {
  const constants = assignedValues(source.tree());
  const args = call.args.map((arg): AstNode => (arg.kind === "name" && constants.get(arg.name)) || arg);
  const entries = [...call.named, ...propertiesIn(args)];
  const valuesOf = (...keys: string[]) =>
    entries.filter(({ key }) => keys.includes(stringValue(key) ?? "")).map(({ value }) => value);
  const [given] = valuesOf(...options);
  if (given?.kind === "literal") return given.value === null ? "unknown" : given.value ? "on" : "off";
  if (given?.kind === "string") return given.value === "disable" ? "off" : "on";
  if (given) return given.kind === "object" ? "on" : "unknown";
  const isOpen = entries.some(({ key }) => !key) || nodesOfKind(args, "spread").length > 0;
  const isSetLater = new RegExp(`(\\.|\\[["'])(${options.join("|")})["'\\]]* *=`).test(source.text);
  if (isOpen || isSetLater) return "unknown";
  const urls = [...args, ...valuesOf("url", "connectionString")].filter(({ kind }) => kind !== "object");
  const texts = urls.map((node) => templateText(node, "…")).filter((text) => !LOCAL.test(text));
  if (texts.some((text) => PLAIN_URL.test(text))) return "off";
  const isRemote = valuesOf("host").some((host) => !LOCAL.test(stringValue(host) ?? ""));
  // Two plain arguments are a port and a host.
  const hasHost = urls.length > 0 ? args.length > 1 && urls.length === args.length : isRemote;
  return plain && hasHost ? "off" : "unknown";
}
