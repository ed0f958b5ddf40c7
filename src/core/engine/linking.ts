import PQueue from "p-queue";
import type { NoteNames } from "../notes/concept-names";
import type { LinkResolver } from "../notes/link-resolver";
import { inTableCell, linkWriter, type LinkWriter } from "../notes/linking/link-writer";
import { linkableIn, type LinkableText } from "../notes/linking/linkable";
import { canHoldLink } from "../notes/linking/word-edges";
import { noteNameOf } from "../notes/names";
import { applySplices, coverOf, type Range } from "../notes/splices";
import { lazy } from "../ports/lazy";
import { groupBy } from "../ports/lists";
import { Pacer } from "../ports/pacer";
import { onProblem, ProblemError } from "../ports/problem";
import { isInside } from "../ports/vault";
import { MentionFinder, type Mention } from "../similarity/mention-names";
import { sensesIn, targetOf, targetsIn } from "../similarity/mention-subjects";
import { sourceOf } from "../similarity/note-source";
import { styleSetIn, surveyHabits, type Habits } from "./link-survey";
import { witnessed, type Guess, type Meant } from "./link-witnesses";
import { pathSetIn, rolesIn } from "./note-roles";
import type { Razor } from "./razor";

/** `text` replaces the range, and leads to the note at `path`. */
export type FoundLink = Range & Readonly<{ text: string; path: string; label: string }>;

type Note = Readonly<{ path: string; text: string }>;
type LinkableNote = Note & LinkableText;
type MentionSearch = (note: Note, prose: string) => Promise<Mention[]>;
type AptMention = Mention & Guess;

/** The vault's habits are looked at again after about this share of its notes has changed. */
const STALE_SHARE = 0.1;
/** So much of a mentioned note is read for the names of others. */
const OPENING_LENGTH = 12_000;

function namesIn({ path, text }: Note): NoteNames {
  const { title, aliases } = sourceOf(path, text);
  return { path, title, aliases };
}

/** Writes links in the vault's own style, and links a text to the notes that it mentions. Sends nothing. */
export class Linking {
  private readonly finder = new MentionFinder();
  private readonly updates = new PQueue({ concurrency: 1 });
  private survey: Readonly<{ habits: Habits; lastsUntil: number }> | null = null;

  constructor(private readonly razor: Razor) {}

  /** For links from the note at `from`, which need not exist yet, to any file. */
  async writer(from: string): Promise<LinkWriter> {
    const { namesakesOf } = await this.razor.privacy.files.listing();
    return this.writerAmong(from, await this.habits(), namesakesOf);
  }

  /** A link for the first mention of each other note, to be reviewed. Throws while a privacy rule is in doubt. */
  async linksFor(path: string, text: string): Promise<FoundLink[]> {
    const note = { path, text, ...linkableIn(text) };
    return this.linksAt(note, await this.aptMentions(note, await this.mentionSearch(), () => true));
  }

  /** A whole note, with those links in the ranges that a model wrote, as far as they have a witness. */
  async linkWritten(
    path: string,
    text: string,
    within: readonly Range[],
    meant: Meant = new Map(),
  ): Promise<string> {
    const { links } = await this.razor.catalog.index();
    const note = { path, text, ...linkableIn(text) };
    const search = await this.mentionSearch();
    const mentions = await this.aptMentions(note, search, coverOf(text, within));
    const mentioned = new Set(mentions.map((one) => one.path));
    const sure = await witnessed(
      { own: path, mentions, linked: targetsIn(note, links), meant },
      // That a source uses a word shows nothing, since the text may have it from there.
      (other) => this.tiesOf(other, links, mentioned.has(other) ? search : null),
    );
    const chosen = mentions.filter((one) => sure.has(one.path));
    return applySplices(text, await this.linksAt(note, chosen));
  }

  /** Whether the note at `path` seems to have this name for something else than `note` means by it. */
  async isOnOtherSense(path: string, name: string, note: Note): Promise<boolean> {
    const [{ links }, { usage }] = [await this.razor.catalog.index(), await this.habits()];
    const text = (await this.razor.vault.read(path).catch(onProblem(null))) ?? "";
    const target = targetOf({ path, text }, usage, links, new Set([note.path]));
    return sensesIn(note, usage).isOtherSense(name, target);
  }

  /** Whether the notes that these links lead to are still there, and may still be named in this one. */
  async stillHold(note: Note, links: readonly FoundLink[]): Promise<boolean> {
    const [mayName, isConcept] = [await this.privacyTest(note), await this.conceptTest()];
    for (const { path } of links) {
      const text = await this.razor.vault.read(path).catch(onProblem(null));
      if (text === null || !isConcept(path) || !(await mayName({ path, text }))) return false;
    }
    return true;
  }

  private habits(): Promise<Habits> {
    return this.updates.add(async () => {
      const index = await this.razor.catalog.index();
      if (!this.survey || index.revision > this.survey.lastsUntil) {
        const lastsUntil = index.revision + STALE_SHARE * index.paths().length;
        this.survey = { habits: await surveyHabits(this.razor), lastsUntil };
      }
      return this.survey.habits;
    });
  }

  private async writerAmong(
    from: string,
    { style }: Habits,
    otherFiles: (path: string) => string[],
  ): Promise<LinkWriter> {
    const { links } = await this.razor.catalog.index();
    const { syntax = style.syntax, format = style.format } = await styleSetIn(this.razor);
    return linkWriter(from, { syntax, format }, (path) => [
      ...links.namesakesOf(path),
      ...otherFiles(path),
    ]);
  }

  /** Tells the notes that stand for a subject and that a link can reach. */
  private async conceptTest(): Promise<(path: string) => boolean> {
    const roleOf = await rolesIn(this.razor);
    const diary = await pathSetIn(this.razor.host.config, "daily-notes.json", "folder");
    return (path) =>
      [null, "proposed"].includes(roleOf(path)) &&
      !(diary && isInside(path, diary)) &&
      !path.includes("#");
  }

  /** Tells the notes whose names may go wherever this one may. */
  private async privacyTest({ path, text }: Note): Promise<(other: Note) => Promise<boolean>> {
    const { privacy } = this.razor;
    const fault = await privacy.look();
    if (fault) throw new ProblemError(fault);
    const staysHere = (await privacy.objection(path, false, text)) !== null;
    return async (other) =>
      (await privacy.objection(other.path, staysHere, other.text).catch(onProblem(true))) === null;
  }

  /** The notes that one links to and, with a `search`, those that its opening names. */
  private async tiesOf(
    path: string,
    links: LinkResolver,
    search: MentionSearch | null,
  ): Promise<string[]> {
    const text = (await this.razor.vault.read(path).catch(onProblem(null))) ?? "";
    const opening = text.slice(0, OPENING_LENGTH);
    const named = search ? await search({ path, text }, linkableIn(opening).prose) : [];
    return [...targetsIn({ path, text }, links), ...named.map((one) => one.path)];
  }

  /** Finds mentions among the vault's notes as they are now. */
  private async mentionSearch(): Promise<MentionSearch> {
    const { catalog, clock } = this.razor;
    await this.updates.add(async () => this.finder.update(await catalog.index(), clock));
    const isConcept = await this.conceptTest();
    return (note, prose) =>
      new Pacer(clock).take(this.finder.findIn(prose, namesIn(note), isConcept));
  }

  /** For each note that may be linked to and is not yet, the first open mention that seems to mean it. */
  private async aptMentions(
    note: LinkableNote,
    search: MentionSearch,
    isOpen: (offset: number) => boolean,
  ): Promise<AptMention[]> {
    const [{ links }, { usage }] = [await this.razor.catalog.index(), await this.habits()];
    const linked = new Set(note.links.map(({ target }) => links.resolve(target, note.path)));
    const mentions = await search(note, note.prose);
    const named = new Set([note.path, ...linked, ...mentions.map((one) => one.path)]);
    const open = mentions.filter(
      ({ path, start, end }) => !linked.has(path) && isOpen(start) && isOpen(end - 1),
    );
    const senses = sensesIn(note, usage);
    const mayName = await this.privacyTest(note);
    const chosen: AptMention[] = [];
    for (const [path, all] of groupBy(open, (one) => one.path)) {
      const text = await this.razor.vault.read(path).catch(onProblem(null));
      if (text === null) continue;
      const target = lazy(() => targetOf({ path, text }, usage, links, named));
      const senseOf = senses.judgeFor(target);
      const first = all.find((one) => senseOf(one) !== "other" && canHoldLink(note.text, one));
      if (!first || !(await mayName({ path, text }))) continue;
      const sharesSubject = (): boolean => senses.sharesSubject(first.label, target());
      chosen.push({ ...first, isAmbiguous: senseOf(first) === "open", sharesSubject });
    }
    return chosen.sort((a, b) => a.start - b.start);
  }

  private async linksAt(note: LinkableNote, mentions: readonly Mention[]): Promise<FoundLink[]> {
    // Only a name with a dot can be taken for an attachment's, and to list those takes time.
    const write = mentions.some((one) => noteNameOf(one.path).includes("."))
      ? await this.writer(note.path)
      : await this.writerAmong(note.path, await this.habits(), () => []);
    return mentions.map(({ start, end, path, label }) => {
      const link = write({ path }, label);
      return { start, end, text: note.isInTable(start) ? inTableCell(link) : link, path, label };
    });
  }
}
