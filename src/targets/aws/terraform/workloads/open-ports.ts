import { distinct, distinctBy } from "../../../../data/lists.ts";
import { openTraffic, type PortRule } from "../../../../infra/firewalls.ts";
import { isKind } from "../../../../infra/model.ts";
import { textsIn } from "../stack/config.ts";
import { type DesignIndex, type DesignItem, isService } from "../stack/design-index.ts";

const PROTOCOLS = ["tcp", "udp", "icmp", "all"];

/** A function that anyone could call at its own address, and that the design keeps so. */
export function isOpenFunction({ resource, config, service }: DesignItem): boolean {
  const isBehind = isKind(resource, "function", "service") && resource.isOnlyBalanced;
  return service.id === "lambda" && config.ingress === "public" && !isBehind;
}

/** What anyone could send to a function, or to a machine that keeps its public address, less what the design has closed since. */
export function openPortsOf(design: DesignIndex, item: DesignItem): PortRule[] {
  if (isOpenFunction(item)) return [{ protocol: "tcp", ports: "443" }];
  if (!item.resource || item.config.public_ip !== true || !isService("ec2", "ec2AutoScaling")(item)) return [];
  const kept = openTraffic(item.resource, design.model).filter((open) =>
    design
      .itemsAt(open.rule.id)
      .some(
        ({ config }) =>
          textsIn(config.ranges).includes("0.0.0.0/0") && textsIn(config.ports).includes(describePorts(open)),
      ),
  );
  return distinctBy(kept, describePorts).filter(({ protocol }) => PROTOCOLS.includes(protocol));
}

/** What anyone could send to a machine on its source cloud, and cannot now. */
export function closedPortsOf(design: DesignIndex, item: DesignItem): string[] {
  const kept = openPortsOf(design, item).map(describePorts);
  const before = item.resource ? openTraffic(item.resource, design.model).map(describePorts) : [];
  return distinct(before).filter((each) => !kept.includes(each));
}

export function describePorts({ protocol, ports }: PortRule): string {
  return `${protocol}/${ports}`;
}
