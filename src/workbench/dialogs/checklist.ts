const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

export function toggled<T>(set: ReadonlySet<T>, member: T): Set<T> {
  const result = new Set(set);
  if (!result.delete(member)) result.add(member);
  return result;
}

/** A list's key handler, by which the arrow keys go from one row's checkbox to the next. */
export function moveAmongCheckboxes(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (step === undefined) return;
  const list = event.currentTarget as HTMLElement;
  const boxes = [...list.querySelectorAll<HTMLElement>("input[type=checkbox]")];
  const next = boxes[boxes.indexOf(event.target as HTMLElement) + step];
  if (!next) return;
  event.preventDefault();
  next.closest("li")?.scrollIntoView({ block: "nearest" });
  next.focus();
}
