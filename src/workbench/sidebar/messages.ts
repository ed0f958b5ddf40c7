import { sidebar as en } from "../words/en/sidebar";
import { sidebar as zh } from "../words/zh/sidebar";
import { useWorkbench } from "../workbench";

export type SidebarMessages = typeof en;

export const useMessages = (): SidebarMessages => ({ en, zh })[useWorkbench().words.language];
