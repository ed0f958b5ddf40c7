import * as z from "zod";
import { UsageError } from "../../../core/commands/command";
import { CONTEXT_FIELDS, contextOf } from "../../../core/commands/context-fields";
import { flag, noteField, oneOf, textField } from "../../../core/commands/fields";
import { languageField } from "../../../core/commands/language-field";
import { confirmedType, typeNamed } from "../../../core/commands/type-field";
import type { Razor } from "../../../core/engine/razor";
import { noteNameOf } from "../../../core/notes/names";
import { PRIORITIES } from "../../../core/queue/task";
import { listStep, type CreationWish } from "../next-step";
import { openCreate } from "../ui/create/create-flow";
import { authoringWords } from "../words";
import { asSources, command, fromField, onSelection, onText } from "./common";
import { Interview } from "./interview";

const OPTIONS = {
  type: textField("type").optional(),
  name: textField("name").optional(),
  alias: z.array(textField("alias")).optional(),
  stub: flag,
  force: flag,
  from: fromField,
  guidance: textField().optional(),
  language: languageField,
  ...CONTEXT_FIELDS,
  priority: oneOf(PRIORITIES).optional(),
};

type Options = z.output<z.ZodObject<typeof OPTIONS>>;

function wishOf(phrases: readonly string[], options: Options, razor: Razor): CreationWish {
  const {
    type: nodeType,
    name,
    alias: aliases,
    stub: stubOnly,
    from,
    guidance,
    force: isForced,
  } = options;
  const { cli } = authoringWords(razor.words);
  if (name !== undefined && phrases.length > 1) throw new UsageError(cli.nameForOne);
  if (aliases && phrases.length > 1) throw new UsageError(cli.aliasForOne);
  return {
    phrases,
    nodeType,
    name,
    aliases,
    stubOnly,
    guidance,
    language: options.language,
    sources: asSources(from),
    isForced,
  };
}

export const create = command("create", {
  input: { concepts: z.array(textField()).min(1), ...OPTIONS },
  args: ["concepts"],
  inApp: {
    name: "create",
    flags: { concept: "concepts", type: "type", stub: "stub", language: "language" },
    waits: "if-asked",
  },
  async job(input, razor) {
    const type = input.type === undefined ? undefined : await typeNamed(razor, input.type);
    const wish = wishOf(input.concepts, { ...input, type }, razor);
    const { job } = await listStep(razor, wish, () => !input.force);
    return { ...job, context: contextOf(input) };
  },
  async run(input, session) {
    const type = await confirmedType(session, input.type);
    const wish = wishOf(input.concepts, { ...input, type }, session.razor);
    return new Interview(session, wish, input).fromPhrases();
  },
  actions: {
    create: { on: "palette", icon: "plus", run: (workbench) => openCreate(workbench) },
    "create-from-link": {
      on: "editor",
      icon: "link",
      at: onText((workbench, { unresolvedLink }) => {
        const target = unresolvedLink();
        if (target === undefined) return null;
        const name = noteNameOf(target);
        return () => openCreate(workbench, { text: name, fileName: name });
      }),
    },
    "create-from-selection": {
      on: "editor",
      icon: "plus",
      at: onSelection((workbench, { excerpt }) => openCreate(workbench, { text: excerpt })),
    },
    "create-from-passage": {
      on: "editor",
      icon: "quote",
      at: onSelection((workbench, source) => openCreate(workbench, { sources: [source] })),
    },
    "create-from-note": {
      on: "note",
      icon: "book-open",
      rank: "menu",
      when: ({ mayRead }) => mayRead,
      run: (workbench, { status }) => openCreate(workbench, { sources: asSources([status.path]) }),
    },
    "create-from-notes": {
      on: "files",
      icon: "book-open",
      at: (workbench, { notes, folders }) =>
        folders.length > 0 ? null : () => openCreate(workbench, { sources: asSources(notes) }),
    },
  },
});

export const abstract = command("abstract", {
  input: { note: z.array(noteField()).min(1), ...OPTIONS },
  args: ["note"],
  async run(input, session) {
    const type = await confirmedType(session, input.type);
    const wish = { ...wishOf([], { ...input, type }, session.razor), above: input.note };
    return new Interview(session, wish, input).above(input.note);
  },
  actions: {
    abstract: {
      on: "note",
      icon: "arrow-up-from-line",
      rank: "menu",
      when: ({ mayRead }) => mayRead,
      run: (workbench, { status }) => openCreate(workbench, { above: [status.path] }),
    },
    "abstract-notes": {
      on: "files",
      icon: "arrow-up-from-line",
      at: (workbench, { notes, folders }) =>
        folders.length > 0 ? null : () => openCreate(workbench, { above: notes }),
    },
  },
});
