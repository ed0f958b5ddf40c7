import { nameKey } from "../../../core/notes/names";
import { BUILT_IN_TYPES } from "../../../core/notes/node-types";
import { suits } from "../conditions";
import { END, ownerOf, START, stepOf, typeOf, writes, type WorkflowDraft } from "../contract";
import { alwaysFollows } from "../graph";
import type { AuditContext, Flaw } from "./rule";
import { judges } from "./safety-rules";

/** Names that lead nowhere. The other rules assume that there are none. */
export function* namingRules(draft: WorkflowDraft): Iterable<Flaw> {
  const { nodes, edges, capabilities, budgets } = draft;
  const ids = [START, END];
  for (const { id } of nodes) {
    if (ids.includes(id)) yield { rule: "repeated-step", step: id };
    ids.push(id);
  }
  const named = [
    ...edges.map(({ source }) => source).filter((id) => id !== START),
    ...edges.map(({ target }) => target).filter((id) => id !== END),
    ...Object.keys({ ...capabilities, ...budgets.nodes }),
  ];
  for (const step of named) if (!stepOf(draft, step)) yield { rule: "unknown-step", step };
}

export function* upkeepRules(
  draft: WorkflowDraft,
  { noteTypes = BUILT_IN_TYPES }: AuditContext,
): Iterable<Flaw> {
  const { nodes, edges, stop_conditions } = draft;
  for (const step of nodes) {
    const { id, role, system_prompt, inputs = [], query, note_type: noteType } = step;
    const first = nodes.find((other) => nameKey(other.role) === nameKey(role));
    if (role.trim() === "" || system_prompt.trim() === "") yield { rule: "blank-role", step: id };
    else if (first && first !== step) yield { rule: "shared-role", step: id, other: first.id };
    if (writes(step) && judges(draft, step)) yield { rule: "judges-itself", step: id };
    if (noteType !== undefined && !noteTypes.includes(noteType))
      yield { rule: "unknown-note-type", step: id, type: noteType };

    for (const field of inputs) if (!typeOf(draft, field)) yield { rule: "unknown-field", field };
    if (query === undefined) continue;
    const type = typeOf(draft, query);
    if (!type) yield { rule: "unknown-field", field: query };
    else if (type === "boolean" || type === "number")
      yield { rule: "mismatched-type", field: query, type };
    else if (!alwaysFollows(draft, id, ownerOf(query)))
      yield { rule: "undecidable", step: id, field: query };
  }
  for (const { condition } of [...edges, ...stop_conditions]) {
    if (typeof condition !== "object") continue;
    const { field } = condition;
    const type = typeOf(draft, field);
    if (!type) yield { rule: "unknown-field", field };
    else if (!suits(condition, type)) yield { rule: "mismatched-type", field, type };
  }
}
