import { block, type HclValue, hclCall, hclCode, text } from "../hcl/tree.ts";
import { shared } from "../stack/design-index.ts";
import { accountId, type Stack } from "../stack/stack.ts";
import { policy } from "./policies.ts";
import { mainImagesOf } from "./registries.ts";

const ISSUER = "token.actions.githubusercontent.com";
const AUDIENCE = "sts.amazonaws.com";
// The actions are those in the READMEs of aws-actions/amazon-ecr-login (03f1aad) and amazon-ecs-deploy-task-definition
// (c465972), and which of them take a resource is from cfn-lint 1.47.1's Policies.json. All were read on 2026-12-31.
const PUSH = [
  "BatchCheckLayerAvailability",
  "BatchGetImage",
  "CompleteLayerUpload",
  "GetDownloadUrlForLayer",
  "InitiateLayerUpload",
  "PutImage",
  "UploadLayerPart",
];

/**
 * A role with which GitHub Actions can push an image and roll it out, made once `github_subject` is given.
 * Gives the ECS services that it can deploy: those whose image is the user's own. `builds` is by the task's label.
 */
export function buildDeployRole(
  stack: Stack,
  builds = new Map<string, { dockerfile: string; context: string }>(),
): string[] {
  const services = [...stack.handles].flatMap(([item, service]) => {
    const image = mainImagesOf(stack).get(item);
    const task = stack.at("aws_ecs_task_definition", item);
    return image && service.type === "aws_ecs_service"
      ? { ...image, service, task, name: String(service.body?.name) }
      : [];
  });
  if (services.length === 0) return [];
  const who = shared("deploy");
  const subject = stack.declare("variable", ["github_subject"], {
    description: "The subject of the GitHub OIDC token that may deploy, such as repo:OWNER/NAME:ref:refs/heads/main.",
    type: hclCode("string"),
    default: "",
    validation: block({
      condition: hclCode('can(regex("^(repo:[^*?]+)?$", var.github_subject))'),
      error_message: "Give a subject that starts with repo: and has no wildcard.",
    }),
  });
  const isTrusted = stack.declare("variable", ["github_provider_exists"], {
    description: "Whether the account already has GitHub's OIDC provider, of which it can have only one.",
    type: hclCode("bool"),
    default: false,
  });
  const count = hclCode(`${subject.source} == "" ? 0 : 1`);
  const provider = stack.add("aws_iam_openid_connect_provider", who, {
    count: hclCode(`${subject.source} == "" || ${isTrusted.source} ? 0 : 1`),
    url: `https://${ISSUER}`,
    client_id_list: [AUDIENCE],
  });
  const role = stack.at("aws_iam_role", who);
  role.define({
    count,
    name: role.name(64),
    assume_role_policy: policy([
      {
        Principal: { Federated: text`arn:${stack.partition}:iam::${accountId(stack)}:oidc-provider/${ISSUER}` },
        Action: "sts:AssumeRoleWithWebIdentity",
        Condition: { StringEquals: { [`${ISSUER}:aud`]: AUDIENCE, [`${ISSUER}:sub`]: subject } },
      },
    ]),
    depends_on: [provider.reference()],
  });
  const each = (value: (one: (typeof services)[number]) => HclValue[]) => hclCall("distinct", services.flatMap(value));
  stack.add("aws_iam_role_policy", who, {
    count,
    name: "deploy",
    role: role.get("[0].id"),
    policy: policy([
      { Action: ["ecr:GetAuthorizationToken", "ecs:DescribeTaskDefinition"], Resource: "*" },
      { Action: PUSH.map((action) => `ecr:${action}`), Resource: each(({ repository }) => [repository.get("arn")]) },
      {
        Action: "ecs:RegisterTaskDefinition",
        Resource: each(({ task }) => [text`${task.get("arn_without_revision")}:*`]),
      },
      { Action: ["ecs:DescribeServices", "ecs:UpdateService"], Resource: each(({ service }) => [service.get("id")]) },
      {
        Action: "iam:PassRole",
        Resource: each(({ task }) => [task.get("task_role_arn"), task.get("execution_role_arn")]),
        Condition: { StringEquals: { "iam:PassedToService": "ecs-tasks.amazonaws.com" } },
      },
    ]),
  });
  const targets = services.map(({ name, service, source, repository, task }) => [
    name,
    {
      cluster: service.get("cluster"),
      repository: repository.get("repository_url"),
      image: source,
      ...builds.get(task.label),
    },
  ]);
  const settings = {
    role: hclCall("one", role.get("[*].arn")),
    region: stack.region,
    services: Object.fromEntries(targets),
  };
  stack.output(
    who,
    "settings",
    settings,
    "What scripts/deploy-workflow.yml needs, as the repository variable AWS_DEPLOY.",
  );
  return services.map(({ name }) => name);
}
