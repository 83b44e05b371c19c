import { estimated } from "../in-memory.ts";
import { object, yaml } from "../manifests.ts";
import { database, resource } from "../projects.ts";

const requests = { resources: { requests: { cpu: "500m", memory: "1Gi" } } };
const env = (values) =>
  Object.entries(values).map(([name, value]) =>
    typeof value === "string" ? { name, value } : { name, valueFrom: value },
  );
export const deployment = (name, containers, pod = {}) => ({
  ...object("Deployment", name, {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { ...pod, containers: containers.map((each) => ({ name, image: "example/app:1", ...requests, ...each })) },
    },
  }),
  apiVersion: "apps/v1",
});
export const service = (name, port, targetPort, more = {}) =>
  object("Service", name, { selector: { app: name }, ports: [{ port, targetPort }], ...more });
const backend = (name, number) => ({ service: { name, port: { number } } });

export const MANIFESTS = yaml(
  deployment("web", [
    {
      command: ["node", "web.js"],
      args: ["--cart=$(CART_ADDR)"],
      envFrom: [{ configMapRef: { name: "addresses" } }],
      env: env({
        API_URL: "http://api/v1",
        FULL: "api.default.svc.cluster.local:80",
        CART_HOST: "cart",
        ROLE: "cart",
        PUBLIC: "https://api.example.com/cart",
        LOGIN: { secretKeyRef: { name: "keys", key: "login" } },
        COPY: "swordfish",
        JOINED: "x-$(LOGIN)",
      }),
    },
  ]),
  deployment(
    "api",
    [
      {
        ports: [{ name: "http", containerPort: 3000 }],
        readinessProbe: { httpGet: { path: "/ready" } },
        env: env({
          UPLOADS: "gs://files/api",
          DB_HOST: "127.0.0.1",
          MODE: "live",
          LOGIN: { secretKeyRef: { name: "keys", key: "login" } },
        }),
      },
      { name: "proxy", image: "gcr.io/cloud-sql-connectors/cloud-sql-proxy:2", args: ["shop:us-east4:db"] },
    ],
    { serviceAccountName: "api" },
  ),
  deployment("cart", [{}]),
  service("web", 80, 8080, { type: "LoadBalancer", loadBalancerIP: "34.1.2.3" }),
  service("api", 80, "http"),
  service("cart", 7070, 7071),
  {
    ...object("Ingress", "shop", {
      defaultBackend: backend("web", 80),
      rules: [
        {
          host: "shop.example.com",
          http: { paths: [{ path: "/api", pathType: "Prefix", backend: backend("api", 80) }] },
        },
      ],
    }),
    apiVersion: "networking.k8s.io/v1",
  },
  object("HorizontalPodAutoscaler", "api", { scaleTargetRef: { kind: "Deployment", name: "api" }, maxReplicas: 20 }),
);
export const SETTINGS = yaml(
  { ...object("ConfigMap", "addresses"), data: { CART_ADDR: "cart:7070" } },
  { ...object("Secret", "keys"), data: { login: btoa("swordfish") } },
);

const TERRAFORM =
  resource("container_cluster", "main", { name: "main", location: "us-central1", enable_autopilot: true }) +
  database("db", { tier: "db-g1-small" }, { name: "db" }) +
  resource("storage_bucket", "files", { name: "files", location: "US" }) +
  resource("service_account", "api", { account_id: "api" }) +
  resource("service_account_iam_member", "api", {
    service_account_id: "=google_service_account.api.name",
    role: "roles/iam.workloadIdentityUser",
    member: "serviceAccount:shop.svc.id.goog[default/api]",
  });

/** Three workloads that call each other, a bucket and a database, behind an Ingress and a Service. */
export const podsOn = (kubernetes, more = {}) =>
  estimated(
    { "main.tf": TERRAFORM, "k8s/shop.yaml": MANIFESTS, "k8s/settings.yaml": SETTINGS, ...more },
    { target_region: "us-east-1", kubernetes },
  );

const named = (kind, name, apiVersion, spec) => ({ ...object(kind, name, spec), apiVersion });
export const gateway = (listener = {}) =>
  named("Gateway", "edge", "gateway.networking.k8s.io/v1", {
    gatewayClassName: "gke-l7-global-external-managed",
    listeners: [{ name: "https", protocol: "HTTPS", port: 443, ...listener }],
  });
export const httpRoute = (name, spec) =>
  named("HTTPRoute", name, "gateway.networking.k8s.io/v1", { parentRefs: [{ name: "edge" }], ...spec });

export const NGINX = 'location / {\n  # TODO: cache\n  proxy_pass http://api/v1;\n  set $who "${host} é";\n}\n';

/** What else a cluster may have: a pod with files and init containers, a CronJob, and a Gateway. */
export const MORE = {
  "k8s/more.yaml": yaml(
    deployment(
      "edge",
      [
        {
          volumeMounts: [
            { name: "settings", mountPath: "/etc/nginx/site.conf", subPath: "site.conf" },
            { name: "settings", mountPath: "/etc/edge" },
            { name: "keys", mountPath: "/run/keys" },
            { name: "unread", mountPath: "/run/tls" },
            { name: "work", mountPath: "/work" },
            { name: "host", mountPath: "/var/log" },
          ],
        },
      ],
      {
        initContainers: [
          { name: "fetch", image: "busybox:1", volumeMounts: [{ name: "work", mountPath: "/out" }] },
          { name: "logs", image: "example/logs:1", restartPolicy: "Always", ...requests },
          { name: "migrate", image: "example/app:1", env: env({ SEED_DATA: "gs://files/seed" }) },
        ],
        volumes: [
          { name: "settings", configMap: { name: "edge" } },
          {
            name: "keys",
            secret: { secretName: "keys", defaultMode: 256, items: [{ key: "login", path: "a/login" }] },
          },
          { name: "unread", secret: { secretName: "tls" } },
          { name: "work", emptyDir: {} },
          { name: "host", hostPath: { path: "/var/log" } },
        ],
      },
    ),
    {
      ...object("ConfigMap", "edge"),
      data: { "site.conf": NGINX, "db.ini": "password = hunter2", "motd.txt": "Say swordfish" },
      binaryData: { "logo.ico": "/wAB" },
    },
    named("CronJob", "sweep", "batch/v1", {
      schedule: "@weekly",
      timeZone: "Europe/Paris",
      concurrencyPolicy: "Forbid",
      jobTemplate: { spec: deployment("sweep", [{ env: env({ CART_ADDR: "cart:7070" }) }]).spec },
    }),
    gateway(),
  ),
  "k8s/routes.yaml": yaml(
    httpRoute("store", {
      hostnames: ["store.example.com"],
      rules: [
        { backendRefs: [{ name: "web", port: 80 }] },
        {
          matches: [{ path: { value: "/v1" } }, { path: { type: "Exact", value: "/up" } }],
          backendRefs: [{ name: "api", port: 80 }],
        },
      ],
    }),
  ),
};
