import { isRecord } from "../ports/json";
import { hashJson } from "../storage/hash";
import { mapSides, type Merged, type Overlap, type Side, type ThreeWay } from "./merge-text";

/** A canvas with its cards and edges by id, since Obsidian saves them in an order of its own. */
type Canvas = Record<string, unknown>;

const LISTS = ["nodes", "edges"];
/** What the format assumes of an edge, which Obsidian may spell out or leave out. */
const EDGE_DEFAULTS: Readonly<Record<string, unknown>> = { fromEnd: "none", toEnd: "arrow" };

function byId(items: unknown): Canvas {
  const records = Array.isArray(items) ? items.filter(isRecord) : [];
  const entries = records.map((item): [string, Canvas] => [
    `#${String(item.id)}`,
    Object.fromEntries(Object.entries(item).filter(([key, value]) => EDGE_DEFAULTS[key] !== value)),
  ]);
  return Object.fromEntries(entries);
}

/** Null for a text that is no canvas. */
function read(text: string): Canvas | null {
  try {
    const canvas: unknown = JSON.parse(text.trim());
    if (!isRecord(canvas)) return null;
    return { ...canvas, ...Object.fromEntries(LISTS.map((key) => [key, byId(canvas[key])])) };
  } catch {
    return null;
  }
}

const isSame = (a: unknown, b: unknown): boolean => hashJson(a ?? null) === hashJson(b ?? null);

/** Whether two texts have the same cards and edges, however they are laid out. */
export function sameCanvas(a: string, b: string): boolean {
  const [one, other] = [read(a), read(b)];
  return !!one && !!other && LISTS.every((key) => isSame(one[key], other[key]));
}

/** Merges card by card, and field by field. Null unless all three are canvases. */
export function mergeCanvas(texts: ThreeWay<string>, prefer: Side): Merged | null {
  const { base, task, user } = mapSides(texts, read);
  if (!base || !task || !user) return null;
  if (isSame(base, user)) return { text: texts.task, overlaps: [] };

  const overlaps: Overlap[] = [];
  const shown = (value: unknown): string =>
    typeof value === "string" ? value : value === undefined ? "" : JSON.stringify(value);
  const merge = (was: unknown, wanted: unknown, own: unknown): unknown => {
    if (isSame(was, wanted) || isSame(wanted, own)) return own;
    if (isSame(was, own)) return wanted;
    if (isRecord(was) && isRecord(wanted) && isRecord(own)) {
      const keys = Object.keys({ ...own, ...wanted });
      return Object.fromEntries(keys.map((key) => [key, merge(was[key], wanted[key], own[key])]));
    }
    overlaps.push({ user: shown(own), task: shown(wanted) });
    return prefer === "user" ? own : wanted;
  };
  const merged = merge(base, task, user) as Canvas;
  if (isSame(JSON.parse(JSON.stringify(merged)), user)) return { text: texts.user, overlaps };
  for (const key of LISTS) merged[key] = Object.values(merged[key] as Canvas).filter(Boolean);
  return { text: JSON.stringify(merged, null, "\t"), overlaps };
}
