import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS, FEATURES } from "../../src/app/product";
import { LANGUAGES } from "../../src/core/ports/language";
import { cliWords } from "../../src/hosts/cli/program.mts";

const repeated = (names) => names.filter((name, at) => names.indexOf(name) !== at);

test("an exported type's name has one meaning", () => {
  const names = readdirSync("src", { recursive: true })
    .filter((path) => /(?<!\.d)\.m?tsx?$/.test(path))
    .flatMap((path) => [
      ...readFileSync(`src/${path}`, "utf8").matchAll(/^export (?:interface|type|class) (\w+)/gm),
    ])
    .map(([, name]) => name);
  expect(names).toContain("ChangeSet");
  expect(repeated(names)).toEqual([]);
});

test("no two features take one command, action, setting or prompt", () => {
  const kinds = [
    COMMANDS.map(({ name }) => name),
    COMMANDS.flatMap(({ inApp }) => inApp?.name ?? []),
    COMMANDS.flatMap(({ actions }) => actions.map(({ id }) => id)),
    FEATURES.flatMap(({ settings = {} }) => Object.keys(settings)),
    FEATURES.flatMap(({ prompts = {} }) => Object.keys(prompts)),
  ];
  expect(kinds.flatMap(repeated)).toEqual([]);
});

test.each(LANGUAGES)("every flag has its help in %s", (language) => {
  const words = cliWords(language);
  const bare = COMMANDS.flatMap(({ name, input, args = [], help }) =>
    Object.keys(input).flatMap((key) =>
      args.includes(key) || help(words)[key] ? [] : `${name} ${key}`,
    ),
  );
  expect(bare).toEqual([]);
});
