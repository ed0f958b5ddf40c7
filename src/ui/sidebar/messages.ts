import { sidebar as en } from "../../i18n/en/sidebar";
import { sidebar as zh } from "../../i18n/zh/sidebar";
import { useWorkbench } from "../workbench";

export type SidebarMessages = typeof en;

export const useMessages = (): SidebarMessages => ({ en, zh })[useWorkbench().words.language];
