import { needsReview } from "../../src/core/queue/task";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { Consistency } from "../../src/features/consistency/consistency";
import { DuplicateFinder } from "../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../src/features/duplicates/duplicate-resolver";
import { FactChecker } from "../../src/features/facts/fact-checker";
import { Forge } from "../../src/features/forge/forge";
import { Lessons } from "../../src/features/lessons/lessons";
import { blueprint, designer } from "../features/forge/designer";
import { comment } from "../features/lessons/harness";
import { NOTES } from "../simulation/simulate";
import { newWorld } from "../simulation/world";

/** A small vault on which every feature has been used, with a review and two tasks left in its queue. */
export async function livedInVault() {
  const original = {
    ...NOTES,
    "Log.md": comment(),
    "Sources/Book.md": "Basalt is a rock that forms from lava.\n",
    "Tides.md": "The Moon raises tides.\n",
  };
  const world = await newWorld(original);
  const { razor } = world;
  const play = designer(blueprint("Ramble"), blueprint("One sentence"));
  const replyTo = ({ body: { format: schema, messages } }) => {
    const fields = Object.keys(schema.properties).join();
    const names = {
      forgeIngest: /deliverable/,
      forgeDesign: /variants|approach/,
      forgeJudge: /meets_/,
      forgeLearn: /failure_/,
      workflowStep: /^text/,
    };
    const schemaName = Object.keys(names).find((name) => names[name].test(fields));
    return play({ schemaName, schema, prompt: JSON.stringify(messages) }).value;
  };
  const run = async (job, accepts = true) => {
    await razor.jobs.start(await job);
    await world.answerAll(replyTo);
    const held = razor.queue.view().tasks.find(needsReview);
    if (held && accepts) await razor.reviews.accept(held.taskId);
    await world.settle(1_000);
  };
  const settled = (work) => Promise.all([work, world.settle()]);

  await razor.settings.update((all) => ({
    ...all,
    snapshotRetentionDays: null,
    historyRetentionDays: null,
    evidence: { source: "vault" },
  }));
  await razor.spending.setCap("month", { usd: 5 });
  await razor.spending.setPrice("m", { input: 1, output: 2 });
  await settled(razor.get(DuplicateFinder).scan());
  await run((await razor.get(Consistency).contradictions()).job);
  await run(razor.get(DuplicateResolver).merge("Entropy.md", ["Inbox/Entropy 2.md"]));
  await run(razor.get(Authoring).create([{ name: "Quartz", nodeType: "Entity" }]));
  await run(razor.get(FactChecker).verify("Tides.md"));
  await run(razor.get(DuplicateResolver).distinct([["Heron.md", "Basalt.md"]]));
  await run(razor.get(Lessons).plan((await razor.get(Lessons).inbox()).pending.slice(0, 1)));
  await run(razor.get(Lessons).deposit(await razor.get(Lessons).waitingPlan()));
  await run(razor.get(Forge).design("Summarise each note", { samples: ["Tides.md"] }));
  await run(razor.get(Editing).promote("Concepts/Entities/Quartz.md"));
  await settled(razor.undo.last());
  await run(razor.get(Editing).revise("Basalt.md", { instruction: "Improve" }), false);
  await razor.queue.pauseAll();
  await run(
    razor
      .get(Authoring)
      .create(["Violin", "Nebula"].map((name) => ({ name, nodeType: "Entity", stubOnly: true }))),
    false,
  );
  await razor.close();
  return { original, notes: world.notes(), data: Object.fromEntries(world.stored) };
}
