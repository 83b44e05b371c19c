// What an agent and a person would do, in order. A step is one of: `run`, arguments to phasegate, with its `exit` if that
// is not 0; `overlay`, a folder of overlays/ to copy over the project; `write`, files of the run; or `remove`, old code.
const TAP = "node --test --test-reporter=tap";
const run = (...args) => ({ run: args });
const approve = (id, reason) => run("approve", id, "--reason", reason);
const rule = (where, evidence) => run("heal", "classify", where, "--as", "business_rule", "--evidence", evidence);
const component = (name, ...flags) => run("heal", "component", name, ...flags);
const adapted = (name) =>
  component(name, "--adapter", `adapters/${name}.js`, "--adapter-test", `${TAP} test/${name}-adapter.test.js`);
const replaced = (name) =>
  component(name, "--replacement", `modern/${name}.js`, "--replacement-test", `${TAP} test/${name}.test.js`);

const KNOWLEDGE = `# What the invoicing program knows

- Twelve or more of an item earn 7.5% off, and the discount is rounded down (pricing/rates.js:4).
- The harbour board, account AC-1009, pays no handling fee (pricing/rates.js:7).
- A two-digit year under 70 is in this century (printing/lines.js:10).
- Exit code 4 stops the night job from sending the invoices (invoice.js:21).
`;

export const STAGES = {
  scanned: {
    says: "Archaeology: find the quirks.",
    steps: [{ ...run("heal"), exit: 3 }, run("heal", "--friction-map", "--top", "4")],
  },
  planned: {
    says: "Say what they are, and where behaviour can be seen from outside.",
    steps: [
      rule("pricing/rates.js:3,pricing/rates.js:4", "The ledger adds up the discounts in the same way"),
      rule("pricing/rates.js:6,pricing/rates.js:7", "The comment cites an agreement with the harbour board"),
      rule("printing/lines.js:10", "Orders from the 1990s are still reprinted"),
      { write: { "institutional-knowledge.md": KNOWLEDGE } },
      run("heal", "add", "march", "--command", "node invoice.js", "--stdin", "orders/march.txt"),
      run("heal", "add", "mistyped", "--command", "node invoice.js", "--stdin", "orders/mistyped.txt"),
      component("pricing", "--critical", "Bulk discount=march", "--critical", "Refunds="),
      component("printing", "--critical", "Dates on both sides of 1970=march"),
      run("heal", "plan", "--lint", "node test/lint.js", "--search", "16"),
    ],
  },
  captured: {
    says: "A person approves the commands, and the old behaviour is recorded.",
    steps: [approve("commands", "They only read the example's own files"), run("heal", "capture")],
  },
  mapped: { steps: [run("done", "archaeology")] },
  stabilized: {
    says: "Stabilize: add a log line, and change nothing else.",
    steps: [
      run("begin", "stabilize"),
      { overlay: "stabilize" },
      { write: { "stabilize/notes.md": "Each rejected order is now logged on standard error.\n" } },
      run("done", "stabilize"),
    ],
  },
  adapted: {
    says: "Isolate: put pricing and printing behind adapters.",
    steps: [
      run("begin", "isolate"),
      { overlay: "isolate" },
      adapted("pricing"),
      adapted("printing"),
      component("main", "--leave", "It only reads lines and adds them up"),
      approve("commands", "Two more test files"),
      approve("scope", "The main loop can stay"),
    ],
  },
  isolated: { steps: [run("done", "isolate")] },
  rewritten: {
    says: "Modernize: rewrite pricing. It reads well, and its own tests pass.",
    steps: [
      run("begin", "modernize"),
      { overlay: "pricing" },
      replaced("pricing"),
      approve("commands", "One more test file"),
      approve("removal:pricing", "The discount and the exemption are in the new module"),
    ],
  },
  caught: {
    says: "But it rounds the discount to the nearest cent, where the old code rounded down.",
    steps: [
      { ...run("heal", "advance", "pricing"), exit: 1 },
      { ...run("heal", "compare"), exit: 1 },
    ],
  },
  fixed: { says: "Fix that.", steps: [{ overlay: "fixed" }, run("heal", "advance", "pricing")] },
  modernized: {
    says: "Then the next component.",
    steps: [
      { overlay: "printing" },
      replaced("printing"),
      approve("commands", "One more test file"),
      approve("removal:printing", "The century rule is in the new module"),
      run("heal", "advance", "printing"),
      run("done", "modernize"),
    ],
  },
  validated: {
    says: "Validate: delete the old code, and compare the whole.",
    steps: [
      run("begin", "validate"),
      { remove: ["pricing", "printing"] },
      { write: { "validate/review.md": "Each rule was found in the new code. Nothing covers refunds.\n" } },
      run("done", "validate"),
    ],
  },
};
