import table from "../../../../design-refs/replit/web-tasks.yaml";
import { distinct } from "../../../data/lists.ts";
import { codeSpan, listed } from "../../../report/text.ts";
import { type Finding, located, lockIns, loopbackOnly, ownVariables, placesNeeding, serves, storesOf } from "../app.ts";
import { commandsOf } from "../app-commands.ts";
import type { Obstacle, ScanReport, Task, TaskCheck, WebPlan, WebTarget } from "../artifacts.ts";
import { isSite, isX64Only, keptFolders, X64_ONLY } from "../files/container.ts";
import { programsOf } from "../files/programs.ts";
import { functionEntry, HYPERDRIVE_STEP, usesHyperdrive } from "../files/serverless.ts";
import { postgresVersion, systemPackages } from "../files/system.ts";
import { hostingVerdict, judgeHosts, needName, WEB_HOSTS } from "../hosting.ts";
import { callbackOf } from "../paths.ts";
import { factsThatHold, lockInsGone, makeTasks, type TaskDetail, type TaskTemplate } from "./tasks.ts";

export interface PlannedFiles {
  /** By their names in the project. */
  hostFiles: string[];
  /** The project's files that fixes.patch changes. */
  patched: string[];
}

const PROVIDERS = {
  clerk: "Clerk",
  "auth-js": "Auth.js",
  "neon-auth": "Neon Auth",
  oidc: "your OpenID Connect provider",
  none: "no provider",
};
const MECHANICAL = ["replit-vite-plugins", "replit-html-script", "reuse-port", "lockfile-proxy"];
const SERVICES_THAT_CALL_BACK = /auth|pay|mail|sms|messag|chat/i;

export function webPlan(scan: ScanReport, wanted: WebTarget, written: PlannedFiles): Omit<WebPlan, "files"> {
  const { target, auth_strategy } = wanted;
  const hosts = judgeHosts(scan);
  const obstacles = hosts.find((host) => host.target === target)?.obstacles ?? [];
  const verdict = hostingVerdict({ target, hosts });
  const templates = [
    ...obstacles.map((obstacle) => obstacleTask(obstacle, wanted, verdict)),
    ...(table as TaskTemplate[]),
  ];
  const details = detailsOf(scan, wanted, written);
  for (const { need, found } of obstacles)
    details[obstacleId(need)] = { files: filesOf(found), checks: isLasting(need) ? [] : [needGone(need)] };
  const facts = new Set([...factsOf(scan, wanted, written), "obstacle"]);
  const tasks = makeTasks("web", templates, { scan, facts, words: wordsOf(scan, wanted, written), details });
  const withFiles = (task: Task) => (task.files.length > 0 ? task : { ...task, files: written.hostFiles.slice(0, 1) });
  return { target, auth_strategy, hosts, tasks: tasks.map(withFiles) };
}

const obstacleId = (need: string) => `host-${need.replaceAll("_", "-")}`;
const filesOf = (found: { file?: string }[]) => found.flatMap(({ file }) => file ?? []);
/** No edit makes a scan stop finding it. */
const isLasting = (need: string) => need === "python";

function obstacleTask({ need, limit, instead, found }: Obstacle, { target }: WebTarget, verdict: string): TaskTemplate {
  const works = `the app works on ${WEB_HOSTS[target].name} in spite of its ${needName(need)}`;
  return {
    id: obstacleId(need),
    title: `Deal with the app's ${needName(need)}, or choose another host`,
    risk: "high",
    when: ["obstacle"],
    reason: `${limit} Found: ${listed(
      found.map((place: Finding) => codeSpan(located(place))),
      3,
    )}.`,
    steps: [`${verdict} To change host, run \`phasegate replit plan web --deploy standalone\`.`, `To stay: ${instead}`],
    [isLasting(need) ? "confirm" : "waiver"]: works,
  };
}

function needGone(need: string): TaskCheck {
  return { kind: "need-gone", names: [need], description: `A new scan finds no ${needName(need)}.` };
}

function userTable({ auth, database }: ScanReport) {
  return database.tables.find(({ name }) => name === auth.user_table);
}

function unpatched(scan: ScanReport, { patched }: PlannedFiles): string[] {
  return distinct(filesOf(lockIns(scan, ...MECHANICAL))).filter((file) => !patched.includes(file));
}

function callers(scan: ScanReport): string[] {
  return scan.external_services
    .filter(({ category }) => SERVICES_THAT_CALL_BACK.test(category))
    .map(({ name }) => name);
}

function factsOf(scan: ScanReport, { target, auth_strategy, copy_data }: WebTarget, written: PlannedFiles): string[] {
  const { stack, database, env_vars } = scan;
  const copies = copy_data ? storesOf(scan) : [];
  const standalone = target === "standalone";
  const reads = (variable: string) => env_vars.some(({ name }) => name === variable);
  return [
    ...[stack.runtime, stack.framework, target, auth_strategy ?? "", database.orm ?? "", ...database.types],
    ...scan.lock_in.items.map(({ kind }) => kind),
    ...copies.map((store) => `copy-${store}`),
    ...factsThatHold({
      patch: written.patched.length > 0,
      unpatched: unpatched(scan, written).length > 0,
      "port-patch": lockIns(scan, "hardcoded-port").every(({ file }) => written.patched.includes(file)),
      "theme-plugin": lockIns(scan, "replit-vite-plugins").some(({ subject }) => subject.includes("theme")),
      "loopback-only": standalone && loopbackOnly(scan).length > 0,
      "built-anywhere": !standalone && isX64Only(scan),
      "replacing-login": auth_strategy && auth_strategy !== "none",
      "dropping-login": auth_strategy === "none",
      "leftover-login": !auth_strategy && lockIns(scan, "replit-auth").length > 0,
      "other-logins": scan.auth.other_methods,
      "user-table": userTable(scan),
      "user-email": userTable(scan)?.columns.some(({ name }) => /e_?mail/i.test(name)),
      "empty-postgres": !copy_data && storesOf(scan).includes("postgres"),
      "copy-stripe": copies.includes("postgres") && lockIns(scan, "stripe-sync").length > 0,
      "repl-id": reads("REPL_ID"),
      guards: scan.api_routes.some(({ auth_required }) => auth_required),
      "keeps-files": placesNeeding(scan, "local_files").length > 0,
      "keeps-memory": standalone && placesNeeding(scan, "memory_state").length > 0,
      "works-in-background": standalone && placesNeeding(scan, "background_work").length > 0,
      unregistered: scan.unregistered_routes.length > 0,
      apt: systemPackages(scan).apt.length > 0,
      programs: standalone && !isSite(scan) && programsOf(scan).length > 0,
      callback: callbackOf(scan),
      "no-start": commandsOf(scan).start === null && !isSite(scan),
      "trial-server": /runserver|flask run|\brun dev\b|nodemon/.test(commandsOf(scan).start ?? ""),
      function: functionEntry(scan, target),
      hyperdrive: usesHyperdrive(scan),
      variables: ownVariables(scan).length > 0 || env_vars.some(({ replit, secret }) => replit && secret),
      "session-secret": reads("SESSION_SECRET"),
      "client-variables": ownVariables(scan).some(({ client }) => client),
      "outside-services": callers(scan).length > 0,
      copies: copies.length > 0,
      serves: serves(scan),
    }),
  ];
}

function wordsOf(scan: ScanReport, { target, auth_strategy = "none" }: WebTarget, written: PlannedFiles) {
  const names = (items: string[]) => listed(items.map(codeSpan));
  const pointers = scan.database.tables.flatMap(({ name, columns }) =>
    columns.filter(({ references }) => references?.table === scan.auth.user_table).map((at) => `${name}.${at.name}`),
  );
  return {
    unpatched: names(unpatched(scan, written)),
    add: `${scan.stack.package_manager ?? "npm"} install`,
    provider: PROVIDERS[auth_strategy],
    other_logins: names(scan.auth.other_methods ?? []),
    user_table: codeSpan(scan.auth.user_table ?? ""),
    pointers: pointers.length > 0 ? `, since they are used by ${names(pointers)}` : "",
    guarded: String(scan.api_routes.filter(({ auth_required }) => auth_required).length),
    postgres: postgresVersion(scan),
    connectors: names(scan.replit.connectors) || "each connected service",
    hyperdrive: HYPERDRIVE_STEP,
    platform_pin: X64_ONLY,
    apt: names(systemPackages(scan).apt),
    programs: names(programsOf(scan).map(({ name }) => name)),
    callback: codeSpan(callbackOf(scan) ?? ""),
    nix: names(scan.replit.nix_packages.map(({ name }) => name)),
    entry: codeSpan(scan.stack.entry ?? "the server's entry"),
    function: functionEntry(scan, target) ?? "",
    folders: names(keptFolders(scan).map((folder) => `/app/${folder}`)),
    host_files: names(written.hostFiles),
    client_variables: names(ownVariables(scan).flatMap(({ name, client }) => (client ? [name] : []))),
    services: names(callers(scan)),
  };
}

function detailsOf(scan: ScanReport, { target }: WebTarget, { hostFiles }: PlannedFiles): Record<string, TaskDetail> {
  const { schema_files, tables } = scan.database;
  const counts = (store: string, names: string[], what: string): TaskCheck[] => [
    {
      kind: "counts",
      path: `copies/${store}.json`,
      names,
      description: `The ${what} have the same checksum on each side.`,
    },
  ];
  const entry = functionEntry(scan, target);
  const config = (kind: TaskCheck["kind"], names: string[], description: string) => ({
    files: distinct([...hostFiles, ...(entry ? [entry] : [])]),
    checks: [{ kind, names, description }],
  });
  const stripe = filesOf(lockIns(scan, "stripe-sync"));
  const stripeNeeds = distinct(lockIns(scan, "replit-connectors", "replit-domains").map(({ kind }) => kind));
  const guards: TaskCheck = {
    kind: "guards-kept",
    names: [],
    description: "Every route that refused an unauthenticated request still does.",
  };
  return {
    login: { files: filesOf([userTable(scan) ?? {}]), checks: [guards] },
    bind: {
      files: filesOf(loopbackOnly(scan)),
      checks: [{ kind: "reachable", names: [], description: "The server does not listen on loopback alone." }],
    },
    postgres: {
      files: schema_files,
      checks: counts(
        "postgres",
        tables.map(({ name }) => name),
        "rows of each table",
      ),
    },
    "stripe-webhook": { files: stripe, checks: stripeNeeds.length > 0 ? [lockInsGone(stripeNeeds)] : [] },
    "stripe-data": { files: stripe, checks: counts("postgres", ["stripe.customers"], "tables of the schema stripe") },
    "replit-db-data": { files: filesOf(lockIns(scan, "replit-db")), checks: counts("replit-db", ["keys"], "keys") },
    "object-storage-data": {
      files: filesOf(lockIns(scan, "replit-object-storage")),
      checks: counts("object-storage", ["objects"], "objects"),
    },
    "local-files": { files: filesOf(placesNeeding(scan, "local_files")) },
    memory: { files: filesOf(placesNeeding(scan, "memory_state")), checks: [needGone("memory_state")] },
    schedules: { files: filesOf(placesNeeding(scan, "background_work")) },
    container: config(
      "container",
      systemPackages(scan).apt,
      "The Dockerfile copies the app, installs its system packages and starts it.",
    ),
    programs: {
      files: ["Dockerfile"],
      checks: [{ kind: "programs", names: [], description: "The Dockerfile installs each program." }],
    },
    vercel: config(
      "vercel-config",
      entry ? [entry] : [],
      "vercel.json is sound, and the server is there as a function.",
    ),
    cloudflare: config("wrangler-config", [], "The Wrangler config is sound, and its entry exists."),
    variables: {
      files: [".env.example"],
      checks: [
        { kind: "env-example", names: [], description: ".env.example names every variable that the code reads." },
      ],
    },
  };
}
