import * as z from "zod";
import { flag, textField } from "../../../core/commands/fields";
import { pickedBy } from "../../../core/commands/picked-by";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks, runJob } from "../../../core/commands/task-report";
import { confirmedType } from "../../../core/commands/type-field";
import { isUnder, scopeOfPicked } from "../../../core/engine/picked";
import { pathsOf } from "../../../core/engine/sources";
import { listOf } from "../../../core/words/format";
import { startFree } from "../../../workbench/free-job";
import { adoptionJob } from "../adoption-task";
import { Editing } from "../editing";
import { openAdopt } from "../ui/adopt-dialog";
import { authoringWords } from "../words";
import { askWhich, command } from "./common";

export const adopt = command("adopt", {
  input: {
    note: z.array(textField("note")).min(1),
    type: textField("type").optional(),
    except: z.array(textField("note")).default([]),
    newId: flag,
  },
  args: ["note"],
  async run({ note, type, except, newId }, session) {
    const { razor, terminal, words } = session;
    const editing = razor.get(Editing);
    const say = authoringWords(words);
    const nodeType = (await confirmedType(session, type)) ?? null;
    const [picked, unwanted] = [await pickedBy(session, note), await pickedBy(session, except)];
    const { leftOut, ...scope } = await scopeOfPicked(razor, picked);
    const paths = scope.paths.filter(
      (path) => ![...unwanted.notes, ...unwanted.folders].some((place) => isUnder(path, place)),
    );
    for (const reason of new Set(leftOut.map((one) => one.reason))) {
      const theirs = pathsOf(leftOut.filter((one) => one.reason === reason));
      terminal.say(say.cli.leftOut(say.adopt.reasons[reason], listOf(theirs)));
    }

    if (newId) {
      const report = await runJob(session, await editing.renewId(...paths));
      return { ...report, json: { ...report.json, leftOut } };
    }
    const { notes, adopted, skipped } = await editing.planAdoption(paths, nodeType, picked.notes);
    const asks = terminal.isInteractive && picked.folders.length > 0 && notes.length > 0;
    const isUnwanted = asks
      ? await askWhich(session, pathsOf(notes), say.questions.leaveOut, "none")
      : null;
    const index = await razor.catalog.index();
    const existing = adopted.flatMap((path) => index.at(path) ?? []);
    const tasks = await startJob(
      session,
      adoptionJob(notes.filter((_, position) => !isUnwanted?.(position))),
    );
    const { failures = [], json, lines } = await reportTasks(session, tasks, existing);
    return {
      json: { ...json, leftOut },
      lines,
      failures: [...failures, ...skipped.map((problem) => words.problem(problem))],
    };
  },
  actions: {
    adopt: {
      on: "note",
      icon: "import",
      rank: "button",
      when: ({ node, fault, typeFault, isTypeNote }) =>
        !isTypeNote &&
        (!node || typeFault !== null) &&
        (!fault || fault.code === "bad-node-property"),
      run: (workbench, { status }) => openAdopt(workbench, { notes: [status.path] }),
    },
    "adopt-folder": {
      on: "palette",
      icon: "import",
      async run(workbench) {
        const folder = await workbench.shell.pickFolder();
        if (folder !== null) await openAdopt(workbench, { folders: [folder] });
      },
    },
    "adopt-notes": {
      on: "files",
      icon: "import",
      at: (workbench, picked) => () => openAdopt(workbench, picked),
    },
    "renew-id": {
      on: "note",
      icon: "fingerprint",
      rank: "urgent",
      when: ({ fault }) => fault?.code === "duplicate-node-id",
      run: async ({ razor }, { status }) =>
        startFree(razor, await razor.get(Editing).renewId(status.path)),
    },
  },
});
