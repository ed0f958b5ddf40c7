import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { END, START, type WorkflowDraft } from "../contract";
import { edgeLabel } from "../diagram";
import { reachable } from "../graph";
import { forgeWords } from "../words";

const BOX = { left: 4, width: 132, height: 24 };
const ROW = 50;
const WIDTH = 300;
const LANE = 14;
const NAME_CHARACTERS = 18;

const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

/** The steps in one column. An edge to the next step runs straight down, and any other round the side. */
export function WorkflowPicture({ draft }: Readonly<{ draft: WorkflowDraft }>): VNode {
  const say = forgeWords(useWorkbench().words);
  // Ids repeat between the sidebar and a dialog, so a bare one may be some other element's.
  const arrow = `razor-arrow-${useId()}`;
  const ids = draft.nodes.map(({ id }) => id);
  const reached = [...reachable(draft.edges, START)].filter((id) => ids.includes(id));
  const steps = [...new Set([...reached, ...ids])];
  const order = [START, ...steps, END];
  const edges = draft.edges.filter(
    ({ source, target }) => order.includes(source) && order.includes(target),
  );
  const top = (id: string): number => 1 + ROW * order.indexOf(id);
  const detours = edges.filter(({ source, target }) => top(target) - top(source) !== ROW);
  const [middle, right] = [BOX.left + BOX.width / 2, BOX.left + BOX.width];
  return (
    <svg
      class="razor-picture"
      viewBox={`0 0 ${WIDTH} ${top(END) + BOX.height + 1}`}
      role="img"
      aria-label={say.picture(
        edges.map((edge) => `${edge.source} → ${edge.target} ${edgeLabel(edge)}`.trim()),
      )}
    >
      <marker
        id={arrow}
        viewBox="0 0 6 6"
        refX="6"
        refY="3"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <polygon points="0,0 6,3 0,6" />
      </marker>
      {edges.map((edge) => {
        const [from, to] = [top(edge.source), top(edge.target)];
        const side = right + LANE * (1 + detours.indexOf(edge));
        const isStraight = !detours.includes(edge);
        const line = isStraight
          ? `M${middle} ${from + BOX.height}V${to}`
          : `M${right} ${from + 8}H${side}V${to + 16}H${right}`;
        const [x, y] = isStraight
          ? [middle + 5, from + BOX.height + 16]
          : [right + LANE * detours.length + 5, from + 12];
        return (
          <g>
            <path d={line} marker-end={`url(#${arrow})`} />
            <text class="razor-edge-label" x={x} y={y}>
              {clipped(edgeLabel(edge).replace(`${edge.source}.`, ""), 24)}
            </text>
          </g>
        );
      })}
      {order.map((id) => (
        <g key={id}>
          <rect
            x={BOX.left}
            y={top(id)}
            width={BOX.width}
            height={BOX.height}
            rx={steps.includes(id) ? 4 : BOX.height / 2}
          />
          <text x={middle} y={top(id) + 16} text-anchor="middle">
            {clipped(id, NAME_CHARACTERS)}
          </text>
        </g>
      ))}
    </svg>
  );
}
