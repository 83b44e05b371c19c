import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import type { Handler } from "../../command-api/command.ts";
import { findTarget } from "../../command-api/target.ts";
import { distinct } from "../../data/lists.ts";
import type { Failure } from "../../runner/failure.ts";
import { failed } from "../execute.ts";
import { COMMANDS } from "../table.ts";
import { locateFailure } from "./location.ts";
import { annotations, type GateResult, jobSummary, type Outcome } from "./output.ts";

interface VerifyData {
  failures: Failure[];
  gates?: GateResult[];
  unfinished?: string[];
}

/** `verify`, then its result as GitHub Actions shows one. The exit code is `verify`'s own. */
export const verifyOnGithub: Handler = async (given, io) => {
  const input = { ...given, github: false };
  // The runner obeys commands in a step's output, and that quotes the project's files.
  const token = randomUUID();
  io.say(`::stop-commands::${token}`);
  const command = COMMANDS.find(({ name }) => name === "verify");
  const result = await io.call("verify", input).catch((error) => failed(command, input, io, error));
  io.say(`::${token}::`);

  const { failures, gates = [], unfinished = [] } = result.data as VerifyData;
  const target = await findTarget(input, io).catch(() => undefined);
  const checkout = process.env.GITHUB_WORKSPACE || io.cwd;
  const outcome: Outcome = {
    passed: result.exit === 0,
    gates,
    unfinished,
    notChecked: distinct(gates.toReversed().flatMap((gate) => gate.not_checked)),
    failures: failures.map((failure) => {
      const phase = gates.find((gate) => gate.failures.includes(failure))?.phase;
      return { failure, phase, where: () => target && locateFailure(target, phase, failure, checkout) };
    }),
  };
  io.say(...annotations(outcome));
  if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, jobSummary(outcome));
  return result;
};
