import type { EnvRead } from "../../../../code/source.ts";
import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import type { SourceFile, TextFile } from "../../../../sources/app/project/files.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import type { ApiRoute, ScanReport } from "../../../../sources/app/report.ts";

/** What the later findings share. */
export interface ScanContext {
  project: AppProject;
  vm: Interpreter;
  /** The files that the server reaches. Where no entry is known, every file. */
  used: Set<string>;
  server: SourceFile[];
  /** Pages, styles and shell scripts, without their comments. */
  markup: TextFile[];
  reads: EnvRead[];
  routes: ApiRoute[];
  /** Most guards look in a session, so a token that the app also verifies is not its login. */
  guardsReadSession: boolean;
  database: ScanReport["database"];
}
