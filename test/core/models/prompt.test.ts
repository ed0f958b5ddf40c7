import { expect, test } from "vitest";
import { buildMessages } from "../../../src/core/models/prompt";

const example = (reply: string, variables = {}) => ({ variables, data: {}, reply });

test("only examples in the task's language, or in none, are shown", () => {
  const template = {
    instruction: "",
    context: "",
    schema: "",
    examples: [
      example("any"),
      example("english", { language: "English" }),
      example("chinese", { language: "Simplified Chinese" }),
    ],
  };
  const shown = (language: string) =>
    buildMessages(template, { variables: { language }, data: {} }, { type: "object" })
      .filter(({ role }) => role === "assistant")
      .map(({ content }) => JSON.parse(content));
  expect(shown("English")).toEqual(["any", "english"]);
  expect(shown("Simplified Chinese")).toEqual(["any", "chinese"]);
});
