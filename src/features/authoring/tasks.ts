import type { TaskHandler } from "../../core/queue/task-handler";
import { adoptionTask, classificationTask } from "./adoption-task";
import { contentTask } from "./content-task";
import { metadataTask } from "./metadata-task";
import { normalizationTask } from "./normalization-task";
import { parentLinkTask } from "./parent-link-task";
import type { AuthoringParts } from "./parts";
import { revisionTask, textRevisionTask } from "./revision/task";
import { stateTask } from "./state-task";
import { treeTask } from "./tree-task";

export const authoringTasks = (parts: AuthoringParts): TaskHandler[] => [
  normalizationTask(parts),
  metadataTask(parts),
  contentTask(parts),
  revisionTask(parts),
  textRevisionTask(parts),
  classificationTask(parts),
  adoptionTask(parts),
  stateTask(parts),
  parentLinkTask(parts),
  treeTask(parts),
];
