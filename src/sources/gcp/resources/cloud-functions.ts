import { mapField } from "../../../infra/field.ts";
import type { Spec } from "../../../infra/spec.ts";
import { GCP_LIMITS } from "../limits.ts";
import { readServerlessAttachment } from "./attachments.ts";
import { readAccess } from "./callers.ts";
import { readDeployedCode } from "./containers.ts";
import { readEvent } from "./events.ts";
import { readCpu, readMemory, readSeconds } from "./quantities.ts";
import type { ResourceReader } from "./reader.ts";

const { default_max_instances, default_memory_mb, default_timeout_seconds, vcpu_by_memory_mb } =
  GCP_LIMITS.cloud_functions;

const ENTRY_POINT = /^[A-Za-z_][\w.]*$/;

export const cloudFunction: ResourceReader = {
  types: ["cloudfunctions_function", "cloudfunctions2_function"],
  read(input) {
    const { resource, attributes } = input;
    const isFirstGeneration = resource.type === "google_cloudfunctions_function";
    const service = isFirstGeneration ? attributes : attributes.block("service_config");
    const memory_gb = isFirstGeneration
      ? service.field("available_memory_mb", (text) => readMemory(`${text}Mi`), default_memory_mb / 1024)
      : service.field("available_memory", readMemory, default_memory_mb / 1024);
    const included =
      vcpu_by_memory_mb.find(([megabytes]) => megabytes >= (memory_gb.value ?? 0) * 1024) ?? vcpu_by_memory_mb.at(-1);
    const least = service.number(isFirstGeneration ? "min_instances" : "min_instance_count", 0);
    const isTriggered = attributes.has("event_trigger");
    const { callers, ...served } = readAccess(input, service, "ingress_settings");
    const entryAt = isFirstGeneration ? "entry_point" : "build_config.0.entry_point";
    const isByName = resource.code && !attributes.has(entryAt);
    const [entryPoint] = attributes.match(isByName ? "name" : entryAt, ENTRY_POINT) ?? [];
    const spec: Spec = {
      product: "Cloud Functions",
      vcpu: service.field("available_cpu", readCpu, included?.[1]),
      memory_gb,
      gpus: attributes.implied(0),
      count: mapField(least, (count) => Math.max(count, 1)),
      max_count:
        Number(service.get(isFirstGeneration ? "max_instances" : "max_instance_count")) ||
        Math.max(default_max_instances[isFirstGeneration ? "first" : "second"], least.value ?? 0),
      always_on: (least.value ?? 0) > 0,
      callers: isTriggered ? attributes.implied("nobody") : callers,
      timeout_seconds:
        readSeconds(service.get(isFirstGeneration ? "timeout" : "timeout_seconds")) ?? default_timeout_seconds,
      runtime: attributes.text("runtime") ?? attributes.text("build_config.0.runtime"),
    };
    return {
      kind: "function",
      specs: [spec],
      code: { entryPoint, ...resource.code },
      isTriggered,
      retries:
        attributes.get("event_trigger.0.retry_policy") === "RETRY_POLICY_RETRY" ||
        attributes.get("event_trigger.0.failure_policy.0.retry") === true,
      event: readEvent(attributes.text("event_trigger.0.event_type")),
      ...served,
      attachment: readServerlessAttachment(input, service),
      ...readDeployedCode(input, service, "environment_variables"),
    };
  },
};
