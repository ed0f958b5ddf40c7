import { expect, test } from "vitest";
import { COMMANDS } from "../../src/app/product";
import { frozenVault } from "../release/releases";
import { testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";

/** Ways to type each command that allows `--preview`, on the frozen vault. */
const TYPED = {
  create: ["Ebb", "Ebb --type Entity", "Ebb Neap"],
  abstract: ["Tides"],
  generate: ["Heron"],
  adopt: ["Tides", "Tides --type Entity"],
  promote: ["Quartz"],
  demote: ["Basalt"],
  deepen: ["Quartz"],
  revise: ["Tides Shorten"],
  tree: ["Quartz"],
  types: [""],
  "types list": [""],
  "types add": ["Person"],
  "types edit": ["Entity"],
  read: ["Tides", "Tides --list", "Tides --extract"],
  search: ["tides"],
  ask: ["tides", "tides --save"],
  answer: ["TASK --save"],
  link: ["Tides"],
  duplicates: ["", "--threshold 0.4"],
  similar: ["Tides"],
  merge: ["Entropy Tides"],
  keep: ["Entropy Tides"],
  distinct: ["Entropy Tides", "Heron Basalt --forget", "--all"],
  verify: ["Tides"],
  correct: ["Tides"],
  check: ["Tides"],
  contradictions: [""],
  scaffold: [""],
  map: ["Tides"],
  lessons: [""],
  "lessons review": [""],
  "lessons deposit": ["1", "1 --as none"],
  "lessons confirm": [""],
  "lessons list": [""],
  "lessons index": [""],
  "lessons widen": [""],
  remember: ["Be brief"],
  forge: ["Summarise each note"],
  audit: ["summary"],
  run: ["summary Tides"],
  workflows: [""],
  "workflows copy": ["summary"],
  "workflows rules": ["", "--forget RULE"],
  "workflows replay": ["0"],
  history: [""],
  explain: ["TASK"],
  compare: ["TASK TASK"],
  status: [""],
  privacy: [""],
};

/** The exit codes of those that the frozen vault gives nothing to do, or that refuse with that flag. */
const REFUSED = {
  "answer TASK --save": 1,
  "correct Tides": 1,
  "map Tides": 1,
  "lessons confirm": 1,
  "workflows replay 0": 1,
  "workflows rules --forget RULE": 2,
};

/** Made again from the notes at no cost. */
const CACHES = /^data\/(similarity\/|search\/|last-good\/)|\.gitignore$/;

test("each command either refuses --preview or is tried here", () => {
  const allowed = COMMANDS.filter(({ hasNoPreview }) => !hasNoPreview);
  expect(Object.keys(TYPED).sort()).toEqual(allowed.map(({ name }) => name).sort());
});

test.each(Object.entries(TYPED).flatMap(([name, all]) => all.map((rest) => `${name} ${rest}`)))(
  "estimate %s changes nothing and sends nothing",
  async (line) => {
    const [{ vault, data }, server] = [frozenVault(), await testServer()];
    const [task] = /task-[\w-]+/.exec(Object.keys(data).join());
    const [rule] = Object.keys(JSON.parse(data["data/design_rules.json"]).records);
    const state = () => [
      vault.picture(),
      Object.entries(vault.stored()).filter(([path]) => !CACHES.test(path)),
    ];
    await runCli(vault, ["queue"]);
    const before = state();
    const typed = line.replaceAll("TASK", task).replace("RULE", rule).trim().split(" ");
    const { code, stderr } = await runCli(vault, ["estimate", ...typed, "--yes"], { server });
    expect(code, stderr).toBe(REFUSED[line.trim()] ?? 0);
    expect([...state(), server.requests]).toEqual([...before, []]);
  },
);
