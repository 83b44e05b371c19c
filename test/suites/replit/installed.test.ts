import { expect, test } from "vitest";
import { installedFromGit, installedFromTarball } from "../../install/source.ts";
import { migrated, onReplit } from "./journal.ts";
import { rehearse } from "./rehearse.ts";

test.each([
  ["the tarball", installedFromTarball],
  ["a git URL", installedFromGit],
])("installed from %s, outside the checkout, it rehearses an app signed in", (_, install) => {
  const { exitCode, results } = rehearse(migrated(), onReplit(), [], {}, install().command);
  const proven = results.filter(({ verdict, signed_in }) => verdict === "same" && signed_in);
  expect([exitCode, results.length, proven.length]).toEqual([0, 7, 7]);
});
