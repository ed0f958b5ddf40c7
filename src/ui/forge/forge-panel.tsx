import type { VNode } from "preact";

export function ForgePanel(): VNode | null {
  return null;
}
