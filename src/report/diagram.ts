import dagre from "@dagrejs/dagre";
import { foldDiagram } from "./fold.ts";
import { type Markup, tag } from "./markup.ts";
import { counted } from "./text.ts";
import type { Diagram } from "./view.ts";

const HEIGHT = 44;
const GAP = 14;
const LOOSE_ROW = 900;
/** Labels are set in a monospace font, so that their width is known without measuring. */
const CHARACTER = 7.3;
const MOST_CHARACTERS = 30;

interface Point {
  x: number;
  y: number;
}

type Box = Point & { node: Diagram["nodes"][number]; width: number };

export function drawDiagram(diagram: Diagram): Markup {
  const { nodes, edges } = foldDiagram(diagram);
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  // The library keeps nodes in a plain object, so it is given numbers and never a user's names.
  const keys = new Map(nodes.map(({ id }, index) => [id, String(index)]));
  const keyOf = (id: string) => keys.get(id) ?? "";
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "LR", nodesep: GAP, edgesep: 6, ranksep: 56 });
  const placed = nodes.filter(({ id }) => linked.has(id));
  const widest = Math.max(0, ...placed.map(widthOf));
  for (const node of placed) graph.setNode(keyOf(node.id), { width: widest, height: HEIGHT });
  for (const { from, to } of edges) graph.setEdge(keyOf(from), keyOf(to), {});
  if (placed.length > 0) dagre.layout(graph);

  const boxes = placed.map((node): Box => {
    const { x, y, width } = graph.node(keyOf(node.id));
    return { node, width, x: x - width / 2, y: y - HEIGHT / 2 };
  });
  // The library aims at a box's centre, which leads arrows behind its neighbours. These leave and enter by the sides.
  const paths = graph.edges().map((edge): Point[] => {
    const [from, to] = [graph.node(edge.v), graph.node(edge.w)];
    const half = Math.sign(to.x - from.x) / 2;
    const between: Point[] = graph.edge(edge).points.slice(1, -1);
    const [start, end] = [
      { x: from.x + half * from.width, y: from.y },
      { x: to.x - half * to.width, y: to.y },
    ];
    return [start, ...(between.length > 1 ? between : []), end];
  });
  const corners = () => [...paths.flat(), ...boxes.map(({ x, y, width }) => ({ x: x + width, y: y + HEIGHT }))];
  const extent = (axis: keyof Point) => Math.ceil(Math.max(0, ...corners().map((point) => point[axis])));

  // What has no edge would make one tall column, so it is set in rows below.
  const next = { x: 0, y: placed.length > 0 ? extent("y") + 2 * GAP : 0 };
  for (const node of nodes.filter(({ id }) => !linked.has(id))) {
    const width = widthOf(node);
    if (next.x + width > LOOSE_ROW) Object.assign(next, { x: 0, y: next.y + HEIGHT + GAP });
    boxes.push({ node, width, ...next });
    next.x += width + GAP;
  }

  const [width, height] = [extent("x") + 4, extent("y") + 4];
  const summary = `${diagram.caption}: ${counted(nodes.length, "box", "boxes")} and ${counted(edges.length, "arrow")}`;
  return tag(
    "svg",
    { role: "img", "aria-label": summary, viewBox: `-2 -2 ${width} ${height}`, style: `--width:${width}px` },
    paths.map(arrow),
    boxes.map(box),
  );
}

function box({ node: { label, type, tone }, x, y, width }: Box): Markup {
  return tag(
    "g",
    { class: tone, transform: `translate(${at({ x, y })})` },
    tag("title", {}, `${type}: ${label}`),
    tag("rect", { width, height: HEIGHT, rx: 6 }),
    tag("text", { x: 10, y: 18, class: "kind" }, endOf(type)),
    tag("text", { x: 10, y: 34 }, endOf(label)),
  );
}

/** A curve that is level at each of its points, and its head. */
function arrow(points: Point[]): Markup {
  const [start, ...rest] = points as [Point, ...Point[]];
  const end = rest.at(-1) ?? start;
  const curves = rest.map((point, index) => {
    const before = points[index] ?? start;
    const x = (before.x + point.x) / 2;
    return `C${at({ x, y: before.y })} ${at({ x, y: point.y })} ${at(point)}`;
  });
  return tag(
    "g",
    { class: "arrow" },
    tag("path", { d: `M${at(start)}${curves.join("")}` }),
    tag("path", { class: "head", d: `M${at(end)}l${end.x > start.x ? -8 : 8},-4v8z` }),
  );
}

function at({ x, y }: Point): string {
  return `${Math.round(x)},${Math.round(y)}`;
}

function widthOf({ label, type }: Box["node"]): number {
  return Math.ceil(Math.max(endOf(label).length, endOf(type).length) * CHARACTER) + 20;
}

/** The end of a name is what tells it from its neighbours. */
function endOf(text: string): string {
  return text.length > MOST_CHARACTERS ? `...${text.slice(3 - MOST_CHARACTERS)}` : text;
}
