import table from "../../../design-refs/optional-tools.yaml";
import { findOnPath } from "../../exec/platform.ts";
import { findPostgres } from "../../parity/services/postgres.ts";
import type { Finding } from "./finding.ts";

interface Tool {
  name: string;
  /** Any one of these will do. */
  programs: string[];
  for: string;
  install: string;
}

/** Which of the programs that some steps use this machine has. None is started, and none is needed. */
export function optionalTools(): Finding[] {
  return (table as Tool[]).map(({ name: subject, programs, for: use, install }) => {
    const found = programs.map((name) => (name === "postgres" ? findPostgres() : findOnPath(name))).find(Boolean);
    return found
      ? { subject, state: "ok", message: `${found}, for ${use}.` }
      : { subject, state: "note", message: `Not found. Needed only for ${use}.`, fix: `install ${install}.` };
  });
}
