import type { EmbeddingCost } from "../../core/providers/embeddings";
import type { Loss } from "../../core/queue/task-handler";
import type { Reason } from "../../core/similarity/reasons";
import { money } from "../../core/expression/figures";
import { counted } from "../../core/words/format";

function reason(why: Reason): string {
  switch (why.kind) {
    case "same-name":
      return "same name";
    case "alias":
      return `both go by "${why.name}"`;
    case "same-stem":
      return `both named "${why.name}", give or take a qualifier`;
    case "acronym":
      return `${why.acronym} stands for ${why.name}`;
    case "similar-name":
      return "similar names";
    case "same-text":
      return "same text";
    case "shared-words":
      return why.words.length > 0 ? `shared words: ${why.words.join(", ")}` : "shared words";
    case "meaning":
      return "close in meaning";
  }
}

export const duplicateTerms = {
  /** Why two notes matched. */
  reasons: (reasons: readonly Reason[]): string => reasons.map(reason).join("; "),
  stages: { reading: "Reading notes", embedding: "Embedding notes", matching: "Matching notes" },
  losses: {
    text: "Text",
    link: "Link",
    tag: "Tag",
    property: "Property",
    anchor: "Links to a heading or block that goes",
    unchecked: "Not redirected, so check it (a query, or a file that cannot be read)",
  } satisfies Record<Loss["kind"], string>,
  embeddingCost: ({ notes, tokens, usd }: EmbeddingCost, provider: string): string =>
    `This sends ${counted(notes, "note")} to ${provider}: about ${counted(tokens, "token")}, ${usd === null ? "at an unknown price" : money(usd)}.`,
};
