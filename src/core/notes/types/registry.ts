import { groupBy } from "../../ports/lists";
import { ProblemError, problemOf, type Problem } from "../../ports/problem";
import { readHeadingsNote, type HeadingsNote } from "../headings/headings-note";
import { nameKey, noteNameOf } from "../names";
import type { NodeType } from "../node-types";
import { builtInNamed, builtInTypes } from "./built-in";
import { isCalled, type TypeDefinition, type TypeNote } from "./definition";
import { isHeadingsNote, TYPE_PROPERTY } from "./mark";
import {
  claimedBy,
  flawIn,
  isTypeName,
  lineOfProperty,
  NAME_PROPERTY,
  readTypeNote,
  speltValue,
  type TypeFinder,
} from "./type-note";

/** One type note, and what came of reading it. */
export interface TypeEntry {
  readonly id: NodeType;
  readonly note: TypeNote;
  readonly type: TypeDefinition | null;
  readonly fault: Problem | null;
  readonly isConfirmed: boolean;
}

/** The vault's say on its type notes. */
export interface TypeRules {
  /** Which of the notes that claim a type the user has confirmed, if any. */
  readonly confirmedAmong: (id: NodeType, notes: readonly TypeNote[]) => TypeNote | undefined;
  /** Whether new notes may go there. */
  readonly allowsFolder: (folder: string) => boolean;
}

const NO_RULES: TypeRules = { confirmedAmong: () => undefined, allowsFolder: () => true };

/** A link may give a type's name, or that of its note, as Obsidian completes it. A confirmed note has first claim. */
function finderAmong(all: readonly TypeNote[], { confirmedAmong }: TypeRules): TypeFinder {
  const named = all.filter((note) => isTypeName(claimedBy(note)));
  const confirmed = named.filter((note) => confirmedAmong(claimedBy(note), [note]));
  const namesOf = (note: TypeNote): [string, NodeType][] =>
    [noteNameOf(note.path), speltValue(note.text, NAME_PROPERTY), claimedBy(note)].map((name) => [
      nameKey(name),
      claimedBy(note),
    ]);
  const ids = new Map([...named, ...confirmed].flatMap(namesOf));
  return (name) => builtInNamed(name)?.id ?? ids.get(nameKey(name));
}

function entriesOf(notes: readonly TypeNote[], rules: TypeRules): TypeEntry[] {
  const findType = finderAmong(notes, rules);
  const read = (note: TypeNote): Pick<TypeEntry, "type" | "fault"> => {
    try {
      const { type, fault } = readTypeNote(note, findType);
      if (type.folder === null || rules.allowsFolder(type.folder)) return { type, fault };
      const line = lineOfProperty(note.text, "folder");
      return { type, fault: flawIn(note.path, line, "folder", type.folder) };
    } catch (error) {
      return { type: null, fault: problemOf(error) };
    }
  };
  const all = notes.map((note) => {
    const { type, fault } = read(note);
    return { id: type?.id ?? claimedBy(note), note, type, fault };
  });
  return [...groupBy(all, ({ id, note }) => nameKey(id) || note.path).values()].flatMap(
    (rivals) => {
      const claims = rivals.map(({ note }) => note);
      const confirmed = rules.confirmedAmong(rivals[0]?.id ?? "", claims);
      const entries = rivals.map((entry): TypeEntry => {
        const { path, text } = entry.note;
        const other = confirmed ?? claims.find((note) => note !== entry.note);
        if (!other || other === entry.note) return { ...entry, isConfirmed: Boolean(confirmed) };
        const fault = flawIn(
          path,
          lineOfProperty(text, TYPE_PROPERTY),
          "defined-twice",
          other.path,
        );
        return { ...entry, type: null, fault, isConfirmed: false };
      });
      return entries.sort((a, b) => Number(b.isConfirmed) - Number(a.isConfirmed));
    },
  );
}

/** The types of one vault at one moment: the built-in five, and those that its notes define. */
export class TypeRegistry {
  readonly entries: readonly TypeEntry[];
  /** The types that a model may choose and write, the built-in ones first. */
  readonly usable: readonly TypeDefinition[];
  /** The shortest path first, since a sync tool adds to the name of a second device's copy. */
  readonly headingsNotes: readonly HeadingsNote[];
  private readonly byId = new Map<string, TypeDefinition>();

  constructor(notes: readonly TypeNote[] = [], rules = NO_RULES) {
    this.entries = entriesOf(
      notes.filter(({ text }) => !isHeadingsNote(text)),
      rules,
    );
    this.headingsNotes = notes
      .filter(({ text }) => isHeadingsNote(text))
      .map(readHeadingsNote)
      .sort((a, b) => a.path.length - b.path.length);
    const translations = this.headingsNotes.flatMap((note) => note.translations);
    const add = (type: TypeDefinition): unknown =>
      this.byId.set(nameKey(type.id), translations.length > 0 ? { ...type, translations } : type);
    for (const type of builtInTypes()) add(type);
    for (const { type, isConfirmed } of this.entries) {
      // A built-in type stands until the user has confirmed the note that replaces it.
      if (type && (isConfirmed || !this.find(type.id))) add(type);
    }
    this.usable = [...this.byId.values()].filter(({ id }) => !this.objectionTo(id));
  }

  get ids(): NodeType[] {
    return this.usable.map(({ id }) => id);
  }

  get faults(): Problem[] {
    return [
      ...this.entries.flatMap(({ fault }) => fault ?? []),
      ...this.headingsNotes.flatMap(({ faults }) => faults),
    ];
  }

  /** The sound type notes that wait for the user's word. */
  get unconfirmed(): TypeEntry[] {
    return this.entries.filter(({ fault, isConfirmed }) => !fault && !isConfirmed);
  }

  /** For reading a note of this type, in any letter case. Undefined once its type note is gone or unreadable. */
  find(id: NodeType): TypeDefinition | undefined {
    return this.byId.get(nameKey(id));
  }

  /** The type that a user means, by its id or by its name in any language, whether or not it can be used. */
  idOf(typed: string): NodeType | undefined {
    const all = [...this.byId.values()];
    return (this.find(typed) ?? this.entryOf(typed) ?? all.find((type) => isCalled(type, typed)))
      ?.id;
  }

  /** The note that defines a type, or would once it is confirmed. */
  entryOf(id: NodeType): TypeEntry | undefined {
    return this.entries.find((entry) => nameKey(entry.id) === nameKey(id));
  }

  /** For instructing a model. Throws, with the remedy, if the type is missing, faulty or unconfirmed. */
  forWriting(id: NodeType): TypeDefinition {
    const [type, objection] = [this.find(id), this.objectionTo(id)];
    if (type && !objection) return type;
    throw new ProblemError(objection ?? { code: "unknown-type", nodeType: id, known: this.ids });
  }

  private objectionTo(id: NodeType): Problem | null {
    const entry = this.entryOf(id);
    if (!entry || (!entry.isConfirmed && this.find(id)?.note === null)) return null;
    if (entry.fault || entry.isConfirmed) return entry.fault;
    return { code: "type-unconfirmed", nodeType: entry.id, path: entry.note.path };
  }
}
