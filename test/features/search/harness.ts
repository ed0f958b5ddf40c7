import type { ModelRequest } from "../../support/model-server";

export const TIN = [
  "---\ntags: [metal]\n---\n# Tin\n",
  "Tin is a soft metal that bends easily.\n",
  "## Heat\n",
  "Tin melts at 232 degrees Celsius. %%Ask Ann about the kiln.%% It boils far later.\n",
].join("\n");

export const FILES = {
  "Metals/Tin.md": TIN,
  "Metals/Lead.md": "Lead is a heavy metal. Lead melts at 327 degrees Celsius.\n",
  "Birds/Owl.md": "Most owls hunt at night.\n",
};

export const QUESTION = "At what temperature does tin melt?";
export const MELTS = "Tin melts at 232 degrees Celsius.";
export const LEAD_MELTS = "Lead melts at 327 degrees Celsius.";

/** A model's reply. The quotations get the marks q1, q2 and so on. */
export const answering = (statements: string[], quotes: string[], coverage = "full") => ({
  value: {
    quotations: quotes.map((quote, at) => ({ mark: `q${at + 1}`, passage: 1, quote })),
    coverage,
    statements,
    concept: "Melting point",
  },
});

export const HONEST = answering(["It takes 232 °C to melt tin.[^q1]"], [MELTS]);
export const SILENT = answering([], [], "none");

export const passagesIn = ({ prompt }: ModelRequest): string[] =>
  Array.from(prompt.matchAll(/label="passage \d+">\n([^]*?)\n<\/data-/g), ([, text]) => text);
