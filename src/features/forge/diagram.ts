import { conditionText } from "./conditions";
import { END, START, type Edge, type WorkflowDraft } from "./contract";

export const edgeLabel = ({ condition, max_retries }: Edge): string =>
  [condition && conditionText(condition), max_retries !== undefined && `×${max_retries}`]
    .filter(Boolean)
    .join(" ");

/** Mermaid reads HTML and its own syntax in a label, so only letters and a few signs stay. */
const quoted = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} ._=≠≥≤×∋∅-]/gu, (sign) => (sign === "<" ? "‹" : sign === ">" ? "›" : " "))}"`;

export function mermaidOf({ nodes, edges }: WorkflowDraft): string {
  const ends = edges.flatMap(({ source, target }) => [source, target]);
  const ids = [...new Set([START, ...nodes.map(({ id }) => id), END, ...ends])];
  const shape = (id: string): string =>
    id === START || id === END ? `([${quoted(id)}])` : `[${quoted(id)}]`;
  const arrow = (edge: Edge): string =>
    edgeLabel(edge) ? `-->|${quoted(edgeLabel(edge))}|` : "-->";
  return [
    "```mermaid",
    "flowchart TD",
    ...ids.map((id, place) => `  n${place}${shape(id)}`),
    ...edges.map(
      (edge) => `  n${ids.indexOf(edge.source)} ${arrow(edge)} n${ids.indexOf(edge.target)}`,
    ),
    "```",
  ].join("\n");
}
