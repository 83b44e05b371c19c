import { metersOf } from "../pricing/meters.ts";
import { statedCapacity } from "./capacity.ts";
import type { AwsService } from "./service.ts";

export const kms: AwsService = {
  id: "kms",
  name: "KMS",
  design: {},
  capacity: statedCapacity,
  wave: "foundation",
  ports: [],
  terraform: (builders) => ({
    type: "aws_kms_key",
    build: builders.buildKey,
    identifier: "arn",
    access: {
      subject: "encryption",
      actions: {
        read: ["kms:Decrypt"],
        create: ["kms:Encrypt", "kms:GenerateDataKey"],
        sign: ["kms:GetPublicKey", "kms:Sign"],
      },
    },
  }),
  meters: metersOf("kms"),
};

export const secretsManager: AwsService = {
  id: "secretsManager",
  name: "Secrets Manager",
  design: {},
  capacity: statedCapacity,
  wave: "foundation",
  ports: [],
  terraform: (builders) => ({
    type: "aws_secretsmanager_secret",
    build: builders.buildSecret,
    identifier: "arn",
    access: {
      subject: "secret",
      actions: { read: ["secretsmanager:GetSecretValue"], create: ["secretsmanager:PutSecretValue"] },
      key: builders.ownKey,
    },
  }),
  meters: metersOf("secretsManager"),
};

export const iamRole: AwsService = {
  id: "iamRole",
  name: "IAM Role",
  design: {},
  capacity: statedCapacity,
  wave: "foundation",
  ports: [],
  terraform: (builders) => ({ type: "aws_iam_role", build: builders.buildRole, identifier: "arn" }),
  meters: metersOf("iamRole"),
};
