import { bodyOf } from "../../src/core/notes/frontmatter";
import { nodeInText } from "../../src/core/notes/node";
import type { FileEdit } from "../../src/core/ports/vault";
import { parseBody } from "../support/built-in-types";
import { KEY, type Call, type World } from "./world";

/** Each line that the user types has one of these, and nothing else does. */
export const USER_LINE = /mine\d+x/g;

const MODEL_WRITERS = ["ContentSynthesis", "Revision", "WorkflowRun", "DedupResolution"];
const REVIEWED = ["Revision", "WorkflowRun", "DedupResolution"];

const proseOf = (text: string) => bodyOf(text).replace(/\[\[.*?\]\]/g, "");

/** Watches a world for any breach of the product's first ten rules. */
export class Rules {
  readonly breaches: string[] = [];
  /** The user's lines, less those that they saw go and agreed to. */
  readonly owed = new Set<string>();
  readonly accepted = new Set<string>();
  /** As of the last step. */
  locked = new Set<string>();
  /** False from a start until the user asks for something. */
  hasActed = false;
  maxConcurrency = 3;
  /** An undo ran after a later task had changed its note, so the two were merged. */
  undoneOutOfOrder = false;
  /** Each queued undo, with a path that another task has written since. */
  private readonly overtaken = new Set<string>();
  /** The state that each node had when a task removed it. */
  private readonly removed = new Map<string, string>();

  constructor(private readonly world: World) {
    world.onSwap = (edit) => this.checkWrite(edit);
    world.onStore = (path, text) => this.checkStored(path, text);
    world.onCall = (call) => this.checkCall(call);
  }

  hold(rule: number, holds: unknown, breach: string): void {
    if (!holds) this.breaches.push(`Rule ${rule}: ${breach}`);
  }

  async afterStep(): Promise<void> {
    const { world } = this;
    const all = Object.values(world.notes()).join("\n");
    // Between a death and its recovery, a line may be in the open snapshot alone.
    const open = this.openSnapshots().map((snapshot) => JSON.stringify(snapshot));
    for (const line of this.owed)
      this.hold(4, all.includes(line) || open.join().includes(line), `${line} is lost`);
    if (world.isDead) return;
    const running = this.tasks().filter(({ status }) => status === "Running");
    this.hold(8, running.length <= this.maxConcurrency, "too many tasks run");
    this.hold(
      8,
      new Set(running.map(({ targetId }) => targetId)).size === running.length,
      "two tasks run on one note",
    );
  }

  private tasks() {
    return this.world.razor.queue.view().tasks;
  }

  private openSnapshots() {
    return [...this.world.stored].flatMap(([path, text]) =>
      /snapshots\/open\/.*json$/.test(path) ? JSON.parse(text) : [],
    );
  }

  private checkWrite({ path, before, after }: FileEdit): void {
    const open = this.openSnapshots();
    const has = (from, to) =>
      open.find(({ changes }) =>
        changes.files.some(
          (edit) => edit.path === path && edit.before === from && edit.after === to,
        ),
      );
    const snapshot = has(before, after);
    this.hold(4, snapshot ?? has(after, before), `${path} was written without a snapshot`);
    if (!snapshot) return;
    this.hold(8, open.length === 1, "two changes are applied at once");

    const task = this.tasks().find(({ taskId }) => taskId === snapshot.taskId);
    this.hold(3, this.hasActed && task?.status === "Running", `${path} was written unasked`);
    const { taskType, action, taskId, targetId } = task ?? {};
    const [was, is] = [before, after].map((text) => text && nodeInText(path, text));
    if (was && after === null && taskType !== "UndoExecution")
      this.removed.set(was.nodeId, was.nodeState);
    this.undoneOutOfOrder ||= this.overtaken.has(`${taskId} ${path}`);
    if (taskType === "UndoExecution") return;
    for (const undo of this.tasks().filter(({ action }) => action === "undo"))
      this.overtaken.add(`${undo.taskId} ${path}`);
    this.hold(
      3,
      !REVIEWED.includes(taskType) || this.accepted.has(taskId),
      `${taskType} wrote without a review`,
    );
    const earlier = [...this.world.stored].filter(
      ([file, text]) =>
        /snapshots\/snapshot.*json$/.test(file) && text.includes(`"taskId": "${taskId}"`),
    );
    this.hold(4, earlier.length === 0, `${taskType} wrote twice`);

    this.hold(1, is || !after?.includes("nodeId:") || (before && !was), `${path} is no valid node`);
    const isModels = MODEL_WRITERS.includes(taskType) && (is?.nodeId ?? path) === targetId;
    this.hold(
      7,
      !isModels || taskType === "DedupResolution" || !this.locked.has(path),
      `${path} was written while locked`,
    );
    if (!is || path.startsWith("Concepts/Archive/")) return;
    const from = was?.nodeState ?? this.removed.get(is.nodeId) ?? "nothing";
    const move = `${from} to ${is.nodeState}`;
    const allowed = {
      "nothing to Stub": true,
      "Stub to Draft": taskType === "ContentSynthesis",
      "Draft to Evergreen": action === "promote",
      "Evergreen to Draft": true,
      // A merge that brings no text along only adds an alias and redirects links.
      "Evergreen to Evergreen":
        !isModels || (taskType === "DedupResolution" && proseOf(before) === proseOf(after)),
    };
    this.hold(2, allowed[move] ?? from === is.nodeState, `${taskType} took ${path} from ${move}`);
    if (move === "Stub to Draft")
      this.hold(1, parseBody(is.nodeType, after).missing.length === 0, `${path} lacks sections`);
  }

  private checkStored(path: string, text: string): void {
    this.hold(10, !text.includes(KEY), `${path} holds the key`);
    if (path.endsWith(".claim") || path === "data/search/.gitignore") return;
    const stored = JSON.parse(text);
    this.hold(
      6,
      /^data(\/.*)?\.json(\.tmp)?$/.test(path) && stored.formatVersion >= 1,
      `${path} is not versioned JSON under data`,
    );
    // A task names the files of the lessons that it used, and their titles are the model's words.
    const events = (stored.trace ?? []).filter(({ type }) => type !== "lessons_applied");
    this.hold(
      10,
      !JSON.stringify(events).match(/mine\d+x|Sample/),
      `the trace in ${path} holds note text`,
    );
  }

  private checkCall({ url, body: { messages } }: Call): void {
    this.hold(
      3,
      this.hasActed && this.tasks().some(({ status }) => status === "Running"),
      "a model was called unasked",
    );
    this.hold(9, !url.includes("mute"), "a provider was called for what it cannot do");
    const [, tag] = /Text between <(\S+)> tags/.exec(messages[0].content) ?? [];
    const outside = messages.map(({ content }) =>
      content.replace(new RegExp(`<${tag} label="[^"]*">[^]*?</${tag}>`, "g"), ""),
    );
    this.hold(
      5,
      tag && !outside.join().match(USER_LINE),
      "a note's text stands outside the delimiters",
    );
  }
}
