import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import { join } from "node:path";
import envPaths from "env-paths";
import { describe, expect, test } from "vitest";
import type { Razor } from "../../../src/core/engine/razor";
import { safeDeviceName } from "../../../src/core/ports/host";
import { stateFolder } from "../../../src/core/storage/device-memory";
import { metadataRequest } from "../../../src/features/authoring/metadata-task";
import { nodeClock } from "../../../src/hosts/cli/node-clock.mts";
import { nodeDevice, nodeMemory } from "../../../src/hosts/cli/node-device.mts";
import { frozenVault } from "../../release/releases";
import { nodeHost } from "../../support/node-host";
import { openRazor, testServer } from "../../support/open-razor";
import { pictureOf } from "../../support/picture";
import { runCli } from "../../support/run-cli";
import { PLUGIN_DIR, tempVault, type TempVault } from "../../support/temp-vault";
import { problem, tempFolder } from "../ports/temp-folder";
import { statusesOf } from "../queue/harness";
import { setUp } from "./harness";

const SETTINGS = `${PLUGIN_DIR}/data.json`;
const OWN = `${safeDeviceName(nodeDevice())}.json`;
const NEEDS_REPAIR = problem("needs-repair");
const USES_4000 = () => ({ usage: { input: 3_000, output: 1_000 } });
/** Its prompt is long enough to be billed that. */
const stub = (name: string) =>
  metadataRequest({ name, nodeType: "Entity", stubOnly: true, phrase: "a phrase ".repeat(20) });

const exclude = (razor: Razor, ...tags: string[]) =>
  razor.settings.update((all) => ({ ...all, exclusions: { ...all.exclusions, tags } }));
const testCall = (razor: Razor) =>
  razor.providers.test(razor.providers.get("main"), new AbortController().signal);
const causes = async (razor: Razor) =>
  (await razor.repairs.list()).map(({ problem }) => problem.cause);
const named = (name: string) => ({ ...nodeDevice(), name });
const newHome = (vault: TempVault, folder = tempFolder()) =>
  nodeMemory(vault.root, vault.pluginDir, { RAZOR_STATE_DIR: folder });
const git = (vault: TempVault, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
    cwd: vault.root,
    env: { PATH: process.env.PATH },
    stdio: "ignore",
  });
function commitAll(vault: TempVault) {
  for (const args of [["init"], ["add", ".", ":!*.claim"], ["commit", "-m", "all"]])
    git(vault, ...args);
}

const revised = (razor: Razor, changes: object) =>
  razor.settings.update((all) => ({ ...all, ...changes }));
const capAt = (razor: Razor, tokens: number | null) => razor.spending.setCap("day", { tokens });
const byHand = (vault: TempVault, edit: (stored) => unknown) =>
  vault.edit(SETTINGS, (text) => {
    const stored = JSON.parse(text);
    edit(stored);
    return JSON.stringify(stored, null, "\t");
  });
/** As Obsidian Sync does: `data.json` alone, and the last to arrive wins. */
const sync = (from: TempVault, to: TempVault) => to.write(SETTINGS, from.stored()["data.json"]);

describe("a damaged file", () => {
  test.each<[string, string, (text: string) => string | null]>([
    ["in conflict", "data.json", (text) => `<<<<<<< HEAD\n${text}\n=======\n>>>>>>> other\n`],
    ["with a trailing comma", "data.json", (text) => text.replace(/\n}$/, ",\n}")],
    ["with an invalid value", "data.json", (text) => text.replace('"Diary"', "7")],
    ["with a misspelt cap", "data.json", (text) => text.replace('"day"', '"daily"')],
    ["emptied", "data.json", () => ""],
    ["without our mark", "data.json", () => "{}"],
    ["missing", "data.json", () => null],
    ["emptied", `data/devices/${OWN}`, () => ""],
    ["without our mark", `data/devices/${OWN}`, () => "{}"],
    ["emptied", `data/spending/${OWN}`, () => ""],
  ])("%s, %s stays and stops every call until it is restored", async (_, path, damage) => {
    const { vault, razor, server, spending, run } = await setUp();
    await exclude(razor, "Diary");
    await spending.setCap("day", { tokens: 50_000 });
    await run(stub("A"));
    const { today } = await spending.status();
    const damaged = damage(vault.stored()[path]);
    if (damaged === null) vault.remove(`${PLUGIN_DIR}/${path}`);
    else vault.write(`${PLUGIN_DIR}/${path}`, damaged);

    await razor.queue.withVaultLock(async () => {}); // Lets go of the vault.
    const next = await openRazor(vault);
    for (const one of [razor, razor, next]) {
      await expect(testCall(one)).rejects.toMatchObject(NEEDS_REPAIR);
      await expect(one.repairs.assertSound()).rejects.toMatchObject(NEEDS_REPAIR);
    }
    if (!path.includes("spending"))
      await expect(next.spending.setCap("day", { tokens: 1 })).rejects.toMatchObject(NEEDS_REPAIR);
    expect(statusesOf(await next.log.settle(await next.undo.last()))).toEqual(["Completed"]);
    expect([vault.stored()[path] ?? null, server.requests.length]).toEqual([damaged, 1]);

    await next.repairs.apply("restore");
    await next.close();
    await razor.load();
    expect(razor.settings.current.exclusions.tags).toEqual(["Diary"]);
    expect(await spending.status()).toMatchObject({ today, gauges: [{ limit: 50_000 }] });
    expect(statusesOf(await run(stub("B")))).toEqual(["Completed"]);
  });

  test.each(["data.json", `data/spending/${OWN}`])(
    "%s during a job pauses it, is not written over, and can be mended by hand",
    async (path) => {
      const { vault, razor, server, run } = await setUp();
      await razor.queue.setMaxConcurrency(1);
      const held = server.hold();
      const running = run(stub("A"), stub("B"), stub("C"));
      await held.arrived;
      const sound = vault.stored()[path];
      vault.write(`${PLUGIN_DIR}/${path}`, `${sound},`);
      held.release();
      const paused = { status: "Paused", reason: { code: "needs-repair" } };
      expect((await running).slice(1)).toMatchObject([paused, paused]);
      expect([vault.stored()[path], server.requests.length]).toEqual([`${sound},`, 1]);

      vault.write(`${PLUGIN_DIR}/${path}`, sound);
      await razor.log.settle(await razor.queue.resumeAll());
      expect([razor.queue.view().tasks, server.requests.length]).toEqual([[], 3]);
    },
  );

  test("removes no snapshot by the default retention", async () => {
    const { vault } = frozenVault();
    vault.write(SETTINGS, "");
    const before = Object.keys(vault.stored("data/snapshots"));
    const clock = { ...nodeClock, now: () => Date.UTC(2030, 0, 1) };
    await (await openRazor(vault, { host: { clock } })).queue.recover();
    expect(Object.keys(vault.stored("data/snapshots"))).toEqual(expect.arrayContaining(before));
  });

  test("that the release set aside stops calls until the user has decided", async () => {
    const vault = tempVault({
      [`${PLUGIN_DIR}/data/damaged/20260131000000000-ab12-data.json`]: "{",
    });
    const razor = await openRazor(vault);
    expect(await causes(razor)).toEqual(["set-aside"]);
    await expect(razor.repairs.apply("restore")).rejects.toMatchObject(problem("no-good-copy"));
    await razor.repairs.apply("reset");
    expect(await causes(await openRazor(vault, { host: { memory: newHome(vault) } }))).toEqual([]);
  });

  test("is told, restored and reset on the command line, and a dry run changes nothing", async () => {
    const { vault, razor, server, spending } = await setUp();
    await exclude(razor, "Diary");
    await spending.setCap("day", { tokens: 9 });
    const cli = (...args: string[]) => runCli(vault, [...args, "--json"]);
    await cli("config", "exclusions.folders", '["Diary","Health"]', "--dry-run");
    expect(await causes(razor)).toEqual([]);

    vault.edit(SETTINGS, (text) => `${text},`);
    const damaged = vault.stored();
    const [create, status, told, unasked] = await Promise.all([
      cli("create", "Quartz", "--yes"),
      cli("status"),
      runCli(vault, ["repair"]),
      cli("repair", "--reset"),
    ]);
    expect(create).toMatchObject({ code: 1, json: { error: { code: "needs-repair" } } });
    expect(status).toMatchObject({ code: 0, json: { needsRepair: [{ path: "data.json" }] } });
    expect(told).toMatchObject({ code: 1, stdout: expect.stringContaining("1 privacy rule") });
    expect([unasked.code, server.requests, vault.stored()]).toEqual([2, [], damaged]);
    expect((await cli("repair", "--restore")).json.repaired).toEqual(["data.json"]);
    expect(Object.values(vault.stored("data/damaged"))).toEqual([damaged["data.json"]]);

    vault.remove(PLUGIN_DIR);
    expect((await cli("repair", "--reset", "--yes")).code).toBe(0);
    await razor.settings.load();
    expect([razor.settings.current.exclusions.folders, spending.caps.day.tokens]).toEqual([[], 9]);
  });
});

describe("settings", () => {
  test("load silently while unchanged, and with another process's change", async () => {
    const { vault, razor } = await setUp();
    let changes = 0;
    razor.subscribe(() => changes++);
    const other = await openRazor(vault);
    await razor.settings.load();
    expect(changes).toBe(0);
    await exclude(other, "Diary");
    await razor.settings.load();
    expect([changes, razor.settings.current.exclusions.tags]).toEqual([1, ["Diary"]]);
  });

  test.each<[string, (vault: TempVault, razor: Razor) => unknown]>([
    ["an exclusion", (_, razor) => exclude(razor, "Diary")],
    ["a cap", (_, razor) => razor.spending.setCap("day", { tokens: 10 })],
    [
      "a rule typed by hand",
      (vault, razor) => {
        vault.edit(SETTINGS, (text) => text.replace('OnlyFolders": []', 'OnlyFolders": ["Diary"]'));
        return razor.load();
      },
    ],
  ])("that git put back to before %s stop calls until restored", async (_, tighten) => {
    const { vault, razor } = await setUp();
    commitAll(vault);
    await tighten(vault, razor);
    const tightened = razor.settings.current;
    git(vault, "stash", "-u");
    for (const one of [razor, await openRazor(vault)])
      await expect(one.settings.load()).rejects.toMatchObject({ problem: { cause: "rewound" } });
    await razor.repairs.apply("restore");
    expect(razor.settings.current).toMatchObject(tightened);
  });

  test("that are missing are noticed in a new home folder, by their copy", async () => {
    const { vault, razor } = await setUp();
    await exclude(razor, "Diary");
    vault.remove(SETTINGS);
    const box = await openRazor(vault, { host: { memory: newHome(vault) } });
    expect(await causes(box)).toEqual(["missing"]);
  });

  test("put back with their copy are noticed by hashes alone, and can be confirmed", async () => {
    const home = tempFolder();
    const vault = tempVault();
    const razor = await openRazor(vault, { host: { memory: newHome(vault, home) } });
    await exclude(razor, "Health");
    const older = vault.stored();
    await exclude(razor, "Health", "Diary");
    for (const [path, text] of Object.entries(older)) vault.write(`${PLUGIN_DIR}/${path}`, text);
    expect(await razor.repairs.list()).toMatchObject([{ canRestore: false, rulesLost: 1 }]);
    expect(Object.values(pictureOf(home)).join()).toMatch(/^(?!.*(Diary|Health)).*newest/);
    await razor.repairs.apply("reset");
    await razor.settings.load();
    expect(razor.settings.current.exclusions.tags).toEqual(["Health"]);
  });

  test("may lose a rule by hand, or by the later save of a device whose clock is behind", async () => {
    const { vault, razor } = await setUp();
    await exclude(razor, "Diary", "Health");
    vault.edit(SETTINGS, (text) => text.replace('"Diary",', ""));
    expect(await causes(razor)).toEqual([]);
    const clock = { ...nodeClock, now: () => 1_000 };
    await exclude(await openRazor(vault, { host: { clock, memory: newHome(vault) } }));
    expect([await causes(razor), razor.settings.current.exclusions.folders]).toEqual([[], []]);
  });
});

describe("two devices", () => {
  async function inStep() {
    const { vault: here, razor: a } = await setUp();
    await exclude(a, "Old");
    await capAt(a, 10_000);
    const there = tempVault();
    sync(here, there);
    return { here, there, a, b: await openRazor(there) };
  }
  type Act = (razor: Razor, vault: TempVault) => unknown;
  const threshold: Act = (razor) => revised(razor, { dedupThreshold: 0.95 });
  const diary: Act = (razor) => exclude(razor, "Old", "Diary");

  test.each<[string, Act, Act]>([
    ["a rule, to another setting", diary, threshold],
    ["a rule, to another rule", diary, (b) => exclude(b, "Old", "Health")],
    ["a rule, to the removal of another", diary, (b) => exclude(b)],
    ["a rule, to a hand", diary, (_, at) => byHand(at, (all) => all.exclusions.tags.pop())],
    ["a typed rule", (_, at) => byHand(at, (all) => all.exclusions.tags.push("Diary")), threshold],
    [
      "a typed rule, to another that was typed",
      (_, at) => byHand(at, (all) => all.exclusions.tags.push("Diary")),
      (_, at) => byHand(at, (all) => all.exclusions.tags.push("Health")),
    ],
    ["a cap, to a rule", (a) => capAt(a, 5_000), diary],
    ["a cap, to another cap", (a) => capAt(a, 5_000), (b) => capAt(b, 20_000)],
  ])("stop when sync loses %s", async (_, tighten, other) => {
    const { here, there, a, b } = await inStep();
    await tighten(a, here);
    await a.load();
    await other(b, there);
    sync(there, here);
    expect(await causes(a)).toEqual(["rewound"]);
    await expect(testCall(a)).rejects.toMatchObject(NEEDS_REPAIR);
  });

  test("do not take an old removal for a new one", async () => {
    const { here, there, a, b } = await inStep();
    await exclude(a);
    sync(here, there);
    await exclude(a, "Old");
    await exclude(b, "Health");
    sync(there, here);
    expect(await causes(a)).toEqual(["rewound"]);
  });

  test("keep the rules of both after one restore, and not one that was removed", async () => {
    const { here, there, a, b } = await inStep();
    await exclude(a, "Diary");
    await exclude(b, "Old", "Health");
    await capAt(b, 5_000);
    sync(there, here);
    await a.repairs.apply("restore");
    expect([a.settings.current.exclusions.tags, a.spending.caps.day.tokens]).toEqual([
      ["Diary", "Health"],
      5_000,
    ]);
    sync(here, there);
    expect(await causes(b)).toEqual([]);
  });

  test.each<[string, ...Act[]]>([
    ["a removal among other saves", (b) => exclude(b), threshold, (b) => exclude(b, "Health")],
    ["a cap lowered, then lifted", (b) => capAt(b, 5_000), (b) => capAt(b, null)],
    ["a hand", (_, at) => byHand(at, (all) => (all.caps.day.tokens = 20_000))],
    ["a hand, then a save", (_, at) => byHand(at, (all) => all.exclusions.tags.pop()), threshold],
    ["a save, then a hand", diary, (_, at) => byHand(at, (all) => all.exclusions.tags.shift())],
  ])("accept %s", async (_, ...acts) => {
    const { here, there, a, b } = await inStep();
    for (const act of acts) await act(b, there);
    sync(there, here);
    expect([await causes(a), await causes(b)]).toEqual([[], []]);
    expect(a.settings.current).toEqual(b.settings.current);
  });

  test("keep a bounded record of removals, yet any number can go at once", async () => {
    const { here, a } = await inStep();
    await exclude(a, ...Array.from({ length: 150 }, (_, n) => `tag${n}`));
    await exclude(a);
    expect(await causes(a)).toEqual([]);
    await exclude(a, "Diary");
    expect(Object.keys(JSON.parse(here.stored()["data.json"]).stamp.lifted)).toHaveLength(100);
  });

  test("upgrade alike, so git merges their edits of other settings", async () => {
    const { server } = await setUp();
    const [one, other] = [frozenVault().vault, frozenVault().vault];
    const [a, b] = [await openRazor(one), await openRazor(other, { host: { device: named("b") } })];
    const file = (vault: TempVault) => join(vault.pluginDir, "data.json");
    const base = join(tempFolder(), "base.json");
    async function merged(...edits: (() => Promise<unknown>)[]) {
      fs.copyFileSync(file(one), base);
      for (const edit of edits) await edit();
      git(one, "merge-file", file(one), base, file(other));
      sync(one, other);
      expect([await causes(a), await causes(b)]).toEqual([[], []]);
    }
    await merged(
      () => a.providers.test(server.profile(), new AbortController().signal),
      () => revised(b, { noteLanguage: "zh" }),
    );
    await merged(
      () => revised(a, { dedupThreshold: 0.95 }),
      () => revised(b, { noteLanguage: "en" }),
    );
    expect(a.settings.current).toMatchObject({ dedupThreshold: 0.95, noteLanguage: "en" });
  });

  test("move a cap of the release once", async () => {
    const { server } = await setUp();
    const [here, there] = [tempVault(), frozenVault().vault];
    const [a, b] = [await openRazor(here), await openRazor(there)];
    const call = () => b.providers.test(server.profile(), new AbortController().signal);
    await call();
    sync(there, here);
    await a.spending.setCap("month", { usd: 500 });
    sync(here, there);
    await call();
    expect([b.spending.caps.month.usd, there.stored()["data.json"]]).toEqual([
      500,
      here.stored()["data.json"],
    ]);
  });
});

describe("a key in an address of the release", () => {
  function withKey() {
    const { vault } = frozenVault();
    vault.edit(SETTINGS, (text) => text.replace("first.invalid", "first.invalid/?api_key=SECRET"));
    return vault;
  }
  const holders = (vault: TempVault) =>
    Object.entries(vault.stored()).flatMap(([path, text]) => (/SECRET/.test(text) ? path : []));

  test("is copied nowhere, and leaves data.json on opening, but for a dry run", async () => {
    const vault = withKey();
    await openRazor(vault, { real: nodeHost(vault) });
    expect(holders(vault)).toEqual(["data.json"]);
    const razor = await openRazor(vault);
    expect([holders(vault), razor.providers.profiles.length]).toEqual([[], 3]);
  });

  test("is not kept with a damaged file", async () => {
    const vault = withKey();
    vault.edit(SETTINGS, (text) => text.slice(0, text.indexOf("SECRET") + 6));
    const razor = await openRazor(vault);
    expect(holders(vault)).toEqual(["data.json"]);
    await razor.repairs.apply("reset");
    expect(holders(vault)).toEqual([]);
    expect(Object.values(vault.stored("data/damaged")).join()).toContain("first.invalid");
  });
});

describe("a cap", () => {
  async function nearlySpent() {
    const made = await setUp();
    made.server.handle(USES_4000);
    await made.spending.setCap("day", { tokens: 10_000 });
    await made.run(stub("A"));
    commitAll(made.vault);
    await made.run(stub("B"));
    await made.razor.close();
    return made;
  }

  test.each<[string, (vault: TempVault) => object | void]>([
    ["git stash -u", (vault) => void git(vault, "stash", "-u")],
    ["a deleted data folder", (vault) => vault.remove(`${PLUGIN_DIR}/data`)],
    ["a new host name", () => ({ device: named("renamed") })],
    ["a new host name and home", (vault) => ({ device: named("box"), memory: newHome(vault) })],
    [
      "a new host name and an older file",
      (vault) => (git(vault, "checkout", "."), { device: named("renamed") }),
    ],
    [
      "a conflicted copy",
      ({ pluginDir }) => {
        const folder = join(pluginDir, "data/spending");
        fs.copyFileSync(join(folder, OWN), join(folder, OWN.replace(".", ".sync-conflict-1.")));
      },
    ],
    [
      "a copy that is named like a device",
      ({ pluginDir }) => {
        const folder = join(pluginDir, "data/spending");
        fs.copyFileSync(join(folder, OWN), join(folder, OWN.replace(".", "-DESKTOP-AB12.")));
      },
    ],
  ])("and the day's spending, counted once, survive %s", async (_, mishap) => {
    const { vault, server } = await nearlySpent();
    const next = await openRazor(vault, { server, host: mishap(vault) ?? {} });
    expect(await next.log.settle(await next.queue.submit([stub("C")]))).toMatchObject([
      { reason: { code: "budget-exceeded", limit: 10_000, spent: 8_000 } },
    ]);
    expect(server.requests).toHaveLength(2);
  });

  describe("in a vault that moves", () => {
    const DATA = `${PLUGIN_DIR}/data`;
    const today = async (vault: TempVault) =>
      (await (await openRazor(vault)).spending.status()).today.tokens;
    function renamed(from: TempVault) {
      const to = tempVault();
      fs.rmdirSync(to.root);
      fs.renameSync(from.root, to.root);
      fs.mkdirSync(from.root);
      return to;
    }
    function copied(from: TempVault) {
      const to = tempVault();
      fs.cpSync(from.root, to.root, { recursive: true });
      return to;
    }
    async function spend(vault: TempVault, name: string) {
      const server = await testServer({ handler: USES_4000 });
      const razor = await openRazor(vault, { server });
      const [task] = await razor.log.settle(await razor.queue.submit([stub(name)]));
      await razor.close();
      return task.reason;
    }

    test.each([
      ["is renamed", renamed],
      ["goes to another disk", copied],
    ])("holds when it loses data/ and %s, and opening it writes no id", async (_, move) => {
      const { vault } = await nearlySpent();
      vault.remove(DATA);
      const moved = move(vault);
      const settings = moved.read(SETTINGS);
      expect(await spend(moved, "C")).toMatchObject({ code: "budget-exceeded", spent: 8_000 });
      expect(moved.read(SETTINGS)).toBe(settings);
    });

    test("counts what was spent before it was set", async () => {
      const vault = tempVault();
      await spend(vault, "A");
      vault.remove(DATA);
      const moved = renamed(vault);
      expect(await today(moved)).toBe(4_000);
      await spend(moved, "B");
      await capAt(await openRazor(moved), 10_000);
      moved.remove(DATA);
      expect(await today(copied(moved))).toBe(8_000);
    });

    test("a copy begins with the count so far, and then each keeps its own", async () => {
      const vault = tempVault();
      await capAt(await openRazor(vault), 100_000);
      await spend(vault, "A");
      const copy = copied(vault);
      await spend(copy, "B");
      await spend(vault, "C");
      await spend(vault, "D");
      await spend(copy, "E");
      await spend(vault, "F");
      expect([await today(vault), await today(copy)]).toEqual([16_000, 12_000]);
      await spend(copy, "G");
      await spend(vault, "H");
      vault.remove(DATA);
      expect([await today(renamed(vault)), await today(tempVault())]).toEqual([20_000, 0]);
    });
  });

  test("that another process sets during a task holds from its next call", async () => {
    const { vault, server, run } = await setUp();
    const other = await openRazor(vault);
    server.handle(async () => {
      await other.spending.setCap("day", { tokens: 100 });
      return { text: "Not JSON, so it is asked again." };
    });
    expect(await run(stub("A"))).toMatchObject([{ reason: { code: "budget-exceeded" } }]);
    expect(server.requests).toHaveLength(1);
  });

  test("of the release holds under any host name, outlives data/, and can be raised", async () => {
    const { vault } = frozenVault();
    const { server } = await setUp();
    const open = () => openRazor(vault, { server, host: { device: named("renamed") } });
    const razor = await open();
    expect(razor.spending.caps.month.usd).toBe(5);
    await razor.providers.test(server.profile(), new AbortController().signal);
    const devices = vault.stored("data/devices");
    vault.remove(`${PLUGIN_DIR}/data`);
    expect((await open()).spending.caps.month.usd).toBe(5);
    for (const [path, text] of Object.entries(devices)) vault.write(`${PLUGIN_DIR}/${path}`, text);
    await razor.spending.setCap("month", { usd: 8 });
    expect((await open()).spending.caps.month.usd).toBe(8);
  });

  test("of the release outlives a data/ that is deleted before any call", async () => {
    const { vault } = frozenVault();
    await (await openRazor(vault)).close();
    vault.remove(`${PLUGIN_DIR}/data`);
    expect((await openRazor(vault)).spending.caps.month.usd).toBe(5);
  });

  test("counts a copy of the release's spending once, and a device of a like name too", async () => {
    const { vault, data } = frozenVault();
    const clock = { ...nodeClock, now: () => new Date(2026, 0, 31, 12).getTime() };
    const { spending } = await openRazor(vault, { host: { clock } });
    const { tokens } = (await spending.status()).today;
    const text = data["data/spending/laptop.json"];
    vault.write(`${PLUGIN_DIR}/data/spending/laptop-DESKTOP-AB12.json`, text);
    vault.write(`${PLUGIN_DIR}/data/spending/laptop-2.json`, text.replaceAll("-2026", "-2025"));
    expect([tokens, (await spending.status()).today.tokens]).toEqual([31_680, 2 * 31_680]);
  });

  test.each([
    [[20_000, 30_000, 40_000, null], []],
    [[5_000, 7_000], []],
    [[5_000, 10_000], ["rewound"]],
    [[20_000, 5_000, 20_000], ["rewound"]],
  ])(
    "of 10,000 that a hand sets to %j stops calls only at a value it had before",
    async (values, last) => {
      const { vault, razor, spending } = await setUp();
      await capAt(razor, 10_000);
      for (const [place, tokens] of values.entries()) {
        expect(await causes(razor)).toEqual([]);
        byHand(vault, (all) => {
          all.caps.day.tokens = tokens;
          all.dedupThreshold = 0.9 + place / 100;
        });
      }
      expect(await causes(razor)).toEqual(last);
      await razor.repairs.apply("reset");
      expect([await causes(razor), spending.caps.day.tokens]).toEqual([[], values.at(-1)]);
    },
  );

  test("that a hand added is not lifted by another hand that never saw it", async () => {
    const { vault, razor } = await setUp();
    await exclude(razor, "Diary");
    const before = vault.stored()["data.json"];
    byHand(vault, (all) => (all.caps.day.tokens = 5_000));
    expect(await causes(razor)).toEqual([]);
    vault.write(SETTINGS, before);
    byHand(vault, (all) => all.exclusions.tags.push("Health"));
    expect(await causes(razor)).toEqual(["rewound"]);
  });

  test("left in a folder above a vault is refused with a remedy that works", async () => {
    const above = tempVault({ "V/.obsidian/app.json": "{}" });
    await capAt(await openRazor(above), 1);
    const run = () => runCli(above, ["duplicates"], { cwd: "V" });
    expect((await run()).stderr).toContain("stray .obsidian folder in it, remove that");
    above.remove(".obsidian");
    expect((await run()).code).toBe(0);
  });

  test("needs a home folder that can be written, and nothing else does", async () => {
    const unwritable = join(tempFolder({ file: "" }), "file/state");
    const vault = tempVault();
    const { server } = await setUp();
    const razor = await openRazor(vault, { server, host: { memory: newHome(vault, unwritable) } });
    const run = async (name: string) => razor.log.settle(await razor.queue.submit([stub(name)]));
    await exclude(razor, "Diary");
    expect(statusesOf(await run("A"))).toEqual(["Completed"]);
    await razor.spending.setCap("day", { tokens: 50_000 });
    expect(await run("B")).toMatchObject([
      { status: "Paused", reason: { code: "count-not-kept" } },
    ]);
    expect(server.requests).toHaveLength(1);
  });

  test("counts a dry run, even once its file is gone", async () => {
    const { vault, server, spending } = await setUp();
    server.handle(USES_4000);
    const create = ["create", "Q", "--type", "Entity", "--name", "Q", "--stub", "--yes"];
    await runCli(vault, [...create, "--dry-run"]);
    vault.remove(`${PLUGIN_DIR}/data/spending`);
    expect((await spending.status()).today.tokens).toBe(4_000);
  });
});

test("a computer's memory lies where the system keeps a program's data", () => {
  const env = { ...process.env, RAZOR_STATE_DIR: "" };
  expect(join(stateFolder({ os, process: { platform: process.platform, env } }))).toBe(
    envPaths("cognitive-razor", { suffix: "" }).data,
  );
});
