import { plain } from "../report/text.ts";
import type { Failure } from "./failure.ts";

/** Only a value of this type is printed as it is. All other text is made unable to pass for a gate line. */
export interface GateLine {
  gateLine: string;
}

export type Output = GateLine | string;

export function passLine(phase: string, artifacts: string[], inner: boolean): GateLine {
  const word = inner ? "CHECK_OK" : "HANDOFF_OK";
  return { gateLine: `${word} | phase=${token(phase)} | artifacts=${artifacts.map(token).join(",")}` };
}

export function failureLines(phase: string, failures: Failure[]): Output[] {
  return failures.flatMap((failure) => [
    { gateLine: `GATE_FAIL | phase=${token(phase)} | field=${token(failure.field)} | reason=${failure.reason}` },
    `  ${sentence(failure)}`,
  ]);
}

export function sentence(failure: Failure): string {
  return plain(`${finding(failure)} Run: ${failure.fix}`);
}

/** The message, with its file named once. */
export function finding({ file, message }: Failure): string {
  return message.startsWith(`${file} `) ? message : `${file}: ${message}`;
}

/** The last thing done to any output: text from a user's files may be anywhere in it. */
export function render(output: Output): string {
  if (typeof output !== "string") return output.gateLine;
  return output
    .split("\n")
    .map(plain)
    .join("\n")
    .replace(/^\s*(?:GATE_FAIL|HANDOFF_OK|CHECK_OK)|(?:GATE_FAIL|HANDOFF_OK|CHECK_OK)(?=\s*\|)/gm, (word) =>
      word.replace("_", "-"),
    );
}

function token(text: string): string {
  return plain(text)
    .replace(/[|,=]/g, "?")
    .replace(/(GATE|HANDOFF|CHECK)_/g, "$1-");
}
