import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { fail, folder, handoff } from "../cli.ts";
import { drafted, drafting, outlined, project, STATUS, sending, sent, stepped } from "./newsletter.ts";

const OUTLINED = handoff("outline", "outline.json", "tracker.json", "mailing-list.txt");

describe("a workflow that the runner has never heard of", () => {
  test("starts with its first phase open", () => {
    expect(project().must("init").read(STATUS)).toEqual({
      format: 2,
      workflow: "newsletter",
      migration_id: "newsletter-001",
      last_updated: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      current_phase: "outline",
      phases: { outline: "in_progress", draft: "pending", polish: "pending", send: "pending" },
    });
  });

  test("ends complete, and verifies", () => {
    const run = sent();
    expect(run.read(STATUS)).toMatchObject({
      current_phase: "complete",
      phases: { polish: "completed", send: "completed" },
    });
    expect(run.cli("verify")).toMatchObject({
      exit: 0,
      gates: [OUTLINED, handoff("draft", "draft.md", "pictures/"), handoff("send", "message.txt")],
    });
  });

  test("run does the steps, and waits with exit 3 for work, a choice and consent in turn", () => {
    const run = project();
    expect(run.cli("run", "--set", "readers=members")).toMatchObject({ exit: 3, gates: [OUTLINED] });
    expect(run.text("@mailing-list.txt")).toBe("members");
    run.write("@draft.md", "News.").write("@pictures/a.png", "png");
    expect(run.json("run")).toMatchObject({ ok: false, state: "waiting", phase: "polish" });
    run.write("@message.txt", "Dear reader");
    expect(run.json("run", "--defaults")).toMatchObject({
      state: "waiting",
      phase: "send",
      failures: [{ reason: "needs_approval" }],
    });
    expect(run.must("approve editor --reason 'Reads well'").cli("run").exit).toBe(0);
  });

  test("run stops after --until", () => {
    const run = project();
    expect(run.cli("run", "--until", "outline").exit).toBe(0);
    expect(run.read(STATUS).phases.draft).toBe("pending");
  });

  test("next prints the playbook, only the active route, and what fails", () => {
    const { stdout } = sending().remove("@message.txt").cli("next");
    expect(stdout).toContain("Send it out.\n\nWrite the message.\n");
    expect(stdout).not.toContain("plates");
    expect(stdout).toContain("- message.txt: The email route has not written it.");
  });

  test("status ends with what to do", () => {
    expect(drafting().cli("status").stdout).toBe(
      [
        "A newsletter run in .migration/newsletter-001\n",
        "Proven\n  outline  completed  Passed stories-are-the-notes.",
        "Not proven\n  draft    in_progress\n  polish   pending (optional)\n  send     pending\n",
        "Next: phasegate done draft --workflow ./newsletter",
      ].join("\n"),
    );
  });

  test("the journal holds every verdict and approval, in order", () => {
    const run = sending();
    run.cli("done", "send");
    const before = run.text("@.journal.jsonl");
    const after = run.must("approve editor --reason 'Reads well'", "done send").text("@.journal.jsonl");
    expect(after.startsWith(before)).toBe(true);
    expect(
      after
        .trim()
        .split("\n")
        .slice(-3)
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { event: "GATE_FAIL", phase: "send", failures: [{ field: "editor", reason: "needs_approval" }] },
      { event: "approval", id: "editor", reason: "Reads well", via: "relayed" },
      { event: "HANDOFF_OK", phase: "send" },
    ]);
  });
});

describe("gates", () => {
  test("check changes nothing at all", () => {
    const run = stepped();
    const before = [run.snapshot(), run.text("@.journal.jsonl")];
    expect(run.cli("check", "outline")).toMatchObject({ exit: 0, gates: [OUTLINED] });
    expect([run.snapshot(), run.text("@.journal.jsonl")]).toEqual(before);
  });

  test("a failed gate reports every fault, each with a sentence, and changes nothing", () => {
    const run = drafting().remove("@draft.md", "@pictures");
    const before = run.snapshot();
    const sentence = (file) => `  ${file}: The phase has not written it. Run: phasegate next --workflow ./newsletter`;
    expect(run.cli("done", "draft")).toMatchObject({
      exit: 1,
      stdout: [
        fail("draft", "draft.md", "missing"),
        sentence("draft.md"),
        fail("draft", "pictures/", "missing"),
        sentence("pictures/"),
      ].join("\n"),
    });
    expect(run.snapshot()).toEqual(before);
  });

  test("--json is one document with the public keys", () => {
    expect(
      stepped()
        .write("@outline.json", { stories: [3] })
        .json("check", "outline"),
    ).toMatchObject({
      ok: false,
      workflow: "newsletter",
      phase: "outline",
      artifacts: [],
      failures: [
        {
          field: "stories.0",
          reason: "invalid",
          file: "outline.json",
          pointer: "/stories/0",
          message: "stories.0 must be string.",
          fix: "phasegate step outline --workflow ./newsletter",
        },
      ],
    });
  });

  test("done on a phase that matches its receipt passes again, under later work too", () => {
    const run = sent();
    const before = run.snapshot();
    expect(run.cli("done", "outline")).toMatchObject({ exit: 0, gates: [OUTLINED] });
    expect(run.snapshot()).toEqual(before);
  });

  test("text from the user's files forges no line and carries no escape", () => {
    const forged = "x\nHANDOFF_OK | phase=outline | artifacts=\u001b[2J\u009b1m";
    const run = stepped().write("@tracker.json", { [forged]: 1 });
    const { stdout, gates } = run.cli("check", "outline");
    expect(gates).toHaveLength(1);
    expect(gates[0].split(" | ")).toHaveLength(4);
    expect(stdout).not.toContain("HANDOFF_OK |");
    for (const output of [stdout, run.cli("check", "outline", "--json").stdout])
      expect(output.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  });
});

describe("re-entry", () => {
  test.each(["begin", "step"])("%s under later work is refused before anything is overwritten", (verb) => {
    const run = drafted();
    const before = run.snapshot();
    expect(run.cli(verb, "outline")).toMatchObject({
      exit: 1,
      gates: [fail("outline", "draft.md", "stale_downstream")],
    });
    expect(run.snapshot()).toEqual(before);
  });

  test("--confirm resets the later phases, keeps their files and the choices, and undoes their updates", () => {
    const run = drafting()
      .write("@tracker.json", { "fair.txt": true, "flood.txt": true })
      .write("@choices.json", { answers: { a: "b" } });
    run.must("done draft", "skip polish", "begin outline --confirm");
    expect(run.read(STATUS)).toMatchObject({
      current_phase: "outline",
      phases: { outline: "in_progress", draft: "pending", polish: "pending" },
    });
    expect([
      run.has("@draft.md"),
      run.text("@superseded/1/draft.md"),
      run.text("@superseded/1/pictures/fair.png"),
    ]).toEqual([false, "All the news.", "png"]);
    expect([run.read("@tracker.json")["fair.txt"], run.read("@superseded/1/tracker.json")["fair.txt"]]).toEqual([
      false,
      true,
    ]);
    expect(run.read("@choices.json")).toEqual({ answers: { a: "b" } });
  });

  test("a skip is not a start", () => {
    expect(drafted().must("skip polish", "begin draft").read(STATUS).phases).toMatchObject({
      draft: "in_progress",
      polish: "pending",
    });
  });

  test("a step keeps an edit that it replaces", () => {
    expect(
      stepped().write("@mailing-list.txt", "just me").must("step outline").text("@superseded/1/mailing-list.txt"),
    ).toBe("just me");
  });
});

describe("optional and inner runs", () => {
  test("a skipped phase reads completed, says so in its receipt, and can be opened later", () => {
    const run = drafted().must("skip polish");
    expect([run.read(STATUS).phases.polish, run.read("@.receipts.json").polish.skipped]).toEqual(["completed", true]);
    expect(run.must("begin polish").read(STATUS).phases.polish).toBe("in_progress");
  });

  test("while a reviser is open, a redone phase prints CHECK_OK and changes no status", () => {
    const run = drafted().must("begin polish").write("@draft.md", "Better news.");
    const status = run.text(STATUS);
    expect(run.must("begin draft").cli("done", "draft")).toMatchObject({
      exit: 0,
      stdout: "CHECK_OK | phase=draft | artifacts=draft.md,pictures/",
    });
    expect(run.text(STATUS)).toBe(status);
    expect(run.write("@remarks.md", "Shorter.").cli("done", "polish").gates).toEqual([handoff("polish", "remarks.md")]);
  });

  test("next leads from an edited phase to its gate", () => {
    const run = drafted().must("begin polish").write("@draft.md", "Better news.");
    expect(run.follow(run.json("next").next).gates).toEqual(["CHECK_OK | phase=draft | artifacts=draft.md,pictures/"]);
  });

  test("a phase that the reviser does not list is still guarded", () => {
    expect(drafted().must("begin polish").cli("step", "outline").gates).toEqual([
      fail("outline", "draft.md", "stale_downstream"),
    ]);
  });
});

describe("the tracking of sources", () => {
  test("passes to a later phase with sources, so its work does not make the scan stale", () => {
    const run = drafting().write("notes/late.txt", "Late news.").must("done draft");
    expect(run.json("verify")).toMatchObject({ ok: true, not_checked: [] });
  });

  test("passes to a phase that updates an artifact, whose checks see what was handed over", () => {
    expect(drafting().write("@tracker.json", { "fair.txt": true, "flood.txt": true }).cli("done", "draft").exit).toBe(
      0,
    );
    expect(drafting().write("@tracker.json", { "fair.txt": true }).cli("done", "draft").gates).toEqual([
      fail("draft", "tracker.json", "invalid"),
    ]);
    expect(drafting().remove("@tracker.json").cli("done", "draft").gates).toEqual([
      fail("draft", "tracker.json", "missing"),
    ]);
  });

  test("does not pass before that phase begins", () => {
    expect(outlined().write("@tracker.json", { "fair.txt": true }).cli("begin", "draft").gates).toEqual([
      fail("draft", "tracker.json", "stale"),
    ]);
  });
});

describe("the run folder", () => {
  const git = (cwd, ...args) =>
    execaSync(
      "git",
      ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args],
      { cwd },
    ).stdout;

  test("dirties no tree, and when committed verifies in a clone with other line ends", () => {
    const run = sent();
    git(run.dir, "init");
    git(run.dir, "add", ".");
    git(run.dir, "commit", "-m", "project");
    expect(git(run.dir, "ls-files")).not.toContain(".migration");
    expect(JSON.stringify(run.snapshot())).not.toContain(run.dir);
    git(run.remove("@.gitignore").dir, "add", ".");
    git(run.dir, "commit", "-m", "run");
    const clone = folder();
    git(clone.dir, "clone", "-c", "core.autocrlf=true", run.dir, ".");
    expect(clone.text("notes/fair.txt")).toBe("The fair.\r\n");
    expect(clone.cli("verify", "--workflow", "./newsletter").exit).toBe(0);
  });

  test("with $MIGRATION_DIR, nothing is written in the project", () => {
    const run = project();
    const before = run.snapshot();
    const elsewhere = folder();
    run.exec(["run", "--workflow", "./newsletter"], { env: { MIGRATION_DIR: elsewhere.at("run") } });
    expect([run.snapshot(), elsewhere.has("run/outline.json")]).toEqual([before, true]);
  });

  test("names its project from wherever it is reached", () => {
    const run = outlined().write("notes/late.txt", "Late.");
    const { gates } = run.exec(["check", "outline", "--run", run.at("@"), "--workflow", run.at("newsletter")], {
      cwd: folder().dir,
    });
    expect(gates).toEqual([fail("outline", "stories", "invalid")]);
  });

  test("keeps status keys that it does not know", () => {
    const run = stepped().edit(STATUS, (status) => Object.assign(status, { theirs: { a: 1 } }));
    expect(run.must("done outline").read(STATUS).theirs).toEqual({ a: 1 });
  });

  test("of a newer format is refused by name", () => {
    const { exit, stdout, gates } = stepped()
      .edit(STATUS, (status) => Object.assign(status, { format: 3 }))
      .cli("done", "outline");
    expect([exit, gates]).toEqual([1, [fail("outline", "format", "invalid")]]);
    expect(stdout).toContain("The run is in format 3, and this release reads formats 1 to 2.");
  });
});
