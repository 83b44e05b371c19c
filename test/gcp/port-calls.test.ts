import { expect, test } from "vitest";
import { operationsByRequestType, operationsIn } from "../../src/targets/aws/code/operations.ts";
import { readProject } from "../../src/workflows/gcp/port/project.ts";
import { gcpUses, workList } from "../../src/workflows/gcp/port/work.ts";
import { folder } from "../cli.ts";

const codeOf = (files) => readProject({ choice: () => undefined }, folder(files).dir);

test.each([
  [
    "commands, under any name",
    {
      "a.ts": `import { S3Client, HeadObjectCommand as Head, paginateListObjectsV2 } from "@aws-sdk/client-s3";
        import { PutCommand } from "@aws-sdk/lib-dynamodb";
        const s3 = new S3Client(), bucket = process.env.MEDIA;
        const { Body } = await s3.send(new Head({ Bucket: bucket }));
        Body.transformToString(); paginateListObjectsV2({ client: s3 }); s3.config.region();
        new PutCommand({ TableName: process.env.TABLE });`,
    },
    ["s3:GetObject MEDIA", "s3:ListBucket", "dynamodb:PutItem TABLE"],
  ],
  [
    "a client from another file, in the older SDK",
    {
      "aws.js": 'const AWS = require("aws-sdk");\nAWS.config.update({});\nexport const queue = new AWS.SQS();',
      "b.js": 'import { queue } from "./aws.js";\nqueue.purgeQueue(options).promise();',
    },
    ["sqs:PurgeQueue"],
  ],
  [
    "boto3, in a field, from a factory and as an argument",
    {
      "a.py": [
        "import boto3, os",
        "def table():\n  return boto3.resource('dynamodb').Table('t')",
        "class Store:\n  def __init__(self):\n    self.s3 = boto3.client('s3')",
        "  def link(self):\n    return self.s3.generate_presigned_url('put_object')",
        "table().get_item(Key={}).get('Item')",
        "def send(sns):\n  sns.publish(TopicArn=os.getenv('TOPIC'))",
      ].join("\n"),
    },
    ["s3:PutObject", "dynamodb:GetItem", "sns:Publish TOPIC"],
  ],
  [
    "a copy also reads, and a transaction needs what its items do",
    {
      "a.py": [
        "import boto3, os",
        "boto3.client('s3').copy_object(Bucket=os.getenv('TO'), CopySource='from/a')",
        "boto3.client('dynamodb').transact_write_items(TransactItems=[{'ConditionCheck': a}, {'Update': b}])",
      ].join("\n"),
    },
    ["s3:PutObject TO", "s3:GetObject", "dynamodb:UpdateItem", "dynamodb:ConditionCheckItem"],
  ],
  ["no look-alike", { "a.js": '// new PutObjectCommand() of aws-sdk\nbus.publish({ topic: "a" });' }, []],
])("AWS operations: %s", async (_, files, expected) => {
  const found = operationsIn((await codeOf(files)).sources);
  expect(found.map(({ action, variable = "" }) => `${action} ${variable}`.trim())).toEqual(expected);
});

test("AWS operations in Go and Java are told by their requests", () => {
  const go = 'import (\n\t"github.com/aws/aws-sdk-go-v2/service/s3"\n)\nc.HeadObject(ctx, &s3.HeadObjectInput{})';
  const java = "import software.amazon.awssdk.services.sqs.model.*;\nSendMessageRequest.builder().build();";
  expect([...operationsByRequestType("a.go", go), ...operationsByRequestType("A.java", java)]).toEqual([
    { file: "a.go", line: 4, action: "s3:GetObject" },
    { file: "A.java", line: 2, action: "sqs:SendMessage" },
  ]);
});

test("the work list follows Google's clients into other files, and not into the user's data", async () => {
  const code = await codeOf({
    "db.py": "from google.cloud import firestore\ndb = firestore.Client()",
    "app.py":
      "from db import db\nrow = db.collection('a').document('b').get()\nrow.to_dict().update(x)\ncache.set(1)\nrow.get('id')",
  });
  expect(workList(code, []).map(({ file, line, call }) => `${file}:${line} ${call}`)).toEqual(["app.py:2 get()"]);
});

test("a call to Google's models must become one to Bedrock, and another maker's model on Vertex is a tie too", async () => {
  const code = await codeOf({
    "a.py": "from google import genai\ngenai.Client().models.generate_content(model='gemini-2.5-flash')",
    "b.py": "from anthropic import AnthropicVertex\nclient = AnthropicVertex(region='global')",
  });
  const { ties } = await gcpUses(code, []);
  expect(ties.map(({ file, line, actions }) => [file, line, actions?.[0]])).toEqual([
    ["a.py", 2, "bedrock:InvokeModel"],
    ["b.py", 2, undefined],
    ["a.py", 1, undefined],
  ]);
});
