import * as z from "zod";
import { UsageError } from "../../../core/commands/command";
import { CONTEXT_FIELDS, contextOf } from "../../../core/commands/context-fields";
import { flag, noteField, textField, wholeNumber } from "../../../core/commands/fields";
import { languageField } from "../../../core/commands/language-field";
import { shellOf } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks, runJob } from "../../../core/commands/task-report";
import type { Razor } from "../../../core/engine/razor";
import { isSameName } from "../../../core/notes/concept-names";
import { LIMITS } from "../../../core/ports/limits";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import { startFree } from "../../../workbench/free-job";
import { Authoring } from "../authoring";
import { childrenOf } from "../children";
import { conceptTree, type Branch } from "../concept-tree";
import { Editing } from "../editing";
import { suggestionsForChildren } from "../suggestions";
import { captionOf } from "../tree-task";
import { certify } from "../ui/certify";
import { openDeepen } from "../ui/deepen-dialog";
import { openGenerate } from "../ui/generate-dialog";
import { openRevise } from "../ui/revise-dialog";
import { authoringWords } from "../words";
import { askWhich, asSources, command, fromField, numberedLines, onSelection } from "./common";

const note = noteField();
const guidance = textField().optional();

export const generate = command("generate", {
  input: { note, guidance, language: languageField, ...CONTEXT_FIELDS },
  args: ["note"],
  job: async (input, razor) => ({
    ...(await razor.get(Editing).generate(input.note, input.guidance, input.language)),
    context: contextOf(input),
  }),
  actions: {
    generate: {
      on: "note",
      icon: "sparkles",
      rank: "urgent",
      inEditorMenu: true,
      when: ({ mayWrite, node }) => mayWrite && node?.nodeState === "Stub",
      run: openGenerate,
    },
    "add-sections": {
      on: "note",
      icon: "list-plus",
      rank: "menu",
      fillsSections: true,
      when: ({ mayWrite, missing }) => mayWrite && missing.length > 0,
      run: openGenerate,
    },
  },
});

export const promote = command("promote", {
  input: { note },
  args: ["note"],
  job: (input, razor) => razor.get(Editing).promote(input.note),
  async run(input, session) {
    const { razor, terminal, options, words } = session;
    const job = await razor.get(Editing).promote(input.note);
    const warnings = (await razor.gather("doubts", input.note)).flat();
    if (warnings.length > 0) {
      terminal.say(warnings.join("\n"));
      const asks = terminal.isInteractive && !options.preview;
      if (asks && !(await terminal.confirm(authoringWords(words).certify.question, false)))
        throw new ProblemError({ code: "cancelled" });
    }
    const report = await runJob(session, job);
    return { ...report, json: { ...report.json, warnings } };
  },
  actions: {
    promote: {
      on: "note",
      icon: "leaf",
      rank: "button",
      when: ({ isFree, node }) => isFree && node?.nodeState === "Draft",
      run: (workbench, { status }) => certify(workbench, status.path),
    },
  },
});

export const demote = command("demote", {
  input: { note },
  args: ["note"],
  job: (input, razor) => razor.get(Editing).demote(input.note),
  actions: {
    demote: {
      on: "note",
      icon: "pencil",
      rank: "menu",
      when: ({ isFree, node }) => isFree && node?.nodeState === "Evergreen",
    },
  },
});

const DEEPEN = {
  note,
  limit: wholeNumber(LIMITS.queuedTasks).optional(),
  only: z.array(textField("name")).optional(),
  guidance,
  language: languageField,
  ...CONTEXT_FIELDS,
  stub: flag,
  list: flag,
};

async function deepenJob(input: z.output<z.ZodObject<typeof DEEPEN>>, razor: Razor): Promise<Job> {
  const options = { ...input, names: input.only, stubOnly: input.stub };
  return { ...(await razor.get(Authoring).deepen(input.note, options)), context: contextOf(input) };
}

export const deepen = command("deepen", {
  input: DEEPEN,
  args: ["note"],
  job: deepenJob,
  async run(input, session) {
    const { razor, terminal, words } = session;
    const { cli, questions, known: near } = authoringWords(words);
    const children = await razor.get(Authoring).children(input.note);
    const lines = children.map(
      ({ name, type, existing }) =>
        `${name} (${words.nodeType(type)}${existing ? `, ${cli.exists}` : ""})`,
    );
    if (input.list) {
      const listed = children.map(({ name, type, existing }) => ({
        name,
        nodeType: type,
        path: existing?.path ?? null,
      }));
      return { json: { children: listed }, lines: numberedLines(lines) };
    }

    const similar = await suggestionsForChildren(razor, input.note, children);
    if (similar.length > 0)
      terminal.say([near.similar, ...similar.map((one) => `  ${near.match(one)}`)].join("\n"));
    let { only } = input;
    const known = children.map(({ name }) => name);
    if (only?.some((name) => !known.some((child) => isSameName(child, name))))
      throw new UsageError(words.usage.oneOf(known));
    if (!only && terminal.isInteractive && children.some((child) => !child.existing)) {
      const isWanted = await askWhich(session, lines, questions.children, "all");
      only = known.filter((_, position) => isWanted(position));
    }
    return runJob(session, await deepenJob({ ...input, only }, razor));
  },
  actions: {
    deepen: {
      on: "note",
      icon: "list-tree",
      rank: "button",
      when: ({ mayRead, path, text, node, index, notesOf, types }) =>
        mayRead &&
        node !== null &&
        notesOf !== null &&
        childrenOf({ path, text, node }, index, notesOf, types).some((child) => !child.existing),
      run: (workbench, { status }) => openDeepen(workbench, status.path),
    },
  },
});

const REVISE = {
  note,
  instruction: textField().optional(),
  section: textField("heading").optional(),
  from: fromField,
  ...CONTEXT_FIELDS,
  text: textField("file").optional(),
};

function reviseJob(
  { note: path, instruction, section, from, text, ...flags }: z.output<z.ZodObject<typeof REVISE>>,
  razor: Razor,
): Promise<Job> {
  if (instruction === undefined || text !== undefined)
    throw new UsageError(authoringWords(razor.words).cli.reviseHow);
  const asked = { instruction, section, sources: asSources(from), context: contextOf(flags) };
  return razor.get(Editing).revise(path, asked);
}

export const revise = command("revise", {
  input: REVISE,
  args: ["note", "instruction"],
  job: reviseJob,
  async run(input, session) {
    const { razor, words } = session;
    const { instruction, section, from, text } = input;
    if (text === undefined || instruction !== undefined)
      return runJob(session, await reviseJob(input, razor));
    if (section !== undefined || from.length > 0)
      throw new UsageError(words.usage.notBoth("--text", from.length > 0 ? "--from" : "--section"));
    const body = await shellOf(session).readText(text);
    return runJob(session, await razor.get(Editing).reviseTo(input.note, body));
  },
  actions: {
    revise: {
      on: "note",
      icon: "wand-2",
      rank: "button",
      inEditorMenu: true,
      when: ({ mayWrite, hasProse }) => mayWrite && hasProse,
      run: (workbench, { status, cursor }) =>
        openRevise(workbench, { path: status.path, cursor: cursor?.() }),
    },
    "revise-from-passage": {
      on: "editor",
      icon: "wand-2",
      at: onSelection(async (workbench, source) => {
        const path = await workbench.shell.pickNote();
        if (path) await openRevise(workbench, { path, sources: [source] });
      }),
    },
  },
});

export const tree = command("tree", {
  input: { note, list: flag },
  args: ["note"],
  async run(input, session) {
    const { razor, words } = session;
    const root = await conceptTree(razor, input.note);
    const outline = (branch: Branch): string[] => [
      `${branch.name}  ${captionOf(branch, razor.types.current, words.language)}`.trimEnd(),
      ...branch.children.flatMap(outline).map((line) => `  ${line}`),
    ];
    if (input.list) return { json: { tree: root }, lines: outline(root) };

    const job = await razor.get(Editing).drawTree(input.note);
    const tasks = await razor.log.settle(await startJob(session, job));
    const { json, failures } = await reportTasks(session, tasks);
    const canvas = tasks[0]?.paths[0] ?? null;
    const saved = canvas === null ? [] : [authoringWords(words).cli.saved(canvas)];
    return { json: { ...json, tree: root, canvas }, lines: [...outline(root), ...saved], failures };
  },
  actions: {
    "draw-tree": {
      on: "note",
      icon: "network",
      rank: "menu",
      when: ({ fault, node }) => !fault && node !== null,
      async run({ razor, shell }, { status }) {
        const job = await razor.get(Editing).drawTree(status.path);
        const [task] = await razor.log.settle(await startFree(razor, job));
        if (task?.paths[0]) shell.openNote(task.paths[0]);
      },
    },
  },
});
