import limits from "../../../design-refs/amplify/limits.yaml";
import types from "../../../design-refs/amplify/resource-types.yaml";
import rules from "../../../design-refs/amplify/rules.yaml";
import runtimes from "../../../design-refs/amplify/runtimes.yaml";
import services from "../../../design-refs/amplify/services.yaml";
import type { Finding, Task } from "../../generated/amplify/assessment.ts";

export interface Service {
  generate: boolean;
  refactor: boolean;
  rule?: string;
  data?: string;
  moved?: boolean;
  inputs?: boolean;
  overridable?: boolean;
  gen2?: string[];
  pin?: string;
  compared?: string;
  not_compared?: string;
  source: string;
}

export interface AssessmentRule
  extends Pick<Finding, "step" | "severity" | "fix" | "link">,
    Pick<Task, "when" | "task"> {
  inferred?: boolean;
  versions?: string;
  problem: string;
}

export const SUPPORT = services as {
  cli: string;
  as_of: string;
  gen1_end_of_life: string;
  services: Record<string, Service>;
};

export const ASSESSMENT_RULES = new Map(Object.entries(rules as Record<string, AssessmentRule>));

export const TYPES = types as Record<"protected" | "unprotected" | "stateless", string[]>;

export const RUNTIMES = runtimes as {
  as_of: string;
  runtimes: Record<string, { deprecated: string; no_create: string }>;
};

export const LIMITS = limits as {
  inline_template_bytes: number;
  large_models: { indexes: number; relations: number }[];
  large_api_models: number;
  packages: Record<string, { least: string; rule: string }>;
  node: string;
};

export function serviceKey(resource: { category: string; service: string }): string {
  return `${resource.category}:${resource.service}`;
}

export function serviceOf(resource: { category: string; service: string }): Service | undefined {
  return SUPPORT.services[serviceKey(resource)];
}

export function idOf(resource: { category: string; resourceName: string }): string {
  return `${resource.category}/${resource.resourceName}`;
}
