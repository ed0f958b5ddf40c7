import { expect, test } from "vitest";
import { statusOf } from "../../src/core/engine/note-status";
import { needsReview } from "../../src/core/queue/task";
import { DuplicateResolver } from "../../src/features/duplicates/duplicate-resolver";
import { factsOf } from "../../src/features/facts/section";
import { Forge } from "../../src/features/forge/forge";
import { Lessons } from "../../src/features/lessons/lessons";
import { openRazor, testServer } from "../support/open-razor";
import { livedInVault } from "./lived-in";
import { freeze, frozenVault, versions } from "./releases";

if (process.env.RAZOR_FREEZE)
  test("this version's data is frozen", async () => freeze("vault", await livedInVault()));

const filesOf = (vault) =>
  Object.fromEntries(Object.entries(vault.picture()).filter(([path]) => !path.endsWith("/")));

test.each(versions)(
  "what %s stored opens whole, goes on, and undoes to the last byte",
  async (version) => {
    const { vault, original, data } = frozenVault(version);
    const server = await testServer();
    const device = { name: "laptop", processId: 1, hasEnded: () => true };
    const razor = await openRazor(vault, { server, host: { device } });

    const finished = [];
    for await (const { taskId } of razor.log.finished())
      finished.push(await razor.reports.explain(taskId));
    expect(finished).toHaveLength(
      Object.keys(data).filter((path) => /history\/\d+\/task-/.test(path)).length,
    );
    expect(razor.providers.profiles).toHaveLength(3);
    expect(razor.spending.caps.month.usd).toBe(5);
    expect(razor.get(DuplicateResolver).rulings()).toHaveLength(1);
    expect(await razor.get(Lessons).all()).toMatchObject([
      { isActive: true, whenToLoad: "Writing about enzymes" },
    ]);
    expect(await razor.get(Lessons).pendingCount()).toBe(1);
    expect(await razor.get(Forge).rules()).toHaveLength(1);
    expect(
      (await razor.get(Forge).audit((await razor.get(Forge).library.find("Summarise")).value))
        .decision,
    ).toBe("Pass");
    expect(factsOf(await statusOf(razor, "Tides.md")).findings).toHaveLength(1);
    expect(await razor.inspector.status()).toMatchObject({ faults: [], damagedFiles: [] });

    const queued = razor.queue.view().tasks;
    await razor.reviews.accept(queued.find(needsReview).taskId);
    await razor.queue.resumeAll();
    expect((await razor.log.settle(queued)).map(({ status }) => status)).toEqual(
      Array(3).fill("Completed"),
    );
    await razor.log.settle(await razor.undo.all());
    expect(filesOf(vault)).toEqual(original);
    expect(vault.stored("data/damaged")).toEqual({});
  },
);

test("the newest frozen vault has every format that this version stores", async () => {
  const formatsIn = (data) =>
    new Set(
      Object.entries<string>(data)
        // The search index is made anew whenever it cannot be read.
        .filter(([path]) => !path.endsWith(".gitignore") && !path.startsWith("data/search/"))
        .map(([, text]) =>
          /"format": "(.*)",\s+"formatVersion": (\d+)/.exec(text)?.slice(1).join(),
        ),
    );
  expect(formatsIn(frozenVault().data)).toEqual(formatsIn((await livedInVault()).data));
});
