import type { ProblemWording } from "../wording";

export const forgeProblems = {
  "workflow-not-found": ({ name }) =>
    `There is no workflow called "${name}". Give its name or its file.`,
  "workflow-unreadable": ({ name, detail }) =>
    `${name} holds no readable workflow (${detail}). It must be JSON, or a note with a json code block.`,
  "workflow-rejected": ({ name, fixes }) =>
    [`${name} failed its audit, so it was not run.`, ...fixes].join("\n"),
  "workflow-needs-evidence": () =>
    "This workflow looks for evidence. Choose Wikipedia, SearXNG or a folder of source notes under Fact check in the settings.",
  "forge-stalled": () =>
    "The model gave no usable reply, twice. Retry, or give the forge a stronger model.",
  "failure-not-found": ({ fingerprint }) =>
    `That forge has no failure with the fingerprint ${fingerprint}. Its note lists them under the remaining risks.`,
} satisfies Partial<ProblemWording>;
