const MOST_COMMANDS = 8;

/**
 * Does what a person does with a failed gate: runs the command that its first failure suggests, and tries the gate
 * again, until it passes. `fill` has the words to type for each `<placeholder>`.
 */
export function recover(run, gate, fill = {}) {
  let verdict = run.json(...gate);
  const { field, reason } = verdict.failures?.[0] ?? {};
  const commands = [];
  while (verdict.failures?.length > 0 && commands.length < MOST_COMMANDS) {
    const { fix } = verdict.failures[0];
    commands.push(fix);
    run.follow(fix.replace(/<([^<>]+)>/g, (_, name) => fill[name] ?? "for the test"));
    verdict = run.json(...gate);
  }
  return { field, reason, commands, ok: verdict.ok };
}
