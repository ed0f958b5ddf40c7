/** 53 bits of an exact text, many times faster than SHA-256. It tells of change, and resists no forger. */
export function fingerprint(text: string): number {
  let [low, high] = [0xdeadbeef | 0, 0x41c6ce57];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    high = Math.imul(high ^ unit, 0x5f356495) ^ (low >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
