export const en = {
  tasks: { MentionLinking: "Link mentions" },
  commands: { link: { about: "link the first mention of each other note, in notes or folders" } },
  actions: {
    "link-mentions": { title: "Link mentions of other notes" },
    "link-mentions-in-notes": { title: "Link mentions in these notes" },
  },
  nothingToLink: "Found no mention of another note that needs a link.",
};
