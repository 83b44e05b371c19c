import { groupBy } from "../data/lists.ts";
import { atPath, listAtPath } from "../data/paths.ts";
import { entryIn } from "../data/values.ts";
import { redactText } from "../terraform/secrets/redact.ts";
import type { TerraformWarning } from "../terraform/types.ts";
import { type AccessPolicyKind, accessPoliciesOf } from "./access.ts";
import { containerReader, isSidecar } from "./containers.ts";
import { POD_PATHS } from "./detect.ts";
import { hasContainers, type KubernetesObject, qualified } from "./documents.ts";
import { routesOf } from "./routes.ts";
import { scheduleOf } from "./schedules.ts";
import { servicesIn } from "./services.ts";

/** What a managed Kubernetes service adds to the manifests' own meaning. */
export interface KubernetesPlatform {
  /** Namespaces that the service runs itself. */
  systemNamespaces: RegExp;
  /** API groups whose objects look like manifests and run outside a cluster. */
  foreignApis: RegExp;
  /** What a container with no request counts as, and one of a DaemonSet. */
  defaultRequests: { vcpu: number; memory_gb: number };
  daemonRequests: { vcpu: number; memory_gb: number };
  /** The node label that names a GPU's type. */
  gpuLabel: string;
  /** Annotations that give a load balancer's type, and the words in a type or class that make it internal. */
  loadBalancerAnnotations: string[];
  internalLoadBalancer: RegExp;
  /** API groups whose objects only this service acts on. */
  ownApis: RegExp;
  accessPolicies: AccessPolicyKind[];
}

const SCALES = { "": 1, m: 1e-3, k: 1e3, K: 1e3, M: 1e6, G: 1e9, T: 1e12 };
const BINARY_SCALES = { Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40 };

const AS_APPLIED = "Pass the manifests as they are applied with --manifests.";

type Warn = (document: KubernetesObject, message: string) => void;

export function contentsOf(all: KubernetesObject[], platform: KubernetesPlatform) {
  const valueWarnings: TerraformWarning[] = [];
  const warn: Warn = ({ file, line, kind, name }, message) =>
    valueWarnings.push({ code: "manifest-value", file, line, message: `${kind} ${name} ${message} ${AS_APPLIED}` });
  const keyOf = ({ kind, name }: KubernetesObject) => `${kind} ${name}`;
  // An object with no image is a patch if another has its name, and otherwise has its image set when it is deployed.
  const whole = new Set(all.filter(hasImage).map(keyOf));
  const isPatch = (object: KubernetesObject) =>
    entryIn(POD_PATHS, object.kind) !== undefined &&
    !hasImage(object) &&
    (whole.has(keyOf(object)) || !hasContainers(object));
  for (const patch of all.filter(isPatch))
    if (/"(replicas|resources)":/.test(JSON.stringify(patch.body)))
      warn(patch, "is a patch that changes a size, and no kustomization applies it, so it is left out.");
  // Applying an object twice makes it once.
  const documents = [
    ...new Map(all.filter((each) => !isPatch(each)).map((each) => [keyOf(each), each])).values(),
  ].filter(({ namespace }) => !platform.systemNamespaces.test(namespace));
  const scalers = new Map(
    documents
      .filter(({ kind }) => kind === "HorizontalPodAutoscaler" || kind === "ScaledObject")
      .map(({ body, namespace }) => [
        `${atPath(body, "spec.scaleTargetRef.kind") ?? "Deployment"} ${qualified(namespace, atPath(body, "spec.scaleTargetRef.name"))}`,
        body.spec,
      ]),
  );
  const [services, readContainer] = [servicesIn(documents), containerReader(documents)];
  const served = groupBy(services, ({ workload }) => workload);
  const running = documents
    .filter((document) => hasContainers(document) && !isMadeByAController(document))
    .map((document) => ({
      document,
      workload: workloadOf(document, scalers.get(`${document.kind} ${document.name}`), platform, warn, readContainer),
    }));
  const claims = running.flatMap(({ document, workload }) =>
    listAtPath(document.body, "spec.volumeClaimTemplates").map((claim) =>
      volumeOf(
        document,
        claim,
        qualified("default", `${document.name}-${atPath(claim, "metadata.name")}`),
        workload.replicas,
        warn,
      ),
    ),
  );
  // A running cluster also lists the claims that it made from a template, numbered.
  const fromTemplates = new Set(
    running.flatMap(({ document: { body, namespace } }) =>
      listAtPath(body, "spec.volumeClaimTemplates").map((claim) =>
        qualified(namespace, `${atPath(claim, "metadata.name")}-${atPath(body, "metadata.name")}`),
      ),
    ),
  );
  const volumes = documents
    .filter(({ kind, name }) => kind === "PersistentVolumeClaim" && !fromTemplates.has(name.replace(/-\d+$/, "")))
    .map((document) =>
      volumeOf(document, document.body, document.name, Math.ceil(quantity(document.copies) ?? 1), warn),
    );
  const contents = {
    files: [...new Set(all.map(({ file }) => file))],
    workloads: running.map(({ workload }) => {
      const ports = (served.get(`${workload.kind}/${workload.name}`) ?? []).map(({ target_port }) => target_port);
      return { ...workload, port: ports.find((port) => port === workload.port) ?? ports[0] ?? workload.port };
    }),
    services: services.map(({ port_name: _, ...service }) => service),
    volumes: [...claims, ...volumes].filter((volume) => volume !== undefined),
    entries: documents.flatMap((document) =>
      entryOf(document, documents, platform).map((entry) => ({
        ...entry,
        routes: routesOf(document, services, documents),
      })),
    ),
  };
  const own = documents.filter(({ body }) => platform.ownApis.test(String(body.apiVersion)));
  for (const { file, line, kind, name } of own) {
    const message = `The ${qualified("default", kind)} ${name} works only on GKE, and is not carried over. Restate what it sets on AWS.`;
    valueWarnings.push({ code: "manifest-not-carried", file, line, message });
  }
  return { contents, valueWarnings };
}

function hasImage({ kind, body }: KubernetesObject): boolean {
  return listAtPath(body, `${entryIn(POD_PATHS, kind)}.containers`).some((container) => atPath(container, "image"));
}

/** Such an object is counted with its controller. */
function isMadeByAController({ body }: KubernetesObject): boolean {
  return listAtPath(body, "metadata.ownerReferences").some((owner) =>
    entryIn(POD_PATHS, String(atPath(owner, "kind"))),
  );
}

/** A template's placeholder is no image. */
function imageOf(container: unknown): string {
  const image = atPath(container, "image");
  return typeof image === "string" && /^[\w][\w./:@-]*$/.test(image) ? redactText(image) : "none";
}

function workloadOf(
  document: KubernetesObject,
  scaler: unknown,
  platform: KubernetesPlatform,
  warn: Warn,
  readContainer: ReturnType<typeof containerReader>,
) {
  const { name, body, file, line } = document;
  const kind = document.kind as keyof typeof POD_PATHS;
  const pod = atPath(body, POD_PATHS[kind]);
  const number = (value: unknown, what: string) => {
    const found = quantity(value);
    if (found === undefined && value !== undefined && value !== null)
      warn(document, `has an unknown or invalid ${what} value, so the default is used.`);
    return found;
  };
  // A limit with no request is the request too.
  const request = (container: unknown, key: string) =>
    number(atPath(container, "resources.requests", key) ?? atPath(container, "resources.limits", key), key);
  const inits = listAtPath(pod, "initContainers");
  const steady = [...listAtPath(pod, "containers"), ...inits.filter(isSidecar)];
  const all = [...listAtPath(pod, "containers"), ...inits];
  const asked = (key: string, absent: number) => {
    const each = steady.map((container) => request(container, key));
    const starts = inits.filter((container) => !isSidecar(container)).map((container) => request(container, key) ?? 0);
    return {
      each,
      total: Math.max(
        each.reduce<number>((sum, one) => sum + (one ?? absent), 0),
        ...starts,
      ),
    };
  };
  const defaults = kind === "DaemonSet" ? platform.daemonRequests : platform.defaultRequests;
  const cpu = asked("cpu", defaults.vcpu);
  const memory = asked("memory", defaults.memory_gb * 2 ** 30);
  const count = (value: unknown) => {
    const found = number(value, "replicas");
    return found && Math.ceil(found);
  };
  const declared =
    count(
      atPath(body, "spec.replicas") ??
        atPath(body, "spec.parallelism") ??
        atPath(body, "spec.jobTemplate.spec.parallelism"),
    ) ?? 1;
  const most = scaler ? count(atPath(scaler, "maxReplicas") ?? atPath(scaler, "maxReplicaCount")) : undefined;
  const least = scaler ? (count(atPath(scaler, "minReplicas") ?? atPath(scaler, "minReplicaCount")) ?? 1) : 0;
  const selector = (key: string) => atPath(pod, "nodeSelector", key);
  const gpu_type = selector(platform.gpuLabel);
  const port = quantity(atPath(pod, "containers.0.ports.0.containerPort"));
  return {
    name,
    kind,
    // Zero turns an autoscaler off.
    replicas: declared === 0 ? 0 : Math.min(Math.max(declared, least), most ?? Number.POSITIVE_INFINITY),
    max_replicas: most,
    vcpu: Number(cpu.total.toFixed(4)),
    memory_gb: Number((memory.total / 2 ** 30).toFixed(4)),
    gpus: asked("nvidia.com/gpu", 0).total,
    gpu_type: typeof gpu_type === "string" && /^[\w-]+$/.test(gpu_type) ? redactText(gpu_type) : undefined,
    arm: selector("kubernetes.io/arch") === "arm64" || undefined,
    unrequested: steady.filter((_, index) => cpu.each[index] === undefined || memory.each[index] === undefined).length,
    images: all.map(imageOf),
    containers: all.map((container) => readContainer(document, pod, container)),
    service_account: qualified("default", atPath(pod, "serviceAccountName") ?? "default"),
    schedule: kind === "CronJob" ? scheduleOf(body.spec) : undefined,
    port: port && Number.isInteger(port) ? port : undefined,
    file,
    line,
  };
}

function volumeOf(document: KubernetesObject, claim: unknown, name: string, count: number, warn: Warn) {
  const bytes = quantity(atPath(claim, "spec.resources.requests.storage"));
  if (bytes === undefined) return void warn(document, "claims an unknown or invalid size, so the volume is left out.");
  const storageClass = String(atPath(claim, "spec.storageClassName") ?? "");
  return {
    name,
    storage_gb: Math.ceil(bytes / 2 ** 30),
    count,
    storage_class: /^[a-z\d.-]+$/.test(storageClass) ? redactText(storageClass) : undefined,
    shared: listAtPath(claim, "spec.accessModes").includes("ReadWriteMany"),
    file: document.file,
    line: document.line,
  };
}

function entryOf(object: KubernetesObject, all: KubernetesObject[], platform: KubernetesPlatform) {
  const { kind, name, body, file, line } = object;
  const annotation = (key: string) => atPath(body, "metadata.annotations", key);
  const isGateway = kind === "Gateway" && String(body.apiVersion).startsWith("gateway.networking.k8s.io");
  if (!isGateway && kind !== "Ingress" && !(kind === "Service" && atPath(body, "spec.type") === "LoadBalancer"))
    return [];
  const type = [
    ...[...platform.loadBalancerAnnotations, "kubernetes.io/ingress.class"].map(annotation),
    ...["spec.ingressClassName", "spec.gatewayClassName", "spec.loadBalancerClass"].map((path) => atPath(body, path)),
  ];
  const policies = accessPoliciesOf(object, all, platform.accessPolicies);
  return [
    {
      name,
      kind: kind as "Gateway" | "Ingress" | "Service",
      internal: platform.internalLoadBalancer.test(type.join()),
      access_policies: policies.length > 0 ? policies : undefined,
      file,
      line,
    },
  ];
}

/** As Kubernetes reads `250m`, `1.5`, `512Mi` and `129e6`, in cores or bytes. */
function quantity(value: unknown): number | undefined {
  const [, digits, suffix = ""] =
    /^\+?(\d*\.?\d+(?:[eE][-+]?\d{1,2})?)([a-zA-Z]{0,2})$/.exec(String(value).trim().slice(0, 40)) ?? [];
  const scale = entryIn(SCALES, suffix) ?? entryIn(BINARY_SCALES, suffix);
  return digits && scale ? Number(digits) * scale : undefined;
}
