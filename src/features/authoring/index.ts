import type { Feature } from "../../workbench/feature";
import { adoptionTask, classificationTask } from "./adoption-task";
import { adopt } from "./commands/adopt";
import { abstract, create } from "./commands/create";
import { deepen, demote, generate, promote, revise, tree } from "./commands/notes";
import { contentTask } from "./content-task";
import { Editing } from "./editing";
import { excerptedBy } from "./excerpting/excerpts";
import { conceptWriter } from "./known-concepts";
import { metadataTask, typeCorrectedIn } from "./metadata-task";
import { normalizationTask } from "./normalization-task";
import { parentLinkTask } from "./parent-link-task";
import { PROMPTS } from "./prompts";
import {
  changedNothing,
  revisionOf,
  revisionTask,
  textRevisionTask,
  whyUnchanged,
} from "./revision/task";
import { stateTask } from "./state-task";
import { treeTask } from "./tree-task";
import { citedShare } from "./ui/cited-share";
import { concerns } from "./ui/concerns";
import { createMode, openCreate } from "./ui/create/create-flow";
import { GivenTextLink } from "./ui/given-text-dialog";
import { announce } from "./ui/notices";
import { openRevise } from "./ui/revise-dialog";
import { settingGroups } from "./ui/setting-groups";
import { unchangedInHistory } from "./ui/unchanged";
import { authoringWords } from "./words";

export const authoring = {
  order: 10,
  words: authoringWords,
  prompts: PROMPTS,
  tasks: [
    normalizationTask,
    metadataTask,
    contentTask,
    revisionTask,
    textRevisionTask,
    classificationTask,
    adoptionTask,
    stateTask,
    parentLinkTask,
    treeTask,
  ],
  hooks: (razor) => ({
    conceptWriter: conceptWriter(razor),
    revise: (request) => razor.get(Editing).revise(request.path, request),
    revisionOf: (review) => revisionOf(razor, review),
    corrections: (task, payload) => Promise.resolve(typeCorrectedIn(task, payload)),
    async reminders({ words }, tasks) {
      const { notices } = authoringWords(words);
      const excerpted = await excerptedBy(razor, tasks);
      const lines = excerpted.length > 0 ? [notices.excerpted(excerpted)] : [];
      for (const task of tasks.filter(changedNothing))
        lines.push(notices.unchanged(task.label, await whyUnchanged(razor, task)));
      return lines;
    },
  }),
  // Their actions fill the badge's buttons in this order.
  commands: [create, abstract, generate, adopt, promote, demote, deepen, revise, tree],
  settingGroups,
  views: {
    consoleModes: [createMode],
    openCreate,
    badge: citedShare,
    openRevise,
    givenText: GivenTextLink,
    announce,
    result: unchangedInHistory,
    concerns,
  },
} satisfies Feature;
