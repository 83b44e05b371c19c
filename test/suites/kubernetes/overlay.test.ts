import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { folder } from "../../cli.ts";
import { applied, stackOf } from "../../gcp/generate/in-memory-terraform.ts";
import { MANIFESTS, MORE, podsOn, SETTINGS } from "../../gcp/generate/pods.ts";

async function overlaid(more = {}) {
  const { declarations, files } = stackOf(await podsOn("eks-managed", more)).finish();
  const output = (name) => applied(declarations.find(({ block }) => block.labels[0] === name).block.body.value);
  const { dir } = folder({
    ...files,
    "manifests.yaml": [MANIFESTS, SETTINGS, ...Object.values(more)].join("---\n"),
    "kustomization.yaml": output("main_kustomization"),
    "bindings.yaml": output("main_bindings"),
  });
  const { stdout } = execaSync(join(process.env.KUBERNETES_PREFIX, "bin/kubectl"), ["kustomize", dir]);
  const objects = parseAllDocuments(stdout).map((document) => document.toJS());
  return (kind, name = /./) =>
    objects.filter((each) => each.kind === kind && name.test(each.metadata.name)).map(({ spec }) => spec);
}

test("the overlay drops a Gateway and its routes, suspends a CronJob, and changes an init container", async () => {
  const specs = await overlaid(MORE);
  expect([...specs("Gateway"), ...specs("HTTPRoute")]).toEqual([]);
  expect(
    specs("TargetGroupBinding", /edge/)
      .map(({ serviceRef }) => serviceRef.name)
      .sort(),
  ).toEqual(["api", "web"]);
  expect(specs("CronJob")).toMatchObject([{ schedule: "@weekly", suspend: "!var.schedules_enabled" }]);
  expect(
    specs("Deployment", /^edge$/)[0].template.spec.initContainers.map(({ name, env }) => [name, env?.[0].value]),
  ).toEqual([
    ["fetch", undefined],
    ["logs", undefined],
    ["migrate", "s3://aws_s3_bucket.files.bucket/seed"],
  ]);
});

test("kubectl turns GKE's manifests into EKS's with the generated overlay", async () => {
  const specs = await overlaid();
  expect(specs("Ingress")).toEqual([]);
  expect(specs("Service", /^web$/)).toEqual([
    { type: "NodePort", selector: { app: "web" }, ports: [{ port: 80, targetPort: 8080 }] },
  ]);
  expect(
    specs("TargetGroupBinding")
      .map((each) => `${each.serviceRef.name} ${each.targetGroupARN}`)
      .sort(),
  ).toEqual([
    "api aws_lb_target_group.main_shop_api_80.arn",
    "web aws_lb_target_group.main_shop_web_80.arn",
    "web aws_lb_target_group.main_web_80.arn",
  ]);
  expect(specs("Deployment", /^api$/)[0].template.spec.containers.map(({ image, env }) => [image, env])).toEqual([
    [
      "example/app:1",
      [
        { name: "UPLOADS", value: "s3://aws_s3_bucket.files.bucket/api" },
        { name: "DB_HOST", value: "aws_db_instance.db.address" },
        { name: "MODE", value: "live" },
        { name: "LOGIN", valueFrom: { secretKeyRef: { name: "keys", key: "login" } } },
      ],
    ],
  ]);
});
