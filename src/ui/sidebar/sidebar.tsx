import type { SidebarTab } from "../workbench";

export type SidebarControl = Readonly<{ show: (tab?: SidebarTab) => void }>;
export const createSidebarControl = (): SidebarControl => ({ show: () => undefined });
export const Sidebar = (_: Readonly<{ control: SidebarControl }>): null => null;
