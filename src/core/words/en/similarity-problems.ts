import type { ProblemWording } from "../../../i18n/wording";

export const similarityProblems = {
  "embedder-changed": ({ embedder }) =>
    `The embedding model ${embedder} gave vectors that do not fit the stored ones, so the server probably runs another model under that name. Name the new model in the settings, or delete data/vectors in the plugin's folder, then scan again.`,
} satisfies Partial<ProblemWording>;
