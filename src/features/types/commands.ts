import { UsageError, type Report } from "../../core/commands/command";
import { textField } from "../../core/commands/fields";
import type { Session } from "../../core/commands/session";
import { runJob } from "../../core/commands/task-report";
import { confirmType, typeNamed } from "../../core/commands/type-field";
import { isBuiltIn } from "../../core/notes/node-types";
import { commandsWith } from "../../workbench/command-table";
import { additionJob, idFor } from "./add-task";
import { listTypes, shippedToAdd, type ListedType } from "./listing";
import { shippedAs } from "./type-texts";
import { openTypes } from "./ui/types-dialog";
import { typeWords } from "./words";

const command = commandsWith(typeWords);
const named = { input: { name: textField("name") }, args: ["name"] } as const;

function linesOf(type: ListedType, { words }: Session): string[] {
  const { name, path, meaning, sections, isConfirmed, fault } = type;
  const say = typeWords(words);
  const head = `${name === words.nodeType(name) ? name : `${name} ${words.nodeType(name)}`} · ${path ?? say.builtIn}`;
  const details = fault
    ? [words.problem(fault)]
    : [
        sections.join(" · "),
        ...(meaning ? [] : [say.needsOpening]),
        ...(isConfirmed ? [] : [say.toConfirm(name)]),
      ];
  return [head, ...details.map((line) => `  ${line}`)];
}

/** The JSON has every type. With `only`, the lines tell of that one. */
async function report(session: Session, only?: string): Promise<Report> {
  const { razor, words } = session;
  const registry = await razor.types.load();
  const all = listTypes(registry, words.language);
  const shipped = shippedToAdd(registry);
  const lines = all
    .filter(({ name }) => name === (only ?? name))
    .flatMap((one) => linesOf(one, session));
  if (!only && shipped.length > 0) lines.push("", typeWords(words).toAdd(shipped));
  const types = all.filter(({ fault }) => !fault);
  return { json: { types, faults: registry.faults, shipped }, lines };
}

async function add(session: Session, id: string): Promise<Report> {
  const job = await additionJob(session.razor, id);
  const added = await runJob(session, job);
  const { json, lines } = await report(session, id);
  const path = session.razor.types.current.entryOf(id)?.note.path ?? null;
  const done = job.requests.length > 0 ? added.lines : [typeWords(session.words).hasNote];
  return { ...added, json: { ...added.json, ...json, path }, lines: [...lines, ...done] };
}

export const commands = [
  command("types", { defaultsTo: "list" }),
  command("types list", {
    inApp: { name: "types" },
    run: (_, session) => report(session),
    actions: { "manage-types": { on: "palette", icon: "shapes", run: openTypes } },
  }),
  command("types add", {
    ...named,
    async run({ name }, session) {
      const id = await idFor(session.razor, name);
      if (isBuiltIn(id)) throw new UsageError(typeWords(session.words).isBuiltIn(id));
      return add(session, id);
    },
  }),
  command("types edit", {
    ...named,
    run: async ({ name }, session) =>
      add(
        session,
        shippedAs(name)
          ? await idFor(session.razor, name)
          : await typeNamed(session.razor, name, "name"),
      ),
  }),
  command("types confirm", {
    ...named,
    hasNoPreview: true,
    async run({ name }, session) {
      const id = await typeNamed(session.razor, name, "name");
      await confirmType(session, id);
      return report(session, id);
    },
  }),
];
