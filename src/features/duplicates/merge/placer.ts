import { nameKey, noteNameOf } from "../../../core/notes/names";
import { Layout, type LayoutPlace } from "./layout";
import type { UnitPlacement } from "./question";
import { isItem, type NoteUnits, type Unit } from "./units";

/**
 * A key for each unit that may have a twin in another note. Equal words say the same only under the same
 * headings and lead-in, since an item may be listed as safe and as unsafe. A step or a branch has no twin.
 */
function twinKeysOf(units: readonly Unit[]): Map<Unit, string> {
  const keys = new Map<Unit, string>();
  const headings: string[] = [];
  let leadIn = "";
  for (const unit of units) {
    const { heading, parent } = unit.first;
    if (heading) {
      headings.length = Math.max(0, heading.level - 2);
      if (heading.level > 1) headings.push(nameKey(heading.title));
    }
    const path = headings.filter(Boolean).join("#");
    if (heading) keys.set(unit, heading.level > 1 ? path : `# ${nameKey(heading.title)}`);
    else if (!isItem(unit)) keys.set(unit, `${path}\n${leadIn}\n${unit.text}`);
    else if (!parent && !/^\s*\d/.test(unit.text))
      keys.set(unit, `${path}\n${leadIn}\n-${unit.text.trim().slice(1)}`);
    if (!isItem(unit)) leadIn = /[:：][*_\s]*$/.test(unit.text) && !heading ? unit.text : "";
  }
  return keys;
}

/** Decides, unit by unit, what is carried over and to where. What nothing accounts for is carried. */
export class Placer {
  readonly layout: Layout;
  readonly covers = new Map<Unit, Unit>();
  /** Where what follows each unit of the result would go. */
  private readonly places = new Map<Unit, LayoutPlace>();
  private readonly twins = new Map<string, Unit>();
  private readonly attachments = new Set<string>();

  constructor(
    private readonly kept: NoteUnits,
    private readonly placements: ReadonlyMap<Unit, UnitPlacement>,
  ) {
    this.layout = new Layout(kept.units);
    kept.units.forEach((unit, below) => this.enter(unit, { below, tier: "items" }));
    this.offerTwins(twinKeysOf(kept.units));
  }

  take({ path, units }: NoteUnits): void {
    const { layout, kept } = this;
    const names = [path, kept.path].map((one) => `# ${nameKey(noteNameOf(one))}`);
    const title = kept.units[0]?.first.heading?.level === 1 ? 0 : -1;
    // Where a unit goes if nothing says otherwise, and what the heading above it was told.
    let next: LayoutPlace = { below: layout.endOfSection(title), tier: "loose" };
    let headingTold: UnitPlacement | undefined;
    const keys = twinKeysOf(units);
    for (const [index, unit] of units.entries()) {
      const { heading } = unit.first;
      // Its name stays as an alias.
      const isTitle = index === 0 && heading?.level === 1 && names.includes(keys.get(unit) ?? "");
      if (isTitle && unit.attachments.length === 0) continue;
      const placement = this.placements.get(unit);
      const cover = this.coverOf(unit, keys.get(unit), placement);
      if (heading) headingTold = cover ? undefined : placement;
      if (cover) {
        this.covers.set(unit, cover);
        next = heading ? this.endOfSectionAt(cover) : (this.placeAfter(cover) ?? next);
        continue;
      }
      const followsHeading =
        !heading && placement?.action === "add" && placement.at === headingTold?.at;
      const told = placement && !followsHeading ? this.placeAfter(placement.at, title) : undefined;
      const isSubsection = next.tier === "sections" || (heading?.level ?? 0) > 2;
      const untold: LayoutPlace =
        heading && !isSubsection ? { below: layout.end, tier: "loose" } : next;
      next = layout.placeFor(unit, told ?? untold);
      layout.add(next, {
        unit,
        isConflict: !heading && !!told && placement?.action === "conflict",
      });
      this.enter(unit, next);
    }
    this.offerTwins(keys);
  }

  /** Only a unit that is in the result can cover another, and never one that holds what nothing else does. */
  private coverOf(
    unit: Unit,
    key: string | undefined,
    placement: UnitPlacement | undefined,
  ): Unit | undefined {
    if (!unit.attachments.every((source) => this.attachments.has(source))) return undefined;
    const twin = this.twins.get(key ?? "");
    // A section is never made twice. Otherwise the model knows the context better.
    if (twin && (unit.first.heading || (placement?.action ?? "covered") === "covered")) return twin;
    const said = placement?.action === "covered" ? placement.at : null;
    const cover = said && (this.covers.get(said) ?? said);
    return cover && this.places.has(cover) ? cover : undefined;
  }

  /** For later notes only: what a note repeats within itself, it means to. */
  private offerTwins(keys: ReadonlyMap<Unit, string>): void {
    for (const [unit, key] of keys)
      if (this.places.has(unit) && !this.twins.has(key)) this.twins.set(key, unit);
  }

  private placeAfter(unit: Unit | null, top = -1): LayoutPlace | undefined {
    return unit ? this.places.get(this.covers.get(unit) ?? unit) : { below: top, tier: "loose" };
  }

  private endOfSectionAt(heading: Unit): LayoutPlace {
    const place = this.places.get(heading) ?? { below: this.layout.end, tier: "loose" };
    return place.tier === "sections"
      ? place
      : { below: this.layout.endOfSection(place.below), tier: "items" };
  }

  private enter(unit: Unit, place: LayoutPlace): void {
    this.places.set(unit, place);
    for (const source of unit.attachments) this.attachments.add(source);
  }
}
