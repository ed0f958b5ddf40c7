import { inLineEndsOf } from "../../notes/line-ends";
import { bodyStartOf } from "../../notes/frontmatter";
import { nameKey, noteNameOf } from "../../notes/names";
import type { Language } from "../../notes/node-types";
import { applySplices, type Splice } from "../../notes/splices";
import { Layout, TIERS, type Carried, type Place } from "./layout";
import type { Placement } from "./question";
import { isIndented, isItem, type Member, type Unit } from "./units";

export interface Woven {
  /** The kept note's whole text, to which there are only additions. */
  readonly text: string;
  /** For each unit that is left out, the one that says it. */
  readonly covers: ReadonlyMap<Unit, Unit>;
}

const CONFLICT: Readonly<Record<Language, string>> = {
  en: "Disagrees with the text above",
  zh: "与上文不一致",
};

const MARKER = /^(\s*)([-+*]|\d{1,9}[.)])([ \t]+(?:\[.\] )?)/;

const keyOf = ({ first: { heading }, text }: Unit): string =>
  heading ? `# ${nameKey(heading.title)}` : text.trim().replace(/^[-+*] /, "- ");

/** Decides, unit by unit, what is carried over and to where. What nothing accounts for is carried. */
class Weaver {
  readonly layout: Layout;
  readonly covers = new Map<Unit, Unit>();
  /** Where what follows each unit of the result would go. */
  private readonly places = new Map<Unit, Place>();
  private readonly byKey = new Map<string, Unit>();
  private readonly attachments = new Set<string>();

  constructor(
    private readonly kept: Member,
    private readonly placements: ReadonlyMap<Unit, Placement>,
  ) {
    this.layout = new Layout(kept.units);
    kept.units.forEach((unit, below) => this.enter(unit, { below, tier: "items" }));
  }

  take({ path, units }: Member): void {
    const { layout, kept } = this;
    const names = [path, kept.path].map((one) => `# ${nameKey(noteNameOf(one))}`);
    const title = kept.units[0]?.first.heading?.level === 1 ? 0 : -1;
    // Where a unit goes if nothing says otherwise, and what the heading above it was told.
    let next: Place = { below: layout.endOfSection(title), tier: "loose" };
    let section: Placement | undefined;
    for (const [index, unit] of units.entries()) {
      const { heading } = unit.first;
      // Its name stays as an alias.
      const isTitle = index === 0 && heading?.level === 1 && names.includes(keyOf(unit));
      if (isTitle && unit.attachments.length === 0) continue;
      const placement = this.placements.get(unit);
      const cover = this.coverOf(unit, placement);
      if (heading) section = cover ? undefined : placement;
      if (cover) {
        this.covers.set(unit, cover);
        next = heading ? this.endOfSectionAt(cover) : (this.placeAfter(cover) ?? next);
        continue;
      }
      const followsHeading =
        !heading && placement?.action === "add" && placement.at === section?.at;
      const told = placement && !followsHeading ? this.placeAfter(placement.at, title) : undefined;
      const isSubsection = next.tier === "sections" || (heading?.level ?? 0) > 2;
      const untold: Place = heading && !isSubsection ? { below: layout.end, tier: "loose" } : next;
      next = layout.placeFor(unit, told ?? untold);
      layout.add(next, {
        unit,
        isConflict: !heading && !!told && placement?.action === "conflict",
      });
      this.enter(unit, next);
    }
  }

  /** Only a unit that is in the result can cover another, and never one that holds what nothing else does. */
  private coverOf(unit: Unit, placement: Placement | undefined): Unit | undefined {
    if (!unit.attachments.every((source) => this.attachments.has(source))) return undefined;
    const twin = this.byKey.get(keyOf(unit));
    const isSubheading = (one: Unit): boolean => (one.first.heading?.level ?? 0) > 2;
    if (twin && !(isSubheading(unit) && placement?.action === "add")) return twin;
    const said = placement?.action === "covered" ? placement.at : null;
    const cover = said && (this.covers.get(said) ?? said);
    return cover && this.places.has(cover) ? cover : undefined;
  }

  private placeAfter(unit: Unit | null, top = -1): Place | undefined {
    return unit ? this.places.get(this.covers.get(unit) ?? unit) : { below: top, tier: "loose" };
  }

  private endOfSectionAt(heading: Unit): Place {
    const place = this.places.get(heading) ?? { below: this.layout.end, tier: "loose" };
    return place.tier === "sections"
      ? place
      : { below: this.layout.endOfSection(place.below), tier: "items" };
  }

  private enter(unit: Unit, place: Place): void {
    this.places.set(unit, place);
    if (!this.byKey.has(keyOf(unit))) this.byKey.set(keyOf(unit), unit);
    for (const key of unit.attachments) this.attachments.add(key);
  }
}

/** A unit as it is written in its new place: its words as they were, in marks that fit there. */
function written(
  { unit, isConflict }: Carried,
  host: Unit | undefined,
  language: Language,
): string {
  const { text, first, isOpen } = unit;
  const mark = CONFLICT[language];
  if (first.heading?.level === 1 && text.startsWith("# ")) return `#${text}`;
  if (isItem(unit)) {
    const bullet = host && MARKER.exec(host.text)?.[2];
    return text.replace(MARKER, (_, indent: string, own: string, space: string) =>
      [indent, bullet ?? own, space, isConflict ? `==${mark}:== ` : ""].join(""),
    );
  }
  const closed = isOpen ? `${text}\n${/[`~]+/.exec(text)?.[0] ?? ""}` : text;
  return isConflict ? `> [!warning] ${mark}\n${closed.replace(/^/gm, "> ")}` : closed;
}

/** Without the headings whose text all went elsewhere. */
function withoutEmptied(run: readonly Carried[], isBare: (unit: Unit) => boolean): Carried[] {
  const left: Carried[] = [];
  for (const carried of [...run].reverse()) {
    const { heading } = carried.unit.first;
    const following = left.at(-1)?.unit.first;
    const hasText = following && (following.heading?.level ?? 7) > (heading?.level ?? 0);
    if (!heading || hasText || isBare(carried.unit) || carried.unit.attachments.length > 0)
      left.push(carried);
  }
  return left.reverse();
}

/** The kept note with the other members' units in their places, and all their footnotes. */
export function weave(
  [kept, ...others]: readonly [Member, ...Member[]],
  placements: ReadonlyMap<Unit, Placement>,
  language: Language,
): Woven {
  const weaver = new Weaver(kept, placements);
  for (const other of others) weaver.take(other);
  const { layout, covers } = weaver;
  const bare = new Set(
    others.flatMap(({ units }) =>
      units.filter(({ first: { heading } }, index) => {
        const next = units[index + 1]?.first;
        return heading && (!next || (next.heading?.level ?? 7) <= Math.max(2, heading.level));
      }),
    ),
  );

  const textBelow = (below: number): string => {
    let above = kept.units[below];
    const pieces = TIERS.flatMap((tier) =>
      withoutEmptied(layout.at({ below, tier }), (unit) => bare.has(unit)).map((carried) => {
        const { unit } = carried;
        const isTight =
          tier === "items" || (!!above && isItem(unit) && above.first.top === unit.first.top);
        const joinsList =
          !!above && isItem(above) && unit.first.kind === "code" && isIndented(unit);
        above = unit;
        // An empty comment ends the list, whose last item the code would otherwise continue.
        if (joinsList) return `\n\n<!-- -->\n\n${unit.text}`;
        const host = tier === "items" ? kept.units[below] : undefined;
        return (isTight ? "\n" : "\n\n") + written(carried, host, language);
      }),
    );
    return pieces.join("");
  };
  const known = new Set(kept.definitions.map(({ text }) => text));
  const definitions = others
    .flatMap((other) => other.definitions.map(({ text }) => text))
    .filter((text) => !known.has(text) && known.add(text));
  return { text: withAdditions(kept, layout.end, textBelow, definitions), covers };
}

/** Each of `textBelow` begins with the space that it needs above it. */
function withAdditions(
  { text, units, definitions: own }: Member,
  end: number,
  textBelow: (position: number) => string,
  definitions: readonly string[],
): string {
  const respelt = inLineEndsOf(text);
  const insert = (at: number, added: string): Splice => ({
    start: at,
    end: at,
    text: respelt(added),
  });
  const notes = definitions.map((definition, index) => {
    const isTight = definition.startsWith("[^") ? index > 0 || own.length > 0 : false;
    return (isTight && !definitions[index - 1]?.includes("\n") ? "\n" : "\n\n") + definition;
  });
  const notesAt = own.at(-1)?.end;
  const textAt = (position: number): string =>
    textBelow(position) + (position === end && notesAt === undefined ? notes.join("") : "");

  const splices = units.slice(0, end + 1).map((unit, position) => {
    const added = textAt(position);
    const next = units[position + 1];
    // A block that followed closely, as a list does its lead-in, must not join what is added.
    const isClose =
      next && !/[\r\n]\s*[\r\n]/.test(text.slice(unit.end, next.start).replaceAll("\r\n", "\n"));
    return insert(unit.end, isClose && added.includes("\n\n") ? `${added}\n` : added);
  });
  const top = textAt(-1).replace(/^\n+/, "");
  if (top !== "") {
    const at = Math.min(units[0]?.start ?? Infinity, own[0]?.start ?? Infinity);
    const start = Number.isFinite(at) ? at : bodyStartOf(text);
    const lead = /---[ \t]*$/.test(text.slice(0, start)) ? "\n" : "";
    splices.push(insert(start, lead + top + (text.slice(start).trim() === "" ? "\n" : "\n\n")));
  }
  if (notesAt !== undefined) splices.push(insert(notesAt, notes.join("")));
  return applySplices(text, splices);
}
