import { entryIn } from "../../../../data/values.ts";
import { type Charge, type Config, ownerKey, type Unit } from "../../artifacts.ts";
import { type Conditions, GCP_METERS, HOURS_PER_MONTH, meteredSource, type Tier } from "../../tables/meters.ts";
import { ASSUMPTIONS } from "../../tables/questions.ts";
import type { Subject } from "./subject.ts";

/** What the tables say that a resource owes. It is worked out apart from estimate/, so that it catches a mistake there. */
export interface Due {
  lines: { item: string; rate: string; quantity: number; discount: string | undefined }[];
  /** Items with no rate or no size. Undefined stands for the whole service. */
  unpriceable: (string | undefined)[];
}

export function dueFor(cloud: "aws" | "gcp", unit: Unit, tier: Tier, { estimate, meters, books }: Subject): Due {
  const stated = estimate.assumptions;
  const table = cloud === "aws" ? meters : GCP_METERS;
  const service = cloud === "aws" ? unit.service : String(unit.source?.product);
  const base = cloud === "aws" ? unit.config : meteredSource(unit.source ?? {});
  const row = entryIn(table.services, service);
  const due: Due = { lines: [], unpriceable: [] };
  if (table.free.includes(service) || base.count === 0) return due;
  const applies = (when: Conditions = {}) =>
    Object.keys(when).every((key) => (when[key] as unknown[]).includes(base[key]));
  if (!row || !applies(row.needs)) return { lines: [], unpriceable: [undefined] };

  const raised =
    tier === "premium" && row.premium && applies(row.premium.when) ? Object.entries(row.premium.at_least) : [];
  const config: Config = {
    ...base,
    ...Object.fromEntries(raised.filter(([key, least]) => Number(least) > Number(base[key]))),
  };
  const address = ownerKey({ ...unit.owner, part: undefined });
  const usage = (key: string) =>
    (
      stated.find((each) => each.key === key && each.address === address) ??
      stated.find((each) => each.key === key && !each.address)
    )?.value ?? ASSUMPTIONS.get(key)?.default;

  for (const { item, rate: template, factors, when, band: [from, to] = [0], discount } of row.meters) {
    if (!applies(when)) continue;
    const values = factors.map((factor) =>
      typeof factor === "number" ? factor : factor === "hours" ? HOURS_PER_MONTH : (usage(factor) ?? config[factor]),
    );
    const product = values.reduce<number>(
      (sofar, value) => sofar * (typeof value === "number" ? value : Number.NaN),
      unit.copies,
    );
    const quantity = Math.min(product, to ?? product) - from;
    if (values.includes(0) || quantity <= 0) continue;
    const rate = template.replace(
      /\{(\w+)\}/g,
      (_, key: string) => entryIn(table.words[key], String(config[key])) ?? String(config[key]),
    );
    if (Number.isNaN(quantity) || !books[cloud].rate(rate)) due.unpriceable.push(item);
    else due.lines.push({ item, rate, quantity, discount: tier === "optimized" ? discount : undefined });
  }
  return due;
}

/** How a resource's lines differ from what is due, as the ends of sentences. */
export function audit(due: Due, lines: Charge[], unit: Unit): string[] {
  const extra = lines
    .filter(({ item }) => !due.lines.some((line) => line.item === item))
    .map(({ item }) => `no ${item} line is due.`);
  const wrong = due.lines.flatMap(({ item, rate, quantity, discount }) => {
    const [line, ...repeats] = lines.filter((candidate) => candidate.item === item);
    if (!line || repeats.length > 0)
      return [`it must have one ${item} line, and has ${line ? repeats.length + 1 : "none"}.`];
    if (line.rate !== rate || line.discount !== discount)
      return [`its ${item} line must be at the rate ${rate}, ${discount ? `less ${discount}` : "with no discount"}.`];
    if (Boolean(line.assumed_size) !== Boolean(unit.entry?.assumed))
      return [`its ${item} line must say whether its size is assumed.`];
    return Math.abs(line.quantity - quantity) <= quantity * 1e-9
      ? []
      : [`the design gives its ${item} line a quantity of ${quantity}, not ${line.quantity}.`];
  });
  return [...extra, ...wrong];
}
