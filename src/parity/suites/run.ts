import { rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../data/digest.ts";
import { withProgress } from "../../exec/progress.ts";
import { failureOf, runShell, type ShellResult } from "../../exec/shell.ts";
import { matcher } from "../../project/matcher.ts";
import { decoded, readInputText } from "../../project/text.ts";
import { isFile, listFiles } from "../../project/walk.ts";
import { hasSecretShape } from "../../secrets/shapes.ts";
import { withSandbox } from "../sandbox/sandbox.ts";
import { secretFilter } from "../secrets.ts";
import { readReport, type TestCase } from "./test-reports.ts";

const USUAL_SECONDS = 600;
const MAX_REPORT_MB = 100;

export type Suite = { id: string } & Record<TestCase["outcome"], string[]>;

export interface SuiteOptions {
  project: string;
  runDir: string;
  /** A glob of the files to which the tests write their report, and the seconds that a command may take. */
  plan: { report?: string; timeout?: number };
  /** Files that the copy goes without. */
  without?: string[];
}

/**
 * `fault` follows "The command", and is absent only when more than zero tests ran and all of them passed.
 * `reportFlag` is how the user names a report file.
 */
export function runTests(
  place: SuiteOptions,
  id: string,
  command: string,
  reportFlag: string,
): Promise<{ suite: Suite; fault?: string }> {
  const isReport = matcher(place.plan.report === undefined ? [] : [place.plan.report]);
  return inCopy(place, command, async (copy, run, tidy) => {
    const reportFiles = () => (place.plan.report === undefined ? [] : listFiles(copy).filter(isReport));
    // A report from an earlier day must not speak for this run.
    for (const file of reportFiles()) rmSync(join(copy, file));
    const result = await run();
    const written = reportFiles().map((file) => readInputText(copy, file, MAX_REPORT_MB));
    const reports = (written.length > 0 ? written : [decoded(result.stdout)]).map(readReport);
    const cases = reports
      .flatMap((report) => report.cases)
      .map((test) => ({ ...test, name: tidy(test.name) }))
      // Node reports a file that holds no test as one test that passed.
      .filter(({ name, outcome }) => outcome === "failed" || !(/\.[cm]?[jt]s$/.test(name) && isFile(join(copy, name))));
    const suite = suiteOf(id, cases);
    return { suite, fault: faultOf(result, suite, reportFlag, reports.find((report) => report.fault)?.fault) };
  });
}

/** What a test or a build writes is thrown away with the copy, and leaves the project as the gate hashed it. */
export function inCopy<T>(
  { project, runDir, plan, without }: SuiteOptions,
  command: string,
  work: (copy: string, run: () => Promise<ShellResult>, tidy: (text: string) => string) => Promise<T>,
): Promise<T> {
  const { hide } = secretFilter(project, [process.env], [command]);
  return withSandbox({ project, exclude: [runDir], without, commands: [command] }, ({ project: cwd }) => {
    const env = { ...process.env, PWD: cwd, MIGRATION_DIR: runDir };
    const tidy = (text: string) =>
      hide([cwd, runDir, project].reduce((rest, folder) => rest.replaceAll(`${folder}/`, ""), text));
    const run = () => runShell(command, { cwd, env, timeoutSeconds: plan.timeout ?? USUAL_SECONDS });
    return work(cwd, () => withProgress("Running the project's checks", run), tidy);
  });
}

function faultOf(
  result: ShellResult,
  { passed, failed, skipped }: Suite,
  reportFlag: string,
  unreadable?: string,
): string | undefined {
  if (result.fault) return result.fault;
  if (failed.length > 0) return `has ${failed.length} failing of ${passed.length + failed.length + skipped.length}`;
  const failure = failureOf(result) ?? (unreadable && `gives a report that ${unreadable}`);
  if (failure || passed.length > 0) return failure;
  if (skipped.length > 0) return "skips every test";
  return `reports no test, in TAP or JUnit XML (if it writes the XML to a file, name that with ${reportFlag})`;
}

function suiteOf(id: string, cases: TestCase[]): Suite {
  const suite: Suite = { id, passed: [], failed: [], skipped: [] };
  const seen = new Map<string, number>();
  for (const { name: written, outcome } of cases) {
    const name = hasSecretShape(written) ? `test ${sha256(written).slice(0, 8)}` : written;
    const copy = (seen.get(name) ?? 0) + 1;
    seen.set(name, copy);
    suite[outcome].push(copy === 1 ? name : `${name} (${copy})`);
  }
  return suite;
}
