import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { HclCall, HclCode, HclTemplate } from "../../../src/targets/aws/terraform/hcl/tree.ts";
import { folder } from "../../cli.ts";
import { stackOf } from "../../gcp/generate/in-memory-terraform.ts";
import { MANIFESTS, podsOn, SETTINGS } from "../../gcp/generate/pods.ts";

/** An output as after an apply, with each reference standing for its value. The only call in these is yamlencode. */
function applied(_, value) {
  if (value instanceof HclCall) return JSON.stringify(value.args[0], applied);
  if (value instanceof HclTemplate) return value.parts.map((part) => applied("", part)).join("");
  return value instanceof HclCode ? value.source : value;
}

test("kubectl turns GKE's manifests into EKS's with the generated overlay", async () => {
  const { declarations, files } = stackOf(await podsOn("eks-managed")).finish();
  const output = (name) => applied("", declarations.find(({ block }) => block.labels[0] === name).block.body.value);
  const { dir } = folder({
    ...files,
    "manifests.yaml": `${MANIFESTS}---\n${SETTINGS}`,
    "kustomization.yaml": output("main_kustomization"),
    "bindings.yaml": output("main_bindings"),
  });
  const { stdout } = execaSync(join(process.env.KUBERNETES_PREFIX, "bin/kubectl"), ["kustomize", dir]);
  const objects = parseAllDocuments(stdout).map((document) => document.toJS());
  const specs = (kind, name = /./) =>
    objects.filter((each) => each.kind === kind && name.test(each.metadata.name)).map(({ spec }) => spec);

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
