/** Digits in threes, whatever the system's locale. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** Cents from a dollar up, and below that enough digits to show a single call. Never $0 for a cost. */
export function money(usd: number): string {
  if (usd < 0) return `-${money(-usd)}`;
  if (usd === 0) return "$0";
  if (usd < 0.0001) return "< $0.0001";
  return `$${usd >= 1 ? usd.toFixed(2) : usd.toFixed(4).replace(/0{1,2}$/, "")}`;
}
