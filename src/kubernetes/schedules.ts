import { atPath } from "../data/paths.ts";
import { entryIn } from "../data/values.ts";

/** https://kubernetes.io/docs/concepts/workloads/controllers/cron-jobs/#schedule-syntax */
const MACROS = {
  "@yearly": "0 0 1 1 *",
  "@annually": "0 0 1 1 *",
  "@monthly": "0 0 1 * *",
  "@weekly": "0 0 * * 0",
  "@daily": "0 0 * * *",
  "@midnight": "0 0 * * *",
  "@hourly": "0 * * * *",
};

/** When a CronJob runs. `cron` has five fields, and is absent if it is written any other way. */
export function scheduleOf(spec: unknown) {
  const [, prefixed, written = ""] =
    /^(?:(?:CRON_)?TZ=(\S+)\s+)?(.*)$/s.exec(String(atPath(spec, "schedule")).trim()) ?? [];
  const cron = entryIn(MACROS, written) ?? written.replaceAll("?", "*");
  const zone = String(atPath(spec, "timeZone") ?? atPath(spec, "timezone") ?? prefixed ?? "UTC");
  const limits = {
    concurrencyPolicy: (atPath(spec, "concurrencyPolicy") ?? "Allow") !== "Allow",
    activeDeadlineSeconds: atPath(spec, "jobTemplate.spec.activeDeadlineSeconds"),
    retries: atPath(spec, "jobTemplate.spec.backoffLimit") !== 0,
  };
  return {
    cron: /^([\w*/,-]{1,170}\s+){4}[\w*/,-]{1,60}$/.test(cron) ? cron : undefined,
    time_zone: /^[A-Z][\w/+-]{1,40}$/.test(zone) ? zone : undefined,
    is_suspended: atPath(spec, "suspend") === true || undefined,
    relies_on: Object.entries(limits).flatMap(([name, isSet]) => (isSet ? name : [])),
  };
}
