/** The id of the tab that an arrow, Home or End leads to. Null for any other key, which is left alone. */
export function tabAfterKey(
  event: KeyboardEvent,
  tabs: readonly Readonly<{ id: string }>[],
  current: string | undefined,
): string | null {
  const at = tabs.findIndex(({ id }) => id === current);
  const moves: Partial<Record<string, number>> = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    Home: 0,
    End: -1,
  };
  const next = moves[event.key];
  if (next === undefined) return null;
  event.preventDefault();
  return tabs.at(next % tabs.length)?.id ?? null;
}
