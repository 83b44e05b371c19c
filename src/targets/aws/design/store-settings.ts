import { entryIn } from "../../../data/values.ts";
import { isKind, type Resource } from "../../../infra/model.ts";
import { AWS_LIMITS } from "../limits.ts";
import type { Plan } from "./context.ts";

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const DAY = 24 * 60;
const [BACKUP_MINUTES, MAINTENANCE_MINUTES, GAP_MINUTES] = [30, 60, 30];
const TLS_PARAMETERS: Record<string, string> = { postgres: "rds.force_ssl", mysql: "require_secure_transport" };
/** RDS has the binary log on and gives nobody SUPER, so without this no trigger or function can be created (error 1419). */
const NEEDED: Record<string, Record<string, string>> = { mysql: { log_bin_trust_function_creators: "on" } };
const SWITCHES: Record<string, string> = { on: "1", true: "1", off: "0", false: "0" };

/** A parameter group is for one version of an engine, so with no version there is none. */
export function databaseSettings(resource: Resource, engine: string, version: string | undefined): Plan["config"] {
  if (!isKind(resource, "database")) return {};
  const { parameters = {}, requiresTls, backupDays, backupStart, maintenanceStart } = resource;
  const tls = entryIn(TLS_PARAMETERS, engine);
  const all = Object.entries({ ...entryIn(NEEDED, engine), ...parameters, ...(requiresTls && tls && { [tls]: "on" }) });
  // RDS takes 1 and 0 for a switch, and words only for a setting with more states than two.
  const switched = all.map(([name, value]) => [
    name,
    name === "event_scheduler" ? value.toUpperCase() : (entryIn(SWITCHES, value.toLowerCase()) ?? value),
  ]);
  const isPrimary = resource.specs[0]?.role !== "replica";
  const apart = (Number(backupStart) - Number(maintenanceStart) + 7 * DAY) % DAY;
  const isClash = apart <= MAINTENANCE_MINUTES || apart >= DAY - BACKUP_MINUTES;
  return {
    parameters: tls && version ? parameterList(Object.fromEntries(switched)) : undefined,
    backup_days: isPrimary && backupDays ? Math.min(backupDays, AWS_LIMITS.rds.max_backup_days) : undefined,
    // RDS refuses a backup window that meets the maintenance window, so it then follows that, with a gap.
    backup_window: isPrimary
      ? windowOf(
          isClash ? Number(maintenanceStart) + MAINTENANCE_MINUTES + GAP_MINUTES : backupStart,
          BACKUP_MINUTES,
          timeOf,
        )
      : undefined,
    maintenance_window: windowOf(
      maintenanceStart,
      MAINTENANCE_MINUTES,
      (at) => `${DAYS[Math.floor(at / DAY) % 7]}:${timeOf(at)}`,
    ),
  };
}

/** A period that KMS does not allow is left out, and so reported. */
export function keySettings(resource: Resource): Plan["config"] {
  if (!isKind(resource, "key")) return {};
  const { purpose, algorithm = "", rotationDays = 0 } = resource;
  const [least, most] = AWS_LIMITS.kms.rotation_days;
  return {
    key_spec: entryIn(AWS_LIMITS.kms.key_specs, algorithm),
    rotation_days: purpose === "encrypt" && rotationDays >= least && rotationDays <= most ? rotationDays : undefined,
  };
}

/** As `name=value`, or undefined when there are none. */
export function parameterList(parameters: Record<string, string> = {}): string[] | undefined {
  const list = Object.entries(parameters).map((entry) => entry.join("="));
  return list.length > 0 ? list : undefined;
}

function windowOf(start: number | undefined, minutes: number, format: (at: number) => string): string | undefined {
  return start === undefined ? undefined : `${format(start)}-${format(start + minutes)}`;
}

function timeOf(minutes: number): string {
  return new Date(minutes * 60_000).toISOString().slice(11, 16);
}
