import type { Razor } from "../../../core/engine/razor";
import { conceptKey, isSameName } from "../../../core/notes/concept-names";
import { requiredText } from "../../../core/notes/typed-text";
import { groupBy } from "../../../core/ports/lists";
import type { Job } from "../../../core/queue/job";
import { groupOf } from "../../../core/queue/task";
import type { SourceFindings } from "../plan/concepts";
import { isTickable, sourcesOf, type PlannedConcept, type ReadingPlan } from "../plan/plan";
import { firstRequestFor, sequelsOf } from "./tasks";
import type { ConceptToWrite, SourceToWrite } from "./writing";

const GIST_STATEMENTS = 8;

/** The first part's statements, then the main point of other parts, evenly spread. */
function sourceToWrite({ source, parts }: SourceFindings): SourceToWrite {
  const { ref, title, language, passages } = source;
  const [first = [], ...later] = parts.map(({ gist }) => gist).filter((gist) => gist.length > 0);
  const count = Math.min(later.length, Math.max(0, GIST_STATEMENTS - first.length));
  const spread = Array.from({ length: count }, (_, at) =>
    (later[Math.floor(((at + 0.5) * later.length) / count)] ?? []).slice(0, 1),
  );
  const gist = [...first, ...spread.flat()].map(({ text, quotations }) => ({
    text,
    cited: quotations.map(({ quote, passage }) => {
      const { heading = null, page = null } = passages.get(passage) ?? {};
      return { quote, passage, heading, page };
    }),
  }));
  return { ref, title, language, gist };
}

/** Concepts that have one note, or that the user gave one name, are written as one. */
function joined(concepts: readonly PlannedConcept[]): [PlannedConcept, ...PlannedConcept[]][] {
  const alike = groupBy(concepts, ({ note, name }) => note?.path ?? conceptKey(name));
  return [...alike.values()].flatMap((all) => {
    const groups: [PlannedConcept, ...PlannedConcept[]][] = [];
    for (const one of all) {
      const group = groups.find(([{ note, name }]) => note ?? isSameName(name, one.name));
      if (group) group.push(one);
      else groups.push([one]);
    }
    return groups;
  });
}

function conceptToWrite(
  [lead, ...others]: readonly [PlannedConcept, ...PlannedConcept[]],
  action: ConceptToWrite["action"],
): ConceptToWrite {
  const { nodeId, nodeType, definition, aliases, tags, language, note } = lead;
  const mentions = [lead, ...others].flatMap((one) => one.mentions);
  return {
    ...{ nodeId, nodeType, definition, aliases, tags, language, action },
    name: requiredText(lead.name),
    sources: sourcesOf(mentions),
    passage: lead.mentions[0].passage,
    mentions: mentions.map(({ key }) => key),
    note: note && { path: note.path, nodeId: note.node?.nodeId ?? null },
  };
}

/** One that its source's note may link to, though nothing is written into it. */
const hasNote = ({ note, leftBecause, caveat }: PlannedConcept): boolean =>
  note !== null && leftBecause !== "withheld" && caveat !== "nearName";

/** Writes the concepts with these ids, as one group. It has no requests if that would change nothing. */
export function writingJob(razor: Razor, plan: ReadingPlan, chosenIds: ReadonlySet<string>): Job {
  const isChosen = (one: PlannedConcept): boolean => isTickable(one) && chosenIds.has(one.id);
  const [chosen, rest] = [
    plan.concepts.filter(isChosen),
    plan.concepts.filter((one) => !isChosen(one)),
  ];
  const isNew = ({ wasOffered }: PlannedConcept): boolean => !wasOffered;
  // A source's own note needs a concept to link to.
  const hasNews = rest.some(isNew) && rest.some(hasNote);
  if (chosen.length === 0 && !hasNews) return { requests: [] };

  const concepts = [
    ...joined(chosen).map((group) =>
      conceptToWrite(group, group[0].action === "create" ? "create" : "extend"),
    ),
    ...rest
      .filter(hasNote)
      .map((one) =>
        conceptToWrite([one], one.action === "covered" && !one.leftBecause ? "covered" : "passed"),
      ),
  ];
  const places = new Map(plan.concepts.map(({ mentions: [{ key }] }, at) => [key, at]));
  const placeOf = ({ mentions: [key = ""] }: ConceptToWrite): number => places.get(key) ?? 0;
  concepts.sort((a, b) => placeOf(a) - placeOf(b));
  const passed = rest.flatMap((one) => (hasNote(one) ? [] : one.mentions.map(({ key }) => key)));
  const writing = { sources: plan.sources.map(sourceToWrite), concepts, passed };
  return {
    requests: [firstRequestFor(writing)],
    leadsTo: sequelsOf(razor, concepts),
    follows: [
      ...plan.sources.flatMap(({ source }) => (source.isSaved ? source.ref.path : [])),
      ...chosen.flatMap(({ note }) => (note && !note.node ? note.path : [])),
    ],
    group: groupOf(writing.sources.map(({ title }) => ({ label: title }))),
  };
}
