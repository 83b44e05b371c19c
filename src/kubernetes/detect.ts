import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { readText } from "../project/text.ts";

// What can be told of a file without loading a YAML parser.

export const MAX_MANIFEST_MB = 20;
export const HELM_CHART = /(^|\/)Chart\.yaml$/;
export const KUSTOMIZATION = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;
export const HELM_VALUES = /(^|[/._-])values([/._-].*)?\.ya?ml$/i;
export const NAMES_VALUES = /\bvalues?Files["']?:/;
export const YAML_OR_TEMPLATE =
  /\.(ya?ml(\.(in|envsubst|erb|hbs|mustache))?|tpl|tmpl|tftpl|template|gotmpl|j2|jinja2?)$/i;

/** Where each kind keeps its pod. The last two are made here, from a release's values and from any other kind. */
export const POD_PATHS = {
  Deployment: "spec.template.spec",
  StatefulSet: "spec.template.spec",
  DaemonSet: "spec.template.spec",
  ReplicaSet: "spec.template.spec",
  ReplicationController: "spec.template.spec",
  Rollout: "spec.template.spec",
  Job: "spec.template.spec",
  CronJob: "spec.jobTemplate.spec.template.spec",
  Pod: "spec",
  Release: "spec.template.spec",
  Custom: "spec.template.spec",
};

const OF_INTEREST = new RegExp(
  `\\bkind["']?: *["']?(${Object.keys(POD_PATHS).join("|")}|Service|Ingress|Gateway|(HTTP|GRPC|TLS|TCP|UDP)Route|PersistentVolumeClaim|HorizontalPodAutoscaler|ScaledObject)\\b|\\b(containers|requests|limits|replicas|instances|chart|chartRef)["']?:`,
);

const GOOGLE_API = /apiVersion["']?: *["']?[\w.]*(gke\.io|google(apis)?\.com)\//;

export function mayBeManifest(text: string): boolean {
  return (
    text.includes("apiVersion") && (mayAskForCapacity(text) || /\bkind["']?: *["']?(ConfigMap|Secret)\b/.test(text))
  );
}

export function mayAskForCapacity(text: string): boolean {
  return OF_INTEREST.test(text) || GOOGLE_API.test(text);
}

export function hasManifestName(file: string): boolean {
  return YAML_OR_TEMPLATE.test(file) || /\.json$/i.test(file);
}

/** Undefined for a file over the limit. Most of a project's JSON is something else, and is given as empty. */
export function manifestText(project: string, file: string, wasNamed = false): string | undefined {
  const [path, isUnlikely] = [join(project, file), !wasNamed && /\.json$/i.test(file)];
  if (statSync(path).size > MAX_MANIFEST_MB * 1e6) return isUnlikely ? "" : undefined;
  const text = readText(path).replace(/\r(?!\n)/g, "\n");
  return isUnlikely && !/^\s*\{\s*"(apiVersion|kind)"/.test(text) ? "" : text;
}

/** Those from which reading manifests would take anything, be it only a warning. */
export function manifestInputsAmong(project: string, files: string[], wereNamed: boolean): string[] {
  const charts = files.filter((file) => HELM_CHART.test(file)).map(posix.dirname);
  return files.filter((file) => {
    if (HELM_CHART.test(file) || KUSTOMIZATION.test(file)) return true;
    if (charts.length > 0 && (HELM_VALUES.test(file) || charts.some((dir) => isChartSource(dir, file)))) return true;
    const text = hasManifestName(file) ? manifestText(project, file, wereNamed) : "";
    return text === undefined || mayBeManifest(text) || (charts.length > 0 && NAMES_VALUES.test(text));
  });
}

export function isChartSource(chart: string, file: string): boolean {
  return ["templates", "charts", "crds"].some((folder) => file.startsWith(`${posix.join(chart, folder)}/`));
}
