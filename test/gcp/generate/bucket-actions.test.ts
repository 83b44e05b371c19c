import { expect, test } from "vitest";
import { parseRoot } from "../../../src/targets/aws/terraform/checks/parse.ts";
import { missingPermissions } from "../../../src/targets/aws/terraform/checks/permissions.ts";
import { allows, runtimesIn } from "../../../src/targets/aws/terraform/checks/runtimes.ts";
import { folder } from "../../cli.ts";

const ARN = "aws_s3_bucket.files.arn";
const inJson = (resources) =>
  `jsonencode({ Statement = [{ Action = ["s3:GetObject", "s3:ListBucket"], Resource = ${resources} }] })`;
const terraform = (resources, policy) => `
resource "aws_s3_bucket" "files" { bucket = "files" }
resource "aws_s3_bucket" "other" {}
resource "aws_iam_role" "web" {}
resource "aws_lambda_function" "web" { role = aws_iam_role.web.arn }
data "aws_iam_policy_document" "web" {
  statement {
    actions   = ["s3:GetObject", "s3:ListBucket"]
    resources = flatten([${resources}])
  }
}
resource "aws_iam_role_policy" "web" {
  role   = aws_iam_role.web.id
  policy = ${policy}
}`;

test.each([
  [ARN, ["s3:ListBucket"]],
  [`["\${${ARN}}/*"]`, ["s3:GetObject"]],
  [`format("%s/uploads/*", ${ARN})`, ["s3:GetObject"]],
  [`"arn:aws:s3:::\${aws_s3_bucket.files.bucket}"`, ["s3:ListBucket"]],
  [`[${ARN}, "\${${ARN}}/*"]`, ["s3:GetObject", "s3:ListBucket"]],
  [`"\${${ARN}}*"`, ["s3:GetObject", "s3:ListBucket"]],
  [`[${ARN}, aws_s3_bucket.other.arn, "\${aws_s3_bucket.other.arn}/*"]`, ["s3:ListBucket"]],
])("a policy on %s allows only %j there", async (resources, allowed) => {
  for (const policy of [inJson(resources), "data.aws_iam_policy_document.web.json"]) {
    const root = await parseRoot(folder({ "main.tf": terraform(resources, policy) }).dir, ".", () => false);
    const [[runtime], [bucket]] = [runtimesIn(root), root.ofType("aws_s3_bucket")];
    expect(["s3:GetObject", "s3:ListBucket"].filter((action) => allows(runtime, action, bucket))).toEqual(allowed);
    expect(missingPermissions(root)).toHaveLength(2 - allowed.length);
  }
});
