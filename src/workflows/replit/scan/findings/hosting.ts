import {
  type AstNode,
  accessPath,
  assignedValues,
  type CallNode,
  propertyNamed,
  stringValue,
  walkAst,
} from "../../../../code/ast.ts";
import { distinctBy } from "../../../../data/lists.ts";
import type { PackageGroup } from "../../../../sources/app/catalogue.ts";
import type { SourceFile } from "../../../../sources/app/project/files.ts";
import { asRecord, locationOfText } from "../../../../sources/app/project/manifests.ts";
import { type LockIn, locationKey, type Need, type ScanReport } from "../../../../sources/app/report.ts";
import type { ScanContext } from "./context.ts";
import { lockIn } from "./lock-ins.ts";
import { packagesOf } from "./packages.ts";
import { visitNodes } from "./texts.ts";
import { onlyPrunesMemory } from "./timers.ts";

const LISTENS = /(\.listen|\b(app|application|uvicorn|socketio|server)\.run|^serve|\.serve)$/;
const WRITES = /(^|\.)(writeFile(Sync)?|appendFile(Sync)?|createWriteStream|write_text|write_bytes|to_csv)$/;
const TEMPLATE = /(^|\/)(replit_integrations|integrations-[\w-]+)\//;
const UNITS: Record<string, number> = { b: 1, kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30 };

type Hosting = Pick<ScanReport, "needs" | "ports"> & { hazards: LockIn[] };

/** What the server needs from its host, and which of that is a lock-in. */
export function readHosting(context: ScanContext): Hosting {
  const { project, used, database } = context;
  const imported = (group: PackageGroup) => packagesOf(project, group, used).filter(({ file }) => used.has(file));
  const asNeed = (group: PackageGroup): Need[] =>
    imported(group).map(({ name, package: from, file, line }) => ({ what: `${name} (${from})`, file, line }));
  // Neon's driver is handed `ws` as a client.
  const websockets = asNeed("websockets").filter(({ what }) => !what.endsWith("(ws)"));
  const express4 = project.manifests
    .filter(({ data }) => /^\D*4\b/.test(String(asRecord(data.dependencies).express)))
    .map(({ file }) => ({ what: "express 4", ...locationOfText(file, '"express"') }));
  const needs = {
    ...(express4.length > 0 &&
      context.routes.some(({ framework }) => framework === "express") && { express_4: express4 }),
    websockets,
    background_work: asNeed("background_work"),
    local_files: [],
    memory_state: [],
    programs: asNeed("programs"),
    large_bodies: [],
  };
  const hosting: Hosting = { needs, ports: [], hazards: [] };
  for (const source of context.server) readServerFile(hosting, source, isUnusedTemplate(context, source));
  const { hazards } = hosting;
  const addHazard = (kind: LockIn["kind"], subject: string, location: Omit<Need, "what">, list?: Need[]) => {
    hazards.push(lockIn(kind, subject, location));
    list?.push({ what: subject, file: location.file, line: location.line });
  };
  for (const use of imported("background_work").filter(({ name }) => name === "a schedule"))
    addHazard("in-process-cron", use.package, use);
  const [store] = imported("session_stores");
  if (store?.name === "memory") addHazard("memory-sessions", store.package, store, hosting.needs.memory_state);
  const sqlite =
    imported("databases").find(({ name }) => name === "sqlite") ??
    (database.type === "sqlite" ? database.tables[0] : undefined);
  if (sqlite) addHazard("bundled-sqlite", "SQLite", sqlite, hosting.needs.local_files);
  visitNodes(project.files.sources.values(), /reusePort|keep_?(alive|online|awake)/i, (node, source) => {
    const [key] =
      node.kind === "object"
        ? node.entries
            .filter(
              (entry) => stringValue(entry.key) === "reusePort" && entry.value.kind === "literal" && entry.value.value,
            )
            .map((entry) => entry.key)
        : [];
    if (key?.kind === "string") addHazard("reuse-port", "reusePort", source.locationAt(key.at));
    if (
      node.kind === "call" &&
      /(^|\.)keep_?(alive|online|awake)$/i.test(accessPath(node.callee)) &&
      context.routes.length <= 3
    )
      addHazard("keep-alive", "keep_alive", source.locationAt(node.at));
  });
  const { file, data } = project.config;
  const declared = file
    ? [data.ports]
        .flat()
        .map(asRecord)
        .flatMap((one) => {
          const [port, external] = [Number(one.localPort), Number(one.externalPort)];
          return isPort(port)
            ? [{ port, ...(isPort(external) && { external }), ...locationOfText(file, `localPort = ${port}`) }]
            : [];
        })
    : [];
  const inCode = hosting.ports.map((one) => ({ ...declared.find(({ port }) => port === one.port), ...one }));
  const once = (list: Need[]) => distinctBy(list, ({ what, file: path }) => what + path);
  const { background_work, local_files, memory_state } = hosting.needs;
  return {
    hazards,
    ports: distinctBy(
      [...inCode, ...declared.sort((a, b) => Number(b.external === 80) - Number(a.external === 80))],
      ({ port }) => String(port),
    ),
    needs: {
      ...hosting.needs,
      background_work: once(background_work),
      local_files: once(local_files),
      memory_state: once(memory_state),
      large_bodies: distinctBy(hosting.needs.large_bodies, locationKey),
    },
  };
}

/** Replit's agent copies in whole integrations. Their functions that write a file count only when the app calls one. */
function isUnusedTemplate({ server }: ScanContext, source: SourceFile): boolean {
  if (!TEMPLATE.test(source.path)) return false;
  const writers: string[] = [];
  walkAst(source.tree(), (node) => {
    if (node.kind !== "function" || !/^\w+$/.test(node.name)) return;
    walkAst(node.body, (inner) => {
      if (inner.kind === "call" && WRITES.test(accessPath(inner.callee, 3))) writers.push(node.name);
    });
  });
  const isCalled = (name: string) => server.some((other) => other !== source && other.text.includes(`${name}(`));
  return writers.length > 0 && !writers.some(isCalled);
}

function isPort(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) > 0 && Number(value) < 65_536;
}

function readServerFile({ needs, ports, hazards }: Hosting, source: SourceFile, isUnused: boolean): void {
  const constants = assignedValues(source.tree());
  const writesTemporary = /\btmpdir\(|\btempfile\b/.test(source.text);
  const takesFiles = source.python && /\.files\b/.test(source.text);
  const constant = (node: AstNode | undefined) => (node?.kind === "name" ? (constants.get(node.name) ?? node) : node);
  const limit = (node: AstNode | undefined, at: number) => {
    const bytes = sizeOf(constant(node));
    if (bytes >= 1 && bytes < 2 ** 50) needs.large_bodies.push({ bytes: Math.round(bytes), ...source.locationAt(at) });
  };
  const visitCall = (node: CallNode) => {
    const name = accessPath(node.callee, 3);
    const location = source.locationAt(node.at);
    const [first, second] = node.args.map(constant);
    const options = first?.kind === "object" ? first.entries : node.named;
    const note = (list: Need[], what: string, kind?: LockIn["kind"]) => {
      list.push({ what, ...location });
      if (kind) hazards.push(lockIn(kind, what, location));
    };
    if (/(^|\.)(WebSocketServer|(WebSocket|ws)\.Server)$/.test(name)) note(needs.websockets, "a WebSocket server (ws)");
    if (name === "setInterval" && !onlyPrunesMemory(first, source))
      note(needs.background_work, "a timer (setInterval)");
    if (/(^|\.)Thread$/.test(name)) note(needs.background_work, "a thread");
    // Every host has a folder for temporary files.
    if (
      !writesTemporary &&
      !isUnused &&
      (WRITES.test(name) || (name === "open" && /^[wa]/.test(stringValue(second) ?? "")))
    )
      note(needs.local_files, "writes files");
    const savesUpload = takesFiles && name.endsWith(".save") && first !== undefined && /file|image|photo/i.test(name);
    if (name.endsWith("diskStorage") || (name === "multer" && propertyNamed(options, "dest")) || savesUpload)
      note(needs.local_files, "uploads", "local-uploads");
    if (/^(In)?Mem(ory)?Storage$/.test(name)) note(needs.memory_state, name, "memory-storage");
    if (/\.(json|urlencoded|raw)$/.test(name) && !/^res/.test(name)) limit(propertyNamed(options, "limit"), node.at);
    const cookie = name === "session" ? propertyNamed(options, "cookie") : undefined;
    const secure = cookie?.kind === "object" ? propertyNamed(cookie.entries, "secure") : undefined;
    if (secure?.kind === "literal" && secure.value === true) hazards.push(lockIn("secure-cookie", "secure", location));
    if (!LISTENS.test(name)) return;
    const { port, env } = portOf(constant(propertyNamed(options, "port")) ?? first, constant);
    const host = stringValue(constant(propertyNamed(options, "host")) ?? second);
    if (isPort(port))
      ports.push({ port, ...(env && { env }), ...(host && /^[\w.:]+$/.test(host) && { host }), ...location });
    if (isPort(port) && !env) hazards.push(lockIn("hardcoded-port", String(port), location));
  };
  walkAst(source.tree(), (node) => {
    if (node.kind === "call") visitCall(node);
    else if (
      node.kind === "assign" &&
      node.target.kind === "member" &&
      stringValue(node.target.key) === "MAX_CONTENT_LENGTH"
    )
      limit(node.value, node.target.at);
    else if (node.kind === "object")
      for (const { key, value } of node.entries)
        if (key?.kind === "string" && key.value === "fileSize") limit(value, key.at);
  });
}

/** The number in an expression such as `parseInt(process.env.PORT || "5000", 10)`, and the variable before it. */
function portOf(
  node: AstNode | undefined,
  constant: (node: AstNode) => AstNode | undefined,
): { port?: number; env?: string } {
  const found: { port?: number; env?: string } = {};
  const visit = (one: AstNode) => {
    const value = one.kind === "string" || one.kind === "literal" ? String(one.value) : "";
    if (/^\d{2,5}$/.test(value) && value !== "10") found.port ??= Number(value);
    else if (/^[A-Z_]*PORT$/.test(value)) found.env ??= value;
  };
  if (node?.kind !== "function")
    walkAst(node ? [node] : [], (one) => (one.kind === "name" ? walkAst([constant(one) ?? one], visit) : visit(one)));
  return found;
}

function sizeOf(node: AstNode | undefined): number {
  if (node?.kind === "binary" && node.operator === "*") return sizeOf(node.left) * sizeOf(node.right);
  const [, amount, unit = "b"] =
    /^(\d+(?:\.\d+)?)\s?([kmg]?b)?$/i.exec(
      node?.kind === "string" || node?.kind === "literal" ? String(node.value) : "",
    ) ?? [];
  return Number(amount) * (UNITS[unit.toLowerCase()] ?? 1);
}
