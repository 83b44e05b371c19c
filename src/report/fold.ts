import { distinct, groupBy } from "../data/lists.ts";
import type { Diagram } from "./view.ts";

const MOST_NODES = 30;
const MOST_EDGES = 80;

type Graph = Pick<Diagram, "nodes" | "edges">;

/** A graph that can be read: while it is too large, the most numerous type becomes one node, and at last the rarest do. */
export function foldDiagram({ nodes, edges }: Graph): Graph {
  const groups = [...groupBy(nodes, ({ type }) => type)].sort(([, a], [, b]) => b.length - a.length);
  const standIn = new Map(nodes.map((node) => [node.id, node]));
  const fold = (members: Graph["nodes"], type: string) => {
    const tones = new Set(members.map(({ tone }) => tone));
    const tone = tones.size === 1 ? members[0]?.tone : undefined;
    const node = { id: `\n${type}`, label: `${members.length} in all`, type, tone };
    for (const { id } of members) standIn.set(id, node);
  };
  const graph = (): Graph => {
    const joined = new Map<string, Graph["edges"][number]>();
    for (const edge of edges) {
      const [from, to] = [standIn.get(edge.from)?.id, standIn.get(edge.to)?.id];
      if (from !== undefined && to !== undefined && from !== to) joined.set(JSON.stringify([from, to]), { from, to });
    }
    return { nodes: distinct(standIn.values()), edges: [...joined.values()] };
  };

  for (const [type, members] of groups.slice(0, MOST_NODES)) {
    const folded = graph();
    if (folded.nodes.length <= MOST_NODES && folded.edges.length <= MOST_EDGES) return folded;
    if (members.length > 1) fold(members, type);
  }
  if (groups.length > MOST_NODES)
    fold(
      groups.slice(MOST_NODES - 1).flatMap(([, members]) => members),
      "Other kinds",
    );
  return graph();
}
