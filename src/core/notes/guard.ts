import { groupBy } from "../ports/lists";
import { blocksOf, DEFINITION } from "./blocks";
import { findFrontmatter } from "./frontmatter";
import { blockIdsIn } from "./labels";
import { defused } from "./live/defuse";
import type { Found, Layers } from "./live/finding";
import { inCheckEntries, inHeadings, inOpeningDashes, inUnderlines } from "./live/headings";
import { inTexDelimiters } from "./live/tex";
import { insert } from "./splices";
import { isVerificationHeading } from "./verification-section";

/** Footnotes and block ids whose label is in use twice, so that one would stand in for the other. */
function inLabelsUsedTwice({ text }: Layers): Found[] {
  const footnotes = (text.includes("[^") ? blocksOf(text) : [])
    .filter(({ kind }) => kind === "footnote")
    .map(({ start, end, text: source }) => ({
      ...{ start, end, at: start + source.indexOf("^") },
      label: DEFINITION.exec(source)?.[0].trim() ?? "",
    }));
  const ids = blockIdsIn(text).map(({ id, says, start, end }) => ({
    ...{ start: Math.max(0, start - says.length), end },
    ...{ at: start, label: id },
  }));
  const labels = [...footnotes, ...ids].map((one) => ({ ...one, label: one.label.toLowerCase() }));
  const uses = groupBy(labels, ({ label }) => label);
  return labels.map(({ start, end, label, at }) => ({
    ...{ start, end, effect: "forges", identity: label },
    defuse: uses.get(label)?.length === 1 ? [] : [insert(at, "\\")],
  }));
}

const inBody = (layers: Layers): Found[] => [
  ...inOpeningDashes(layers, findFrontmatter(layers.text.trimStart()) !== null),
  ...inHeadings(layers, 1),
  ...inUnderlines(layers, isVerificationHeading),
  ...inCheckEntries(layers),
  ...inLabelsUsedTwice(layers),
  ...inTexDelimiters(layers),
];

/**
 * A note's new body, in which nothing that the user's `originals` lacked can run, load or forge. Their
 * own syntax survives a change inside it or beside it, and all else that is new simply renders. What
 * they `typed` in an instruction is theirs too.
 */
export const guarded = (body: string, originals: readonly string[], typed = ""): string =>
  defused(body, originals, inBody, typed);
