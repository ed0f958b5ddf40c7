import { bodyStartOf, intendedProperties } from "../../core/notes/frontmatter";
import { findNodes } from "../../core/notes/markdown";
import { messageOf, ProblemError } from "../../core/ports/problem";
import type { WorkflowDraft } from "./contract";

/** The JSON of a workflow's file: all of it, or a note's last `json` block. Null for a note that has none. */
export function workflowSource(name: string, text: string): string | null {
  if (!/\.md$/i.test(name)) return text.replace(/^\uFEFF/, "");
  const body = text.slice(bodyStartOf(text));
  const blocks = findNodes(body, ["FencedCode"]).map(({ from, to }) => body.slice(from, to));
  const block = blocks.findLast((code) => /^[`~]+ *json\b/i.test(code));
  return (
    block
      ?.replace(/^.*/, "")
      .trimEnd()
      .replace(/\n *(?:`{3,}|~{3,})$/, "") ?? null
  );
}

/** Not yet validated: that is the audit's job. */
export function readWorkflow(name: string, text: string): unknown {
  try {
    return JSON.parse(workflowSource(name, text) ?? "");
  } catch (error) {
    throw new ProblemError({ code: "workflow-unreadable", name, detail: messageOf(error) });
  }
}

/** What a forge says of a workflow in its note's properties. */
export function marksOf(
  name: string,
  text: string,
): Readonly<{ neverPassed: boolean; hasSources: boolean }> {
  try {
    const { stop_reason: stop, sources } = /\.md$/i.test(name)
      ? intendedProperties(name, text)
      : {};
    return { neverPassed: Boolean(stop) && stop !== "success", hasSources: Boolean(sources) };
  } catch {
    // Properties that cannot be read may name sources.
    return { neverPassed: false, hasSources: true };
  }
}

/** Templater would run `<% %>` even in a code block. */
export const workflowBlock = (draft: WorkflowDraft): string =>
  `\`\`\`json\n${JSON.stringify(draft, null, 2).replaceAll("<", "\\u003c")}\n\`\`\``;
