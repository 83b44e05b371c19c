import { expect, test } from "vitest";
import WITHOUT_RESOURCE from "../../../design-refs/aws/actions-without-resource.yaml";
import OBJECT_ACTIONS from "../../../design-refs/aws/s3-object-actions.yaml";
import { OPERATIONS } from "../../../src/targets/aws/code/operations.ts";
import { folder } from "../../cli.ts";
import { EVERY_SERVICE } from "../../gcp/generate/every-service.ts";
import { rootOf } from "../../gcp/generate/in-memory-terraform.ts";
import { MORE, podsOn } from "../../gcp/generate/pods.ts";
import { estimated } from "../../gcp/in-memory.ts";
import { database } from "../../gcp/projects.ts";
import { cfnLint, templateOf } from "./cfn-lint.mjs";
import { offline } from "./offline.mjs";

const databases = (versions, tiers) =>
  versions
    .flatMap((database_version) =>
      tiers.map((tier, at) => database(`${database_version.toLowerCase()}_${at}`, { tier }, { database_version })),
    )
    .join("");
const OLD = ["MYSQL_5_7", "POSTGRES_11", "POSTGRES_12"];
const EDITIONS = ["EXPRESS", "WEB", "ENTERPRISE"].map((edition) => `SQLSERVER_2019_${edition}`);

test("cfn-lint refuses no generated value, and does refuse a planted one", async () => {
  const designs = [
    [EVERY_SERVICE, { kubernetes: "eks-managed" }],
    [
      databases([...OLD, "MYSQL_5_6"], ["db-g1-small", "db-custom-2-7680"]) + databases(EDITIONS, ["db-custom-2-3840"]),
      {},
    ],
    [databases(OLD, ["db-g1-small"]), { availability: "multi-region" }],
  ];
  const templates = {};
  for (const [at, [source, answers]] of designs.entries()) {
    const run = await estimated({ "main.tf": source }, { target_region: "us-east-1", ...answers });
    templates[`design${at}.json`] = templateOf(await rootOf(run));
    expect(Object.keys(templates[`design${at}.json`].Resources).length).toBeGreaterThan(10);
  }
  templates["pods.json"] = templateOf(await rootOf(await podsOn("ecs-fargate", MORE)));
  const Properties = { Engine: "mysql", EngineVersion: "5.7.44", DBInstanceClass: "db.m7g.large" };
  templates["planted.json"] = { Resources: { Old: { Type: "AWS::RDS::DBInstance", Properties } } };
  const found = cfnLint(process.env.PHASEGATE_TERRAFORM_TOOLS, folder().dir, templates, "us-east-1");
  expect(found).toEqual([expect.stringMatching(/^planted.json Old E3062/)]);
});

function iamActions() {
  const tools = process.env.PHASEGATE_TERRAFORM_TOOLS;
  const data = `'${tools}'/cfn-lint/lib/python3.??/site-packages/cfnlint/data/AdditionalSpecs/Policies.json`;
  return JSON.parse(offline(tools, folder().dir, `cat ${data}`).stdout);
}

test("every action of the operations table is one that IAM has", () => {
  const iam = iamActions();
  const { services, actions, keys } = OPERATIONS;
  const listed = Object.entries(actions).flatMap(([service, each]) =>
    Object.keys(each).map((name) => `${service}:${name}`),
  );
  const unknown = [...listed, ...Object.entries(keys).flat(2)].filter((action) => {
    const [service, name] = action.toLowerCase().split(":");
    return !iam[service].Actions[name];
  });
  expect([unknown, Object.values(services).filter((service) => !iam[service])]).toEqual([["sts:none"], []]);
});

test("the actions that may be allowed on every resource are those that take none", () => {
  const iam = iamActions();
  for (const [service, names] of Object.entries(WITHOUT_RESOURCE)) {
    const { Actions } = iam[service];
    expect(names.split(" ")).toEqual(
      Object.keys(Actions)
        .filter((name) => !Actions[name].Resources?.length)
        .sort(),
    );
  }
});

test("the actions that need an object's ARN are those that take one", () => {
  const { Actions } = iamActions().s3;
  expect(OBJECT_ACTIONS).toEqual(Object.keys(Actions).filter((name) => Actions[name].Resources?.includes("object")));
});
