import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Handler } from "../../command-api/command.ts";
import { findTarget } from "../../command-api/target.ts";
import { renderCsv } from "../../report/csv.ts";
import { renderHtml } from "../../report/html.ts";
import { renderMarkdownPage } from "../../report/markdown.ts";
import { listed, shownPath } from "../../report/text.ts";
import { withLock } from "../../runner/commit.ts";
import { survey } from "../../runner/survey.ts";
import { writeAll } from "../../runner/write.ts";
import { pageOf } from "./page.ts";

const CSV = "report.csv";

export const report: Handler = async (input, io) =>
  withLock(await findTarget(input, io), async (run) => {
    const { page, csv: rows, failures } = await pageOf(run, await survey(run, false));
    const files = new Map([
      ["report.html", renderHtml(page)],
      ["report.md", renderMarkdownPage(page)],
    ]);
    if (rows) files.set(CSV, renderCsv(rows));
    writeAll(run, files, !rows && existsSync(join(run.dir, CSV)) ? [CSV] : []);
    const paths = [...files.keys()].map((name) => shownPath(io.cwd, join(run.dir, name)));
    const [html, markdown, csv] = paths;
    io.say(...(page.warning ? [page.warning] : []), page.verdict.headline, `Wrote ${listed(paths)}`);
    const stale = failures.length > 0;
    const data = {
      ok: !stale,
      workflow: run.workflow.name,
      stale,
      html,
      markdown,
      csv,
      verdict: page.verdict,
      not_checked: page.notChecked,
      failures,
    };
    return { exit: stale ? 1 : 0, data };
  });
