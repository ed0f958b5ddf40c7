import { wordingOf } from "../../../core/ports/problem";
import { shellWord } from "../../../core/ports/shell-word";
import type { PhraseMatch } from "../../../core/similarity/phrase";
import { counted, listOf } from "../../../core/words/format";
import { DEFAULT_CHILD_LIMIT } from "../children";

const lookingUp = {
  noContext: "send nothing of related notes",
  without: "send nothing of this related note; may be repeated",
};

/** The flags of `create` and `abstract`. */
const creating = {
  ...lookingUp,
  guidance: "what to emphasise, or for whom to write",
  language: "write in this language: a tag such as de or pt-BR, or auto or input",
  type: "the note's type",
  name: "the note's name; with --type, the model is not asked for either",
  alias: "an alias, in place of the model's; may be repeated, and '' means none",
  stub: "stop at the Stub: properties only",
  force: "create it even if a note has the same name, title or alias, or says the same",
  from: "write from this note, and link to it; may be repeated",
  priority: "the place in the queue",
};

export const en = {
  hints: wordingOf({
    "not-a-stub": ({ path, silent }) =>
      silent
        ? `Run: cognitive-razor revise ${shellWord(path)} ${shellWord(`Add the sections ${silent.join(", ")}`)} --from SOURCE`
        : "",
  }),
  problems: wordingOf({
    "name-taken": ({ path }) =>
      `${path} already exists, and nothing is overwritten. Use that note, or choose another name.`,
    "known-by-alias": ({ name, path }) =>
      `“${name}” seems to have a note under another name: ${path}. Use that note. If it is on something else, create the concept again and edit its aliases.`,
    "name-in-use": ({ path }) =>
      `${path} already has this name. Use that note, or create the concept again and confirm a second one.`,
    "not-a-stub": ({ path, state, silent }) =>
      silent
        ? `${path} lacks only the sections on which its sources said nothing: ${silent.join(", ")}. To fill them, revise it with a new source. Or add that to its sources, remove those sections from its property notInSources, and generate again.`
        : `${path} is already ${state === "Evergreen" ? "an" : "a"} ${state} with all its sections. To change it, revise it.`,
    "nothing-to-revise": ({ path }) =>
      `${path} has no text to revise. Generate or write its body first.`,
    "section-not-found": ({ path, section, sections }) =>
      `${path} has no section "${section}". Choose one of: ${sections.join(", ")}.`,
    "type-needed": ({ path }) =>
      `${path} was not adopted, because your privacy settings keep it from the model that would choose its type. Give the type yourself.`,
    "type-changed": ({ path }) =>
      `The type of ${path} changed while its body was being written. Retry to write it for the new type.`,
    "illegal-transition": ({ path, from, to }) =>
      from === "Stub"
        ? `${path} is a Stub. Generate its body first.`
        : `${path} is already ${to === "Evergreen" ? "an" : "a"} ${to}.`,
    "source-gone": ({ path }) =>
      `The source ${path} was deleted or moved, so nothing was written. Put it back and try again, or start anew and choose the source.`,
    "source-empty": ({ path }) =>
      `The source ${path} has no text to write from, so nothing was written. Give it its text and try again, or leave it out of the sources.`,
    "sources-silent": ({ path }) =>
      `The model found nothing on this concept in the sources of ${path}, so it stays a Stub. Change or remove the links in its "sources", then write its body again.`,
    "nothing-to-excerpt": ({ name }) =>
      `This model could not compose from the sources, so only their own sentences could be used. No sentence on “${name}” that stands on its own was found in them, so nothing was written. Name the concept as they do, or use a larger model.`,
    "source-unclear": ({ path, link, choices }) =>
      choices.length > 0
        ? `${link} in the sources of ${path} could mean more than one note, so nothing was written. Change it to ${choices.join(" or ")}, then try again.`
        : `${link} in the sources of ${path} reaches no Markdown note, so nothing was written. Correct the link, or remove it to write without that source, then try again.`,
  }),
  tasks: {
    Normalization: "Identify",
    MetadataSynthesis: "Write stub",
    ContentSynthesis: "Write body",
    Revision: "Revise",
    TextRevision: "Revise from text",
    Classification: "Choose type",
    Adoption: "Adopt",
    ParentLink: "Link to parent",
    TreeCanvas: "Draw tree",
    abstract: "Find parent concept",
    renewId: "Give new id",
    promote: "Promote",
    demote: "Demote",
  },
  prompts: {
    normalization: "Identify a concept",
    metadata: "Write a stub",
    content: "Write a body",
    excerpts: "Choose sentences from sources",
    revision: "Revise a note",
    abstraction: "Find a parent concept",
    classification: "Choose a note's type",
  },

  commands: {
    create: {
      ...creating,
      about: "turn each concept into a Draft note",
      concepts: "The concept",
      type: "the note's type, one that `types` lists; the note is then named as typed",
    },
    abstract: { ...creating, about: "create the concept above these notes, and put them under it" },
    generate: {
      ...lookingUp,
      about: "write the body of a Stub, or the sections that a note lacks",
      guidance: creating.guidance,
      language: "write in this language, and not the note's own",
    },
    revise: {
      ...lookingUp,
      about: "change a note as an instruction says, after a review",
      section: "only the section with this heading",
      from: creating.from,
      text: "take the new body from this file, with no model; new embeds, comments and queries in it stay text",
    },
    deepen: {
      ...lookingUp,
      about: "write the children that a note names",
      limit: `at most this many (${DEFAULT_CHILD_LIMIT})`,
      only: "only this child; may be repeated",
      guidance: creating.guidance,
      language: "write in this language, and not the parent's",
      stub: creating.stub,
      list: "list the children, and write none",
    },
    adopt: {
      about: "make existing notes, or all in a folder, typed notes in place",
      type: "their type; without it the model chooses for each",
      except: "leave out this note or folder (repeatable)",
      newId: "give a copied note an id of its own",
    },
    promote: { about: "make a Draft an Evergreen" },
    demote: { about: "return an Evergreen to Draft" },
    tree: { about: "show a concept's tree, and save it as a Canvas", list: "only show it" },
  },
  actions: {
    create: { title: "Create a concept" },
    "create-from-link": { title: "Create the linked concept" },
    "create-from-selection": { title: "Create the selected concept" },
    "create-from-passage": { title: "Create a concept from the selected passage" },
    "create-from-note": { title: "Create a concept from this note" },
    "create-from-notes": { title: "Create a concept from these notes" },
    abstract: { title: "Find the concept above" },
    "abstract-notes": { title: "Find the concept above these notes" },
    generate: { title: "Write the body", short: "Write body" },
    "add-sections": { title: "Add missing sections" },
    revise: { title: "Revise with an instruction", short: "Revise" },
    "revise-from-passage": { title: "Revise another note from the selected passage" },
    deepen: { title: "Deepen into child concepts", short: "Deepen" },
    adopt: { title: "Adopt as a concept", short: "Adopt" },
    "adopt-folder": { title: "Adopt the notes in a folder" },
    "adopt-notes": { title: "Adopt notes as concepts" },
    "renew-id": { title: "Give this copy its own ID", short: "New ID" },
    promote: { title: "Promote to Evergreen", short: "Promote" },
    demote: { title: "Return to Draft" },
    "draw-tree": { title: "Draw the concept tree" },
  },
  cli: {
    nameForOne: "--name fits one concept only. Quote a concept of several words.",
    reviseHow: "Give either an instruction or --text FILE.",
    aliasForOne: "--alias fits one concept only. Quote a concept of several words.",
    exists: "exists",
    leftOut: (reason: string, paths: string) => `Left out unless named (${reason}): ${paths}`,
    saved: (path: string) => `Saved as ${path}`,
  },
  questions: {
    type: "Which type is it?",
    name: "Name",
    aliases: "Aliases, separated by semicolons (- for none)",
    typeAndName: (phrase: string) => `The model's type and name for "${phrase}" need confirming.`,
    useExisting: (path: string) => `${path} already covers this. Use it instead of a new note?`,
    capture: (links: number, path: string) =>
      `Links in ${counted(links, "note")} would lead to the new note instead of ${path}. Go on?`,
    leaveOut: "Leave out which? (numbers, or none)",
    children: "Write which? (numbers, or all)",
  },
  known: {
    exists: (path: string) => `${path} already covers this.`,
    uses: {
      open: "Use it as it is",
      adopt: "Adopt it as a concept",
      generate: "Write its body",
      review: "Review the body that waits for it",
      extend: "Extend it, after a review",
    },
    extend: "Extend",
    review: "Review",
    instruction: (name: string, hasSources: boolean) =>
      hasSources
        ? `Add what the sources say about ${name} that this note lacks.`
        : `Add the main points about ${name} that this note lacks.`,
    toAdopt: (command: string) => `To adopt it: ${command}`,
    toExtend: (command: string) => `To extend it: ${command}`,
    similar: "These notes have similar names:",
    match: ({ path, name, phrase }: PhraseMatch) => `${path} ("${name}", for "${phrase}")`,
    goOn: "None of them: go on with a new note",
    use: (match: string) => `Use ${match}`,
  },
  repeated: (names: readonly string[]) => `Listed twice, and written once: ${listOf(names)}`,
  citedHint: "Sentences with a footnote that quotes one of your notes",
  /** On a card of the tree. */
  notWritten: "not written",

  language: { label: "Language", usual: "Language", ofNote: "Same as this note" },

  create: {
    label: "Concept",
    placeholder: "Type a concept, or paste a list",
    abovePlaceholder: "Name the parent, or leave it to the model",
    above: "Above",
    from: "From",
    addNote: "Add a note",
    addSource: "Write from a note",
    excerpt: (name: string) => `${name} (selection)`,
    type: "Type",
    anyType: "Suggest type",
    stubOnly: "Stub only",
    stubOnlyHint: "Write the properties now, and the body later",
    needsModel: "Connect a model to write your first note.",
    similar: "Similar notes",
    identify: "Identify",
    identifying: "Identifying…",
    create: "Create",
    createMany: (count: number) => `Create ${count.toLocaleString("en")}`,
    anyway: "Create anyway",
    linkTo: "Use as parent",
    back: "Back",
    name: "Name",
    aliases: "Aliases",
    aliasesHint: "Separated by semicolons",
    renamed: "The name has changed. Choose its type, or identify it again.",
    exists: "Already in your vault:",
    taken: "A note is already at this path. Change the name to create another.",
    captures: (notes: number) =>
      `Links in ${counted(notes, "note")} would lead to the new note instead:`,
    listByModel: (count: number) =>
      `${counted(count, "concept")}. The model chooses each name and type.`,
    listAsTyped: (count: number) => `${counted(count, "concept")}, named as typed.`,
    skipped: "Left out, because they have a note:",
  },
  abstractTitle: (names: readonly string[]) => `Find the concept above ${listOf(names)}`,
  generate: {
    title: (name: string) => `Write the body of ${name}`,
    intro: "The stub becomes a Draft. Anything you type in it meanwhile is kept.",
    confirm: "Write body",
  },
  complete: {
    title: (name: string) => `Add missing sections to ${name}`,
    intro: "These sections are written and added. Your text stays as it is.",
    confirm: (count: number) => `Add ${counted(count, "section")}`,
  },
  deepen: {
    title: (name: string) => `Deepen ${name}`,
    children: "Concepts that this note names",
    exists: "Has a note",
    overLimit: "Over the limit",
    limit: "At most",
    stubOnly: "Create stubs only, without bodies",
    confirm: (count: number) => `Create ${counted(count, "note")}`,
  },
  certify: { question: "Certify it all the same?", yes: "Certify" },
  revise: {
    title: (name: string) => `Revise ${name}`,
    instruction: "What should change?",
    example: "For example: add an everyday example, and shorten the history",
    scope: "Part to revise",
    wholeNote: "Whole note",
    opening: "Text above the first heading",
    atCursor: (section: string) => `${section} (at the cursor)`,
    sources: "Write from",
    noSources: "The model's own knowledge",
    addSource: "Add a source note",
    removeSource: (name: string) => `Remove ${name}`,
    excerpt: "selected passage",
    promise: "You review each change before it is written.",
    confirm: "Propose changes",
  },
  givenText: {
    offer: "Use text that I have instead",
    title: (name: string) => `New text for ${name}`,
    body: "The note's whole new body, without its properties",
    promise: "No model is used. You review each change before it is written.",
    confirm: "Propose changes",
  },
  adopt: {
    title: "Adopt notes as concepts",
    intro: "Each note stays where it is and gains a few properties. Its text is not touched.",
    type: "Type, for notes that name none",
    byModel: "Let the model choose",
    modelChooses: "Model chooses",
    already: (count: number) => `Skipped as already adopted: ${counted(count, "note")}.`,
    skipped: (count: number) => `Skipped as unreadable: ${counted(count, "note")}.`,
    leftOut: (count: number) =>
      `Left out: ${counted(count, "note")}. To adopt one anyway, choose that note itself.`,
    reasons: {
      template: "Template",
      type: "Type or headings note",
      archive: "Archive",
      lesson: "Lessons",
      workflow: "Workflow",
      guide: "Map or principles",
      answer: "Saved answer",
      source: "Saved sources",
      reading: "Note about a source",
      proposed: "Proposed by a workflow",
      filtered: "Among Obsidian's excluded files",
    },
    nothing: "There is no note to adopt here.",
    confirm: (count: number) => `Adopt ${counted(count, "note")}`,
  },

  notices: {
    ready: (names: readonly string[]) =>
      `${listOf(names)} ${names.length === 1 ? "is" : "are"} ready.`,
    excerpted: (names: readonly string[]) =>
      `The model could not compose, so the sentences of ${listOf(names)} were chosen from the sources.`,
    adopted: (count: number) => `Adopted ${counted(count, "note")}.`,
    unchanged: (name: string, why?: string | null) =>
      `Nothing was changed in ${name}${why ? `. The model says: “${why}”` : ": the revision had no edits."}`,
  },
  concerns: {
    stubs: "Stubs without a body",
    outOfSchema: "Notes that lack sections",
    copies: "Copies that share an id",
    write: "Write",
    writeAll: "Write all",
    addSections: "Add",
    renewId: "New id",
    start: "Start",
  },
  settings: {
    heading: "Notes",
    naming: {
      name: "Naming template",
      desc: "Use {{name}}, and if you like {{type}} or {{english}}, the English name where it differs.",
    },
    context: {
      name: "Related notes",
      desc: "What a model that writes or revises is sent of the related notes that are found for it. With passages, it builds on your notes and cites them. Your privacy rules always hold.",
      choices: {
        passages: "Their best passages",
        names: "Only their names",
        none: "Nothing",
        ask: "Names, and ask me",
      },
    },
    namingExample: (fileName: string) => `Example: ${fileName}`,
    /** In the language of new notes. An English name leaves `{{english}}` nothing to add. */
    exampleName: "Entropy",
  },
};
