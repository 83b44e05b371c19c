import { type AstNode, calleeName, nodesOfKind, stringValue } from "../../../code/ast.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { OwnSource } from "./imported.ts";

/** Where each source of a function's messages puts their text in a record, and the key by which code gets there. */
const CARRIERS = [
  { type: "aws_sns_topic_subscription", by: "SNS", field: "Sns.Message", key: "Sns" },
  { type: "aws_lambda_event_source_mapping", by: "SQS", field: "body", key: "body" },
];
const RECORDS = /\bRecords\b/;
const DECODER = /^(atob|(urlsafe_|standard_)?b64decode)$/;

/** A handler that looks for a message where its trigger does not put it, or decodes it as Pub/Sub's had to be. */
export function misreadMessages(
  { name, resource }: PortedWorkload,
  root: ParsedRoot,
  sources: OwnSource[],
  words: string[],
): PortFinding[] {
  const carriers = CARRIERS.filter(({ type }) => root.referrers(resource, type).length > 0);
  const handlers = sources.filter(({ text }) => RECORDS.test(text));
  const [first] = handlers;
  if (!first || carriers.length === 0 || !words.includes("Records")) return [];
  const unread = carriers
    .filter(({ key }) => !words.includes(key))
    .map(({ by, field }) => ({
      ...first.locationAt(first.text.search(RECORDS)),
      id: `${name}:handler`,
      message: `${name} gets its messages from ${by}, and its code never reads ${field}`,
      advice: `The text of each of Records is in ${field}.`,
    }));
  const decoded = handlers.flatMap((source) =>
    nodesOfKind(source.tree(), "call")
      .filter((call) => DECODER.test(calleeName(call)) || stringValue(call.args[1]) === "base64")
      .filter(({ args: [text] }) => text && isMessage(text))
      .map(({ at }) => ({
        ...source.locationAt(at),
        id: `${name}:base64`,
        message: "A message is decoded from base64 here, and SNS and SQS give it as it was sent",
        advice: "Read it as text, or waive this if its publishers now encode it.",
      })),
  );
  return [...unread, ...decoded];
}

function isMessage(node: AstNode): boolean {
  return node.kind === "member" && /^(Message|body)$/.test(stringValue(node.key) ?? "");
}
