import { nameKey, noteNameOf } from "../../notes/names";
import { Layout, type Place } from "./layout";
import type { Placement } from "./question";
import type { Member, Unit } from "./units";

/** Equal words say the same only under the same heading: an item may be listed as safe, and as unsafe. */
const keyOf = ({ first: { heading }, text }: Unit, section: Unit | null): string =>
  heading
    ? `# ${nameKey(heading.title)}`
    : `${section ? keyOf(section, null) : ""}\n${text.trim().replace(/^[-+*] /, "- ")}`;

/** The heading that a unit's neighbours stand under, given that of the unit above. A title is none. */
const sectionAfter = (unit: Unit, section: Unit | null): Unit | null => {
  const { heading } = unit.first;
  return heading ? (heading.level > 1 ? unit : null) : section;
};

/** Decides, unit by unit, what is carried over and to where. What nothing accounts for is carried. */
export class Placer {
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
    let section: Unit | null = null;
    for (const [below, unit] of kept.units.entries()) {
      section = sectionAfter(unit, section);
      this.enter(unit, section, { below, tier: "items" });
    }
  }

  take({ path, units }: Member): void {
    const { layout, kept } = this;
    const names = [path, kept.path].map((one) => `# ${nameKey(noteNameOf(one))}`);
    const title = kept.units[0]?.first.heading?.level === 1 ? 0 : -1;
    // Where a unit goes if nothing says otherwise, and what the heading above it was told.
    let next: Place = { below: layout.endOfSection(title), tier: "loose" };
    let headingTold: Placement | undefined;
    let section: Unit | null = null;
    for (const [index, unit] of units.entries()) {
      const { heading } = unit.first;
      // Its name stays as an alias.
      const isTitle = index === 0 && heading?.level === 1 && names.includes(keyOf(unit, null));
      if (isTitle && unit.attachments.length === 0) continue;
      const placement = this.placements.get(unit);
      const cover = this.coverOf(unit, section, placement);
      if (heading) headingTold = cover ? undefined : placement;
      if (heading) section = sectionAfter(cover ?? unit, null);
      if (cover) {
        this.covers.set(unit, cover);
        next = heading ? this.endOfSectionAt(cover) : (this.placeAfter(cover) ?? next);
        continue;
      }
      const followsHeading =
        !heading && placement?.action === "add" && placement.at === headingTold?.at;
      const told = placement && !followsHeading ? this.placeAfter(placement.at, title) : undefined;
      const isSubsection = next.tier === "sections" || (heading?.level ?? 0) > 2;
      const untold: Place = heading && !isSubsection ? { below: layout.end, tier: "loose" } : next;
      next = layout.placeFor(unit, told ?? untold);
      layout.add(next, {
        unit,
        isConflict: !heading && !!told && placement?.action === "conflict",
      });
      this.enter(unit, section, next);
    }
  }

  /** Only a unit that is in the result can cover another, and never one that holds what nothing else does. */
  private coverOf(
    unit: Unit,
    section: Unit | null,
    placement: Placement | undefined,
  ): Unit | undefined {
    if (!unit.attachments.every((source) => this.attachments.has(source))) return undefined;
    const twin = unit.first.parent ? undefined : this.byKey.get(keyOf(unit, section));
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

  private enter(unit: Unit, section: Unit | null, place: Place): void {
    this.places.set(unit, place);
    const key = keyOf(unit, section);
    if (!this.byKey.has(key)) this.byKey.set(key, unit);
    for (const source of unit.attachments) this.attachments.add(source);
  }
}
