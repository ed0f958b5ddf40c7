import { append } from "../../../core/ports/lists";
import { isIndented, isItem, type Unit } from "./units";

/** A unit that is carried over. */
export type Carried = Readonly<{ unit: Unit; isConflict: boolean }>;

/** Below one unit of the kept note come further items of its list, then loose blocks, then new sections. */
type Tier = "items" | "loose" | "sections";
export const TIERS: readonly Tier[] = ["items", "loose", "sections"];

/** `below` is a position among the kept note's units; -1 is above them all. */
export type LayoutPlace = Readonly<{ below: number; tier: Tier }>;

const isBullet = (unit: Unit): boolean =>
  isItem(unit) && /^\s*[-+*]/.test(unit.text) && unit.blocks.at(-1)?.kind !== "block-id";

/** Where units may stand between those of the kept note without parting a list or taking over a section. */
export class Layout {
  private readonly carried = new Map<string, Carried[]>();
  /** Nothing can follow a fence, formula or comment that is left open. */
  readonly end: number;

  constructor(private readonly units: readonly Unit[]) {
    const open = units.findIndex(({ closed, text }) => closed !== text);
    this.end = (open === -1 ? units.length : open) - 1;
    // An indented block would become part of a list that is put above it.
    while (this.end >= 0 && isIndented(units[this.end + 1])) this.end--;
  }

  /** The last position before a heading of this level or above, from `position` on. */
  endOfSection(position: number, level = 6): number {
    let last = Math.min(position, this.end);
    while (last < this.end && (this.units[last + 1]?.first.heading?.level ?? 7) > level) last++;
    return last;
  }

  /** The nearest place at or after `wanted` that suits the unit. */
  placeFor(unit: Unit, wanted: LayoutPlace): LayoutPlace {
    const place = this.suitablePlace(unit, wanted);
    let { below } = place;
    while (place.tier !== "items" && below < this.end && isIndented(this.units[below + 1])) below++;
    return { ...place, below };
  }

  private suitablePlace(unit: Unit, wanted: LayoutPlace): LayoutPlace {
    const { heading } = unit.first;
    const below = Math.min(wanted.below, this.end);
    if (wanted.tier === "sections") return wanted;
    if (heading)
      return { below: this.endOfSection(below, Math.max(2, heading.level)), tier: "sections" };
    const host = this.units[below];
    const joinsList = isBullet(unit) || unit.first.parent !== null;
    if (wanted.tier === "items" && host && isBullet(host) && joinsList)
      return { below, tier: "items" };
    let last = below;
    while (host && last < this.end && this.units[last + 1]?.first.top === host.first.top) last++;
    return { below: last, tier: "loose" };
  }

  add(place: LayoutPlace, carried: Carried): void {
    append(this.carried, `${place.below} ${place.tier}`, carried);
  }

  at(place: LayoutPlace): readonly Carried[] {
    return this.carried.get(`${place.below} ${place.tier}`) ?? [];
  }
}
