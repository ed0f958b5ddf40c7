import type { EvidenceChoice } from "../../../core/evidence/evidence-choice";
import { counted } from "../../../core/words/format";

/** Fact verification in the plugin. */
export const facts = {
  sources: {
    provider: "The provider's web search",
    wikipedia: "Wikipedia",
    searxng: "Your SearXNG",
    vault: "Your source notes",
  } satisfies Record<EvidenceChoice["kind"], string>,
  checkSelection: "Check the facts in the selection",
  dialog: {
    title: (name: string) => `Check the facts in ${name}`,
    source: "Evidence",
    cost: (claims: number) => `${counted(claims, "claim")}, at one search and one model call each.`,
    billed: "The provider bills searches apart from tokens.",
    promise: "The results go into a Verification section of their own. Your text stays as it is.",
    returnsToDraft: "This Evergreen returns to Draft until you certify it again.",
    confirm: "Check facts",
  },
  panel: {
    noNote: "Open a note to check its facts",
    unchecked: "Not checked yet",
    uncheckedHint: "Each sentence gets a verdict, and the source that it rests on.",
    checkedAt: (when: string) => `Checked ${when}`,
    changedSince: "The text has changed since it was checked.",
    check: "Check facts",
    checkAgain: "Check again",
    certify: "Certify as Evergreen",
    revise: "Revise…",
    suggestions: "Google Search Suggestions",
  },
  changedSince: "Changed since",
  correction: (claim: string, quotes: readonly string[]) =>
    [
      `A fact check refuted this claim. Correct it, and change nothing else: “${claim}”`,
      ...quotes.map((quote) => `A source says: “${quote}”`),
    ].join("\n"),

  settings: {
    heading: "Fact checks",
    source: {
      name: "Evidence",
      desc: "Where claims are looked up. OpenAI and Gemini can search by themselves; the other sources work with any model.",
    },
    folder: {
      name: "Folder of source notes",
      desc: "Your own reading, as evidence. With a local model, nothing leaves this computer.",
    },
    wikipediaUrl: {
      name: "Wikipedia address",
      desc: "Leave it empty to follow the note's language.",
    },
    contact: {
      name: "Contact for Wikipedia",
      desc: "An email or web address, sent with each request. Wikipedia allows 200 requests a minute with one, and 10 without.",
    },
    searxngUrl: { name: "SearXNG address", desc: "Your own instance, with its JSON format on." },
    grounding: "Allow Gemini's grounding",
  },
};
