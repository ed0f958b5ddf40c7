import { FOOTNOTE_MARK } from "../../../src/core/notes/attachments";
import type { ModelRequest, Reply } from "../../support/model-server";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

export const GEYSER = "Geyser: a spring that throws hot water and steam into the air at intervals.";
export const FUMAROLE =
  "Fumarole: an opening near a volcano through which sulphurous gases escape.";
export const SINTER = "Sinter: a pale crust of silica which builds terraces where runoff cools.";
export const PAPER = `# Springs\n\n${GEYSER}\n\n# Vents\n\n${FUMAROLE}\n\n# Deposits\n\n${SINTER}\n`;

export const dataOf = ({ prompt }: ModelRequest, label: string): string[] =>
  [...prompt.matchAll(/<(data-\w+) label="([^"]*)">\n([^]*?)\n<\/\1>/g)]
    .filter(([, , own]) => own.replace(/ \d+$/, "") === label)
    .map(([, , , text]) => text);

/** In these tests a source teaches a concept by a sentence of the form "Name: what it is." */
const taughtIn = (text: string) =>
  [...text.matchAll(/(?<=^|\n|\. )([A-Z][a-z]+(?: \d+)?): ([^.\n]+\.)/g)]
    .filter(([, name]) => !["From", "Under", "Concept", "Title"].includes(name))
    .map(([, name, rest]) => ({ name, rest, sentence: `${name}: ${rest}` }));

const opening = (sentence: string) => sentence.split(" ").slice(0, 8).join(" ");

export const conceptOf = (name: string, quotation: string, changes = {}) => ({
  ...{ term: name, name, aliases: [], kind: "Entity", importance: "explained", quotation },
  definition: `What a geologist means by ${name}.`,
  ...changes,
});

function emptyOf(schema) {
  if (schema.type !== "object") return schema.type === "array" ? [] : "";
  return Object.fromEntries(Object.entries(schema.properties).map(([k, one]) => [k, emptyOf(one)]));
}

const ANSWERS = {
  reading(request) {
    const taught = taughtIn(dataOf(request, "text")[0]);
    return {
      gist: taught.slice(0, 1).map(({ name, sentence }) => ({
        quotations: [opening(sentence)],
        statement: `It begins with the ${name.toLowerCase()}.`,
      })),
      tags: ["geology"],
      concepts: taught.map(({ name, sentence }) => conceptOf(name, opening(sentence))),
    };
  },
  "reading-comparison": (request) => ({
    pairs: dataOf(request, "source").map((said, at) => {
      const note = dataOf(request, "note")[at];
      const isCovered = taughtIn(said).every(({ rest }) => note.includes(rest));
      return { pair: at + 1, relation: isCovered ? "covered" : "adds", name: "" };
    }),
  }),
  content(request) {
    const [concept] = dataOf(request, "concept");
    const taught = taughtIn(dataOf(request, "passage").join("\n"));
    const own = taught.find(({ name }) => concept.includes(name)) ?? taught[0];
    return {
      ...emptyOf(request.schema),
      quotations: [{ mark: "q1", passage: 1, quote: own.sentence }],
      definition: `It is ${own.rest}[^q1]`,
    };
  },
  extension(request) {
    const [subject] = dataOf(request, "the note's subject");
    const note = dataOf(request, "note section").join("\n").replace(FOOTNOTE_MARK, "");
    const lacking = taughtIn(dataOf(request, "passage").join("\n")).filter(
      ({ name, rest }) => name === subject && !note.includes(rest),
    );
    return {
      quotations: lacking.map(({ sentence }, at) => ({
        mark: `q${at + 1}`,
        passage: 1,
        quote: sentence,
      })),
      additions: lacking.map(({ rest }, at) => ({
        section: 1,
        text: `It is ${rest}[^q${at + 1}]`,
      })),
      disagreements: [],
    };
  },
};

/** Answers each of a reading's prompts from the text that it is shown. */
export function reader(request: ModelRequest): Reply | undefined {
  const value = ANSWERS[request.schemaName]?.(request);
  return value && { value };
}

/** A vault, and the command line with that reader as its model. `own` answers a prompt otherwise. */
export async function setUp(files: Record<string, string | Buffer> = { "Paper.md": PAPER }) {
  const own: Record<string, (request: ModelRequest) => Reply | undefined> = {};
  const server = await testServer({
    handler: (request) => own[request.schemaName]?.(request) ?? reader(request),
  });
  const vault = tempVault({ ".obsidian/": "", ...files });
  const cli = (...args: string[]) => runCli(vault, [...args, "--json"], { server });
  return {
    ...{ vault, server, own, cli },
    read: (...args: string[]) => cli("read", ...args),
    /** The prompts that were sent since the last look. */
    asked: () => server.requests.splice(0).map(({ schemaName }) => schemaName),
  };
}

export const actionsOf = ({ json }) => json.concepts.map(({ name, action }) => `${name} ${action}`);
