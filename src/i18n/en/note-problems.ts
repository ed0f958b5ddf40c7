import type { ProblemWording } from "../wording";

export const noteProblems = {
  "broken-frontmatter": ({ path, line, detail }) =>
    `The properties of ${path} cannot be read at line ${line}: ${detail}. Correct that line, then try again.`,
  "entangled-properties": ({ path, keys }) =>
    `Setting ${keys.join(", ")} in ${path} would disturb its other properties, so nothing was changed. Write each property as "name: value" on its own line, without YAML anchors or nested properties, then try again.`,
  "text-not-safe": () =>
    "The new text has code, comments or HTML so tangled that it could not be made safe, so nothing was written. Close its fences and comments, or ask again.",
} satisfies Partial<ProblemWording>;
