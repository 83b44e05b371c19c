import { describe, expect, test } from "vitest";
import { filesOf, stackOf } from "./in-memory-terraform.ts";
import { podsOn } from "./pods.ts";

async function generated(kubernetes) {
  const run = await podsOn(kubernetes);
  const text = Object.values(filesOf(run)).join("\n").replace(/\s+/g, " ");
  const asked = stackOf(run)
    .finish()
    .variables.map(({ name, keys }) => [name, keys].flat().join(" ").trim());
  const blockOf = (start) => text.split(' resource "').find((each) => start.test(each));
  return { text, asked, blockOf, inventory: JSON.stringify(run.read("@gcp-resource-inventory.json")) };
}

describe("manifests on ECS", async () => {
  const { text, asked, blockOf, inventory } = await generated("ecs-fargate");

  test.each([
    'CART_ADDR = "cart.services.internal:7071"',
    'API_URL = "http://app-api.services.internal:3000/v1"',
    'FULL = "app-api.services.internal:3000"',
    'CART_HOST = "cart.services.internal"',
    'ROLE = "cart"',
    'PUBLIC = "https://api.example.com/cart"',
    'entryPoint = ["node", "web.js"] command = ["--cart=cart.services.internal:7071"]',
    "DB_HOST = aws_db_instance.db.address",
    'UPLOADS = "s3://',
  ])("have %s", (setting) => expect(text).toContain(setting));

  test("ask only for secrets, and show none", () => {
    expect(asked).toEqual(["login_secret_arn", "main_web_secret_arns COPY JOINED"]);
    expect(text + inventory).not.toMatch("swordfish");
    expect(text).not.toContain("cloud-sql-proxy");
  });

  test("give each task only its own pod's role and database", () => {
    expect(blockOf(/^aws_ecs_task_definition" "main_api/)).toContain("task_role_arn = aws_iam_role.api.arn");
    expect(blockOf(/^aws_iam_role_policy" "api"/)).toContain("aws_s3_bucket.files");
    expect(text.match(/ingress_rule" "\w+_to_db_5432/g)).toEqual(['ingress_rule" "main_api_to_db_5432']);
  });
});

describe.each(["ecs-fargate", "eks-managed"])("the ways in, on %s", async (kubernetes) => {
  const { text, blockOf } = await generated(kubernetes);

  test("an Ingress keeps its host and paths, and reaches the pod's port", () => {
    expect(blockOf(/^aws_lb_listener_rule/)).toMatch(/"shop.example.com".*\["\/api", "\/api\/\*"\].*main_shop_api_80/);
    expect(blockOf(/^aws_lb_target_group" "main_shop_api_80/)).toMatch(/port = 3000.*path = "\/ready"/);
    expect(text).toMatch(/ingress_rule" "main_shop_to_\w+_3000/);
  });

  test("a Service is listened for on its own port", () => {
    expect(blockOf(/^aws_lb_listener" "main_web_80"/)).toContain("port = 80 ");
    expect(blockOf(/^aws_lb_target_group" "main_web_80"/)).toContain("port = 8080");
  });
});

test("on EKS, pods reach what they name, and each controller has a role for only its part", async () => {
  const { text, blockOf } = await generated("eks-managed");
  expect(text).toContain('ingress_rule" "main_workloads_to_db_5432');
  expect(blockOf(/^aws_iam_role_policy" "api"/)).toContain("aws_s3_bucket.files");
  expect(blockOf(/^aws_iam_role_policy" "main_aws_load/)).toMatch(
    /RegisterTargets",? \] Resource = \[ ?aws_lb_target_group/,
  );
  expect(blockOf(/^aws_iam_role_policy" "main_cluster_auto/)).toContain(
    "aws_eks_node_group.main_workloads.resources[0]",
  );
});
