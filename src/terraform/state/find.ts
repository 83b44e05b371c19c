import { closeSync, openSync, readSync } from "node:fs";
import { posix, resolve } from "node:path";
import { InputError } from "../../project/input-error.ts";
import { LIMITS } from "../limits.ts";
import { readText } from "../syntax/file.ts";
import { isObject, parseJson } from "../syntax/json.ts";
import { readRecord, type TerraformRecord } from "./record.ts";

const HEAD_BYTES = 4096;
/** How Terraform's JSON opens, as it writes it or with the keys sorted. The version of a lock file or schema is not enough. */
const OPENING =
  /^\W*(format_version"\s*:\s*"|version"\s*:\s*\d+,\s*"(terraform_version|serial)"|(applyable|check_results|lineage)"|(checks"[\s\S]*"address|configuration"\W*(provider_config|root_module))")/;

const records = new Map<string, { text: string; record: TerraformRecord | undefined }>();

/** The states and plans among a folder's files. */
export function findRecords(project: string, files: string[]): TerraformRecord[] {
  return files
    .filter((file) => mayBeRecord(project, file))
    .flatMap((file) => loadRecord(project, file, isDefaultState(file)) ?? []);
}

export function mayBeRecord(project: string, file: string): boolean {
  if (isDefaultState(file)) return true;
  return file.endsWith(".json") && !/\.(tf|tofu|tfvars)\.json$/.test(file) && OPENING.test(headOf(project, file));
}

/** Undefined for a file that holds no resources. With `required`, anything but a state or plan is an error. */
export function loadRecord(project: string, file: string, required: boolean): TerraformRecord | undefined {
  const text = readText(project, file, LIMITS.stateBytes);
  if (text.trim() === "") return undefined;
  const cached = records.get(file);
  if (cached?.text === text) return cached.record;
  const document = parseJson(text, file);
  const read = readRecord(document, file);
  if (!read) {
    const members = isObject(document.value) ? Object.keys(document.value) : undefined;
    if (!required || members?.length === 0) return undefined;
    const cause = members?.includes("encrypted_data")
      ? "The state is encrypted"
      : "This is not a Terraform state or plan";
    throw new InputError(`${cause}. Save the output of \`terraform show -json\` and exclude this file.`, {
      file,
      line: 1,
    });
  }
  const record = read.instances.length + read.gone.length > 0 ? read : undefined;
  records.set(file, { text, record });
  return record;
}

function isDefaultState(file: string): boolean {
  return posix.basename(file) === "terraform.tfstate";
}

/** Without zero bytes, so that a plan that PowerShell saved as UTF-16 is refused by name and not passed over. */
function headOf(project: string, file: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  try {
    const descriptor = openSync(resolve(project, file), "r");
    readSync(descriptor, head);
    closeSync(descriptor);
  } catch {
    return "";
  }
  return head.toString("latin1").replaceAll("\0", "");
}
