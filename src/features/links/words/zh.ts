import type { en } from "./en";

export const zh: typeof en = {
  tasks: { MentionLinking: "添加链接" },
  commands: { link: { about: "在笔记或文件夹中，为首次提到的其他笔记添加链接" } },
  actions: {
    "link-mentions": { title: "为提到的其他笔记添加链接" },
    "link-mentions-in-notes": { title: "为这些笔记中提到的笔记添加链接" },
  },
  nothingToLink: "没有发现提到了其他笔记而又需要添加链接的地方。",
};
