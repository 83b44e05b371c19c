import { posix } from "node:path";
import { distinct } from "../data/lists.ts";
import { atPath } from "../data/paths.ts";
import { gitIgnored } from "../project/git-ignored.ts";
import { listed, shellWord } from "../report/text.ts";
import type { Location, TerraformWarning } from "../terraform/types.ts";
import { secretsIn } from "./containers.ts";
import { contentsOf, type KubernetesPlatform } from "./contents.ts";
import { expandCustom, installsChart, sizedOrNot } from "./custom.ts";
import { manifestText } from "./detect.ts";
import { hasContainers, type KubernetesObject, parseSettings, qualified } from "./documents.ts";
import type { Package } from "./packages.ts";
import type { ManifestPlan, Unsized } from "./plan.ts";
import { isInstalled, type Rendering, render } from "./render.ts";
import { type HelmRelease, merged } from "./terraform.ts";
import { objectsInValues } from "./values.ts";

const OUT = "rendered.yaml";

/** The commands that reading would run, given leave. Those of a program that is not installed are not asked for. */
export function commandsOf({ packages, releases }: ManifestPlan): string[][] {
  return [...packages, ...releases.flatMap((release) => (release.values && release.package) || [])]
    .map(({ command }) => command)
    .filter(([program = ""]) => isInstalled(program));
}

/** What the plan's manifests, charts, overlays and releases ask of a cluster. Nothing is run unless `mayRun`. */
export async function readManifests(
  project: string,
  plan: ManifestPlan,
  mayRun: boolean,
  platform: KubernetesPlatform,
) {
  const [objects, unsized, warnings] = [[...plan.objects], [...plan.unsized], [...plan.warnings]];
  const rendered = async (each: Package): Promise<Rendering> => {
    const [program = ""] = each.command;
    if (!isInstalled(program)) return { fault: `${program} is not installed` };
    return mayRun ? render(project, each) : { fault: "running it has not been approved" };
  };
  const take = (
    found: ReturnType<typeof objectsInValues>,
    at: Location,
    title: string,
    from: string,
    advice: string,
  ) => {
    const { file, line } = at;
    objects.push(...found.objects);
    if (found.objects.some(hasContainers)) {
      const message = `${title} is sized from ${from}, and may run more than that shows. ${advice}`;
      warnings.push({ code: "workload-estimated", file, line, message });
    }
    if (found.unsized.length === 0) return;
    const message = `${title} has no CPU or memory in ${from} for ${listed(found.unsized)}, which is not counted. ${advice}`;
    unsized.push({ code: "workload-unsized", name: found.unsized.join(", "), file, line, message });
  };

  for (const each of plan.packages) {
    const result = await rendered(each);
    if ("objects" in result) objects.push(...result.objects);
    else unsized.push(notRendered(each, result.fault));
  }
  for (const release of plan.releases.filter((each) => !isSupplied(each, plan))) {
    const { address, namespace, values, file, line, package: chart } = release;
    const result = chart && values && (await rendered({ ...chart, values, file, line }));
    if (result && "objects" in result) {
      objects.push(...result.objects.map((object) => inNamespace(object, namespace)));
      continue;
    }
    const name = qualified(namespace, release.name);
    const all = values && merged(chartDefaults(project, chart), values);
    const found = sizedOrNot(objectsInValues(all, { kind: "Release", name, namespace, file, line }), name);
    const title = `The Helm release ${address}${result ? ` was not rendered, as ${result.fault}. It` : ""}`;
    const command = `helm get manifest ${shellWord(release.name)} --namespace ${shellWord(namespace)}`;
    take(found, release, title, values ? "its values" : "values that can be read", toSupply(command));
  }
  objects.push(...plan.declared);
  for (const object of [...objects]) {
    const found = expandCustom(object);
    const advice = toSupply("kubectl get deployments,statefulsets,daemonsets,pods,pvc,services,ingresses -A -o yaml");
    if (!found || platform.systemNamespaces.test(object.namespace)) continue;
    if (!(installsChart(object) ? isSupplied(object, plan) : hasDependants(object, objects)))
      take(found, object, `The ${qualified("default", object.kind)} ${object.name}`, "its own fields", advice);
  }

  // What Terraform or a running cluster gave may hold values from anywhere.
  const files = distinct(objects.map(({ file }) => file));
  const apart = new Set([...gitIgnored(project, files), ...files.filter((file) => /^\.\.\//.test(file))]);
  const ofTerraform = new Set([...plan.declared, ...plan.releases].map(({ file }) => file));
  const marked = objects.map((object) => ({
    ...object,
    isUncommitted:
      apart.has(object.file) || ofTerraform.has(object.file) || Boolean(atPath(object.body, "metadata.uid")),
  }));
  const { contents, valueWarnings } = contentsOf(marked, platform);
  const all: TerraformWarning[] = [...warnings, ...unsized.map(({ name: _, ...warning }) => warning), ...valueWarnings];
  return { contents, unsized, warnings: all, secrets: secretsIn(objects) };
}

/** Whether the manifests that the user named hold what Helm made for a release. Others may only share its label. */
function isSupplied({ name }: HelmRelease | KubernetesObject, { objects, wereNamed }: ManifestPlan): boolean {
  const release = posix.basename(name);
  return objects.filter(hasContainers).some(({ body, name }) => {
    const label = (key: string) => atPath(body, "metadata.labels", key);
    const isLabelled = (label("app.kubernetes.io/instance") ?? label("release")) === release;
    if (wereNamed) return isLabelled || `${posix.basename(name)}-`.startsWith(`${release}-`);
    return isLabelled && (label("app.kubernetes.io/managed-by") ?? label("heritage")) === "Helm";
  });
}

/** Whether the objects hold what an operator made of its resource, as those of a running cluster do. */
function hasDependants({ kind, name }: KubernetesObject, objects: KubernetesObject[]): boolean {
  const owner = (object: KubernetesObject, key: string) => atPath(object.body, "metadata.ownerReferences.0", key);
  return objects.some(
    (each) => hasContainers(each) && owner(each, "kind") === kind && owner(each, "name") === posix.basename(name),
  );
}

function chartDefaults(project: string, chart: Package | undefined): Record<string, unknown> {
  const file = chart && posix.join(posix.dirname(chart.file), "values.yaml");
  return file && chart.inputs.includes(file) ? parseSettings(manifestText(project, file) ?? "") : {};
}

function inNamespace(object: KubernetesObject, namespace: string): KubernetesObject {
  return object.namespace === "default" ? { ...object, namespace, name: qualified(namespace, object.name) } : object;
}

function notRendered({ title, command, file, line }: Package, fault: string): Unsized {
  const message = `${title} was not rendered, as ${fault}, so its workloads are not counted. ${toSupply(command.map(shellWord).join(" "))}`;
  return { code: "manifests-not-rendered", name: posix.dirname(file), file, line, message };
}

function toSupply(command: string): string {
  return `Run \`${command} > ${OUT}\`, and pass --manifests ${OUT}.`;
}
