import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../manifest.json";
import packageFile from "../../package.json";
import { cliWords, defineProgram } from "../../src/hosts/cli/program.mts";
import appVersions from "../../versions.json";
import { testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { expectKept, shapeOf } from "./kept";
import { frozenVault, versions } from "./releases";

test("every command and flag is kept", () => {
  const listed = (command, prefix: string): string[] => [
    prefix,
    ...command.options.map(({ long, required }) => `${prefix} ${long}${required ? " VALUE" : ""}`),
    ...command.commands.flatMap((sub) => listed(sub, `${prefix} ${sub.name()}`)),
  ];
  expectKept(
    "commands",
    listed(
      defineProgram(cliWords("en"), () => {}, process),
      "cognitive-razor",
    ),
  );
});

test("every field of the command line's JSON is kept", async () => {
  const { vault, data } = frozenVault(process.env.RAZOR_FREEZE ?? versions[0]);
  const server = await testServer();
  const [a, b] = Object.keys(data).flatMap(
    (path) => /history.*(task-.*)\.json/.exec(path)?.[1] ?? [],
  );
  vault.write("Twin.md", vault.read("Entropy.md"));
  const commands = [
    ...[
      "status",
      "queue",
      "history",
      `explain ${a}`,
      `export ${a}`,
      `compare ${a} ${b}`,
      "duplicates",
      "similar Entropy",
    ],
    ...[
      "lessons",
      "lessons list",
      "workflows",
      "audit summary",
      "budget",
      "prices",
      "estimate generate Heron",
    ],
    ...[
      "queue run",
      "generate Heron",
      "verify Tides",
      "check Tides",
      "contradictions",
      "run summary Tides",
      "remember Be brief",
    ],
    ...["keep Entropy Twin", "undo --last", "generate Absent"],
  ];
  const shapes: string[] = [];
  for (const command of commands) {
    const { json } = await runCli(vault, [...command.split(" "), "--yes", "--json"], { server });
    shapes.push(...shapeOf(json, command.replace(/ task-\S+/g, ""), 2));
  }
  expectKept("json", shapes);
});

test("the manifest keeps the community directory's rules", () => {
  const { id, name, version, minAppVersion, description } = manifest;
  expect(id).toMatch(/^(?!.*obsidian)(?!.*plugin$)[a-z-]+$/);
  expect(name).not.toMatch(/obsidian|plugin/i);
  expect(description).toMatch(/^(?!.*(?:obsidian|this plugin))[A-Z][\w ,'-]{9,248}\.$/i);
  expect(version).toMatch(/^\d+\.\d+\.\d+$/);
  expect([packageFile.version, appVersions[version]]).toEqual([version, minAppVersion]);
  expect(readFileSync("README.md", "utf8")).toContain("## Network and cost");
});
