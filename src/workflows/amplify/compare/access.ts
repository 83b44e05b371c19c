import { distinct, groupBy } from "../../../data/lists.ts";
import { listAt, textAt, textsAt, valueAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { type Assembly, resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { authorizerOf } from "./authorizers.ts";
import {
  bucketActions,
  type Caller,
  callerName,
  type Difference,
  type FileAction,
  gen1AllowsFile,
  HTTP_METHODS,
  OWN_ID,
  type RestPath,
  restPaths,
} from "./gen1.ts";
import { callerStatements, fitsWildcard, isAllowed, statementsIn } from "./iam.ts";
import { type Comparing, counterpartOf, notFound } from "./names.ts";

const ANYONE = "anyone";
export const OTHER_ID = "{other id}";
const S3_ACTIONS: [FileAction, string][] = [
  ["read", "s3:GetObject"],
  ["write", "s3:PutObject"],
  ["delete", "s3:DeleteObject"],
];
const GEN1_FOLDERS = [
  "public/",
  ...["protected", "private"].flatMap((level) => [`${level}/${OWN_ID}/`, `${level}/${OTHER_ID}/`]),
];

/** One request, put to both generations. */
export interface Probe {
  part: string;
  caller: Caller;
  what: string;
  gen1: boolean;
  gen2: boolean;
}

interface Route {
  method: string;
  path: string;
  authorization: string;
  scopes: string[];
}

export function accessDifferences(id: string, probes: Probe[]): Difference[] {
  const differing = probes.filter(({ gen1, gen2 }) => gen1 !== gen2);
  return [...groupBy(differing, ({ part, caller, gen2 }) => `${part} ${caller} ${gen2}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ part, caller, gen2 }) => {
      const [who, what] = [callerName(caller), listed(distinct(group.map((probe) => probe.what)), 6)];
      const message = gen2
        ? `Access to ${id} is wider than in Gen1: ${who} may now ${what}. Take that away.`
        : `Access to ${id} is narrower than in Gen1: ${who} may no longer ${what}. Allow that again.`;
      return { part, message };
    }),
  );
}

export function bucketDifferences(resource: Gen1Resource, { assembly, branch }: Comparing): Difference[] {
  const actions = bucketActions(resource);
  if (!actions) return [];
  const bucket = counterpartOf(resource, assembly, branch);
  if (!bucket) return [{ part: "access", message: "The templates have no bucket. Define one with defineStorage()." }];
  const arn = `${bucket.ref}.Arn/`;
  const forAnyone = resourcesOfType(assembly, "AWS::S3::BucketPolicy").flatMap(({ properties }) => {
    const open = listAt(properties, "PolicyDocument", "Statement").filter((statement) =>
      JSON.stringify(valueAt(statement, "Principal") ?? "").includes('"*"'),
    );
    return statementsIn({ PolicyDocument: { Statement: open } });
  });
  const callers = new Map([...callerStatements(assembly), [ANYONE, forAnyone]]);
  const named = [...callers.values()]
    .flat()
    .flatMap(({ resources }) => resources.filter((each) => each.startsWith(arn)))
    .map((each) => each.slice(arn.length).replace(/\*$/, ""));
  const probes = [...callers].flatMap(([caller, statements]) =>
    distinct([...GEN1_FOLDERS, "", ...named]).flatMap((folder) =>
      S3_ACTIONS.map(([action, name]): Probe => {
        const gen2 = isAllowed(statements, name, `${arn}${folder}file`);
        // Gen1's clients reach no other folder, so to lose one takes nothing away.
        const gen1 = gen1AllowsFile(actions, caller, action, folder) && (gen2 || GEN1_FOLDERS.includes(folder));
        return { part: "access", caller, what: `${action} ${folder}*`, gen1, gen2 };
      }),
    ),
  );
  return accessDifferences(resource.id, probes);
}

export function restDifferences(resource: Gen1Resource, { assembly, branch }: Comparing): Difference[] {
  const paths = restPaths(resource);
  if (paths.length === 0) return [];
  const api = counterpartOf(resource, assembly, branch);
  if (!api) return [{ part: "access", message: notFound(resource.id, "REST API") }];
  const routes = routesOf(assembly, api);
  const callers = callerStatements(assembly);
  const arn = `arn:<<AWS::Partition>>:execute-api:<<AWS::Region>>:<<AWS::AccountId>>:${api.ref}`;
  const stage = resourcesOfType(assembly, "AWS::ApiGateway::Stage").find(
    ({ properties }) => textAt(properties, "RestApiId") === api.ref,
  );
  const stages = [stage?.ref, textAt(stage?.properties, "StageName"), "$default"];
  // A method of its own wins over ANY.
  const routeFor = (method: string, url: string) => {
    const reached = closest(routes, url);
    return reached.find((each) => each.method === method) ?? reached.find((each) => each.method === "ANY");
  };
  const gen2Allows = (caller: Caller, method: string, url: string) => {
    const route = routeFor(method, url);
    if (!route || route.authorization === "NONE") return route !== undefined;
    if (route.authorization !== "AWS_IAM") return isSignedIn(caller);
    return stages.some((name) =>
      isAllowed(callers.get(caller) ?? [], "execute-api:Invoke", `${arn}/${name}/${method}${url}`),
    );
  };
  // Gen1 serves all that is below each of its paths.
  const gen1Routes = paths.flatMap((owner) =>
    [owner.path, `${owner.path.replace(/\/$/, "")}/{proxy+}`].map((path) => ({ path, owner })),
  );
  const urls = distinct([...gen1Routes, ...routes].map(({ path }) => path.replace(/\{[^}]*\}/g, "x")));
  const unported: string[] = [];
  const probes = urls.flatMap((url) =>
    HTTP_METHODS.flatMap((method) => {
      // The CDK gives the root each method of a proxy on it.
      const isAddedRoot = url === "/" && closest(gen1Routes, url).length === 0;
      const [reached] = isAddedRoot ? gen1Routes.filter(({ path }) => path === "/{proxy+}") : closest(gen1Routes, url);
      const route = routeFor(method, url);
      if (isAddedRoot && !route) return [];
      const authorizer = reached && authorizerOf(resource, reached.path);
      const wanted = authorizer && authorizationText(authorizer.type, authorizer.scopes);
      const found = route && authorizationText(route.authorization.replace("JWT", "COGNITO_USER_POOLS"), route.scopes);
      if (wanted && found && found !== wanted && found !== "NONE") {
        unported.push(`${route.path} has ${wanted} in Gen1, and ${found} in the templates`);
        return [];
      }
      const gen1Allows = (caller: Caller) =>
        authorizer
          ? isSignedIn(caller)
          : reached !== undefined && (reached.owner.isOpen || paths.some((path) => grants(path, caller, method, url)));
      const probe = (caller: Caller): Probe => ({
        part: "access",
        caller,
        what: `${method} ${url}`,
        gen1: gen1Allows(caller),
        gen2: gen2Allows(caller, method, url),
      });
      // What anyone may do needs no word on each kind of user.
      const anyone = probe(ANYONE);
      return anyone.gen1 || anyone.gen2 ? [anyone] : [...callers.keys()].map(probe);
    }),
  );
  const message = `${resource.id} would refuse the tokens that its clients send: ${listed(distinct(unported))}. Give its methods Gen1's authorizer.`;
  return [...(unported.length > 0 ? [{ part: "access", message }] : []), ...accessDifferences(resource.id, probes)];
}

function authorizationText(type: string, scopes: string[]): string {
  return scopes.length > 0 ? `${type} with the scope ${scopes.toSorted().join(", ")}` : type;
}

function isSignedIn(caller: Caller): boolean {
  return caller !== ANYONE && caller !== "guest";
}

function grants({ path, methods }: RestPath, caller: Caller, method: string, url: string): boolean {
  const pattern = path.replace(/\{[^}]*\}/g, "*");
  const patterns = [pattern, `${pattern.replace(/\/$/, "")}/*`];
  return (methods.get(caller) ?? []).includes(method) && patterns.some((each) => fitsWildcard(each, url));
}

/** The routes of the path that API Gateway would pick: a word before a parameter, and a parameter before a proxy. */
function closest<T extends { path: string }>(routes: T[], url: string): T[] {
  const segments = url.split("/");
  const rankOf = (path: string) =>
    path
      .split("/")
      .map((part) => (part.endsWith("+}") ? 2 : Number(part.startsWith("{"))))
      .join("");
  const fitting = routes.filter(({ path }) => {
    const parts = path.split("/");
    const isLongEnough = path.endsWith("+}") ? segments.length >= parts.length : segments.length === parts.length;
    return (
      isLongEnough && parts.every((part, index) => (part.startsWith("{") ? segments[index] : part === segments[index]))
    );
  });
  const [best] = fitting.map(({ path }) => rankOf(path)).sort();
  return fitting.filter(({ path }) => rankOf(path) === best);
}

function routesOf(assembly: Assembly, api: TemplateResource): Route[] {
  const parts = new Map(
    resourcesOfType(assembly, "AWS::ApiGateway::Resource").map(({ ref, properties }) => [ref, properties]),
  );
  const pathOf = (ref = ""): string =>
    parts.has(ref) ? `${pathOf(textAt(parts.get(ref), "ParentId"))}/${textAt(parts.get(ref), "PathPart")}` : "";
  return resourcesOfType(assembly, "AWS::ApiGateway::Method", "AWS::ApiGatewayV2::Route")
    .filter(({ properties }) => (textAt(properties, "RestApiId") ?? textAt(properties, "ApiId")) === api.ref)
    .map(({ properties }) => {
      const [method = "", path = ""] = textAt(properties, "RouteKey")
        ?.replace("$default", "ANY /{proxy+}")
        .split(" ") ?? [textAt(properties, "HttpMethod"), pathOf(textAt(properties, "ResourceId")) || "/"];
      const scopes = textsAt(properties, "AuthorizationScopes");
      return { method, path, authorization: textAt(properties, "AuthorizationType") ?? "NONE", scopes };
    });
}
