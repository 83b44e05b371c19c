import { join } from "node:path";
import { type HttpRequest, requestOf } from "../../../parity/requests.ts";
import { readHar } from "../../../parity/web/har.ts";
import { flowOf } from "../../../parity/web/recording.ts";
import { InputError } from "../../../project/input-error.ts";
import { readInputText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import { lockIns } from "../app.ts";
import type { ScanReport, Verification } from "../artifacts.ts";
import { isSite } from "../files/container.ts";
import { portOf } from "../files/system.ts";
import type { RehearsalPlan } from "../rehearse/rehearse.ts";

const MAX_FLOW_MB = 10;

export interface Code {
  folder: string;
  scan: ScanReport;
}

/** `ownServer` is false on a host that serves the site's files itself, which are seen only if its runtime is run. */
export function rehearsalPlan(
  verification: Verification,
  now: Code,
  old: Code | undefined,
  ownServer: boolean,
): RehearsalPlan {
  const { commands, original, image, serves, schema = null, migrate = null, skipped, flows } = verification;
  const { tools, engine, host, build_network } = verification;
  const portFor = ({ scan }: Code, start: string | null) =>
    lockIns(scan, "hardcoded-port").length > 0 && !start?.includes("$PORT") ? portOf(scan) : undefined;
  const { scan } = old ?? now;
  const hasBuiltSite = scan.stack.frontend !== null || isSite(scan) || hasSiteWorkspace(old ?? now);
  const hasSite = scan.pages.length > 0 || hasBuiltSite;
  return {
    now: {
      ...now,
      side: "new",
      commands,
      image,
      tools,
      host,
      build_network,
      port: host ? undefined : portFor(now, commands.start),
    },
    old: old &&
      original && { ...old, side: "old", commands: original, tools, build_network, port: portFor(old, original.start) },
    engine,
    serves,
    servesPages: (ownServer || host !== undefined) && hasSite && !skipped.includes("/"),
    hasBuiltSite,
    schema,
    migrate,
    migratesAtStart: verification.migrates_at_start,
    skip: skipped,
    flows: flows ? readFlows(now.folder, flows) : [],
  };
}

/** Replit adds a mockup sandbox to every workspace, and never deploys it. */
function hasSiteWorkspace({ folder, scan }: Code): boolean {
  const built = scan.stack.workspaces.filter(
    ({ path, scripts }) => path !== "." && scripts.build && !path.includes("mockup"),
  );
  return built.some(({ path }) => isFile(join(folder, path, "index.html")));
}

/** A HAR file, whose requests the owner sends, or a request on each line. */
function readFlows(folder: string, file: string): HttpRequest[] {
  if (/\.har$/i.test(file))
    return flowOf(readHar(folder, file).exchanges, "FLOW", {}).requests.map((written) => {
      const { headers, ...request } = requestOf(written);
      return {
        ...request,
        as: undefined,
        headers: Object.fromEntries(Object.entries(headers).filter(([name]) => name === "content-type")),
      };
    });
  return readInputText(folder, file, MAX_FLOW_MB)
    .split(/\r\n?|\n/)
    .flatMap((text, index) => {
      try {
        const request = /^\s*(#|$)/.test(text) ? undefined : requestOf(text.trim());
        if (request?.as && !/^(anonymous|wrong|owner|other|admin)$/.test(request.as))
          throw new Error(`@${request.as} is not one of @anonymous, @wrong, @owner, @other and @admin`);
        return request ?? [];
      } catch (error) {
        throw new InputError(`The flow cannot be read: ${(error as Error).message}.`, { file, line: index + 1 });
      }
    });
}
