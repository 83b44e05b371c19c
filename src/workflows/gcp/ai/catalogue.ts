import table from "../../../../design-refs/gcp/ai-models.yaml";
import { entryIn } from "../../../data/values.ts";
import type { Feature, ModelKind } from "../artifacts.ts";
import { bareName } from "./names.ts";

export type Price = [input: number, output: number];

export interface SourceModel {
  kind: ModelKind;
  class?: number;
  price?: Price;
  withdrawn_price?: Price;
  dimensions?: number;
  same?: string;
}

export interface BedrockModel extends Omit<SourceModel, "same"> {
  profiles?: string[];
  features?: Feature[];
  global_price?: Price;
  by_request?: boolean;
}

export const CATALOGUE = table as {
  as_of: string;
  earlier: string[];
  bedrock: Record<string, BedrockModel>;
  services: Partial<Record<ModelKind, string>>;
  models: Record<string, SourceModel>;
  tokens: Record<string, { default: number; means: string }>;
};

const RELEASE = /[-@](latest|preview|exp|v\d|00\d|\d{8}|\d{4}-\d\d-\d\d|\d\d-\d\d(\d\d)?|[01]\d[0-3]\d)$/;
const GEOGRAPHIES: Record<string, string> = { us: "us", eu: "eu", ap: "apac" };

/** The catalogue's name for a model: its own, or that without the marks of a release. Never one that is merely like it. */
export function catalogueName(id: string): string | undefined {
  let name = bareName(id.toLowerCase()).replace(/^(claude-.*\d)\.(\d)/, "$1-$2");
  while (!entryIn(CATALOGUE.models, name)) {
    if (!RELEASE.test(name)) return undefined;
    name = name.replace(RELEASE, "");
  }
  return name;
}

/** How a region reaches a model: within its own part of the world if it can. Undefined when it cannot at all. */
export function reach(id: string, region: string): { invoke_id: string; price: Price | undefined } | undefined {
  const model = entryIn(CATALOGUE.bedrock, id);
  if (!model || /^(us-gov|cn)-/.test(region)) return undefined;
  if (!model.profiles) return { invoke_id: id, price: model.price };
  const own = entryIn(GEOGRAPHIES, region.split("-")[0] ?? "");
  if (own && model.profiles.includes(own)) return { invoke_id: `${own}.${id}`, price: model.price };
  return model.profiles.includes("global") ? { invoke_id: `global.${id}`, price: model.global_price } : undefined;
}
