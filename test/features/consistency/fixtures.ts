import { sampleOf, type Handler, type ModelServer } from "../../support/model-server";

export const MAP = "Concepts/Map.md";
export const PRINCIPLES = "Concepts/Principles.md";

export const FLOWS = "Heat flows from hot bodies to cold ones.";
export const CONSERVED = "Energy is never created or destroyed.";
export const COOLS = "A hot cup of tea cools down in a cold room.";
export const CREATED = "A stove creates energy out of nothing.";

export const HEAT = `# Heat\n\n## Definition\n\n${FLOWS} See [[Tea]].\n\n## Examples\n\n- A stove\n`;

export const FILES = {
  "Heat.md": HEAT,
  "Tea.md": `${COOLS}\n`,
  [MAP]: "## Physics\n\n- [[Heat]]: energy that moves between bodies\n- [[Tea]]: a secret drink\n",
  [PRINCIPLES]: `- [x] ${CONSERVED}\n- [ ] Cold is a substance of its own.\n`,
};

/** Finds a conflict with each labelled source, given as the note's quotation and the source's. */
export const finding =
  (conflicts: Record<string, [string, string]>): Handler =>
  ({ schema }) => ({
    value: {
      ...(sampleOf(schema) as object),
      ...Object.fromEntries(
        Object.entries(conflicts).map(([label, [note_quote, source_quote]]) => [
          label,
          { reason: "They cannot both hold.", verdict: "conflict", note_quote, source_quote },
        ]),
      ),
    },
  });

export const checksAsked = (server: ModelServer) =>
  server.requests.filter(({ schemaName }) => schemaName === "consistency");

export const resultsOf = (report) => report.checks.map(({ result }) => result);

export const warningsOf = (report) =>
  report.checks.flatMap(({ warnings }) => warnings.map(({ kind }) => kind));

export const configure = (razor, consistency) =>
  razor.settings.update((settings) => ({
    ...settings,
    consistency: { ...settings.consistency, ...consistency },
  }));
