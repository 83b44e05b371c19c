import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { type Design, unitsOf } from "../../artifacts.ts";
import { viewOf } from "./view.ts";

/** The costs that people forget are those of things with no GCP twin. Leaving one out takes a person's consent. */
export function workloadsAreConnected(context: CheckContext): Problem[] {
  const view = viewOf(context);
  const lacking = view ? omissionsOf(view.design).map(({ what }) => what) : [];
  if (lacking.length > 0)
    context.requireApproval(
      "design-omissions",
      lacking,
      `a design whose workloads have no ${lacking.join(" and no ")}`,
    );
  return [];
}

export function omissionsOf(design: Design): { what: string; services: string[] }[] {
  const units = unitsOf(design).filter(({ config }) => config.count !== 0);
  const hosted = units.filter(
    ({ service, entry }) => entry && /^(Fargate|EC2|EKS Node|Elastic Beanstalk)/.test(service),
  );
  const needs = [
    { what: "NAT gateway", services: ["NAT Gateway"], needed: hosted.some(({ config }) => config.public_ip !== true) },
    {
      what: "load balancer",
      services: ["ALB", "NLB", "API Gateway"],
      needed: hosted.some(({ source }) => source?.ingress === "public" || source?.ingress === "authenticated"),
    },
    { what: "EKS cluster", services: ["EKS"], needed: hosted.some(({ service }) => service === "EKS Node Group") },
    { what: "data transfer", services: ["Data Transfer"], needed: hosted.length > 0 },
  ];
  return needs.filter(({ services, needed }) => needed && !units.some(({ service }) => services.includes(service)));
}
