import { MAX_CONCURRENCY } from "../../../core/queue/queue-state";
import type { en } from "./en";

const task = "任务或任务组的编号";

export const zh: typeof en = {
  commands: {
    queue: { about: "查看和管理未完成的任务" },
    "queue list": { about: "显示队列" },
    "queue run": { about: "继续整个队列，或只继续指定的任务或任务组" },
    "queue retry": { about: "重试所有失败的任务，或只重试指定的任务", task },
    "queue cancel": { about: "取消指定的任务或任务组；不指定时经确认取消全部", task },
    "queue pause": { about: "暂停整个队列，或只暂停指定的任务或任务组" },
    "queue priority": { about: "修改任务的优先级" },
    "queue move": { about: "把任务移到另一个任务之前，或移到最后" },
    "queue concurrency": { about: "设置同时运行的任务数", n: `1-${MAX_CONCURRENCY}` },
    "queue review": {
      about: "显示提案或重叠之处，并接受提案的全部或一部分",
      accept: "all、none，或 1,3 这样的改动序号",
    },
    "queue resolve": {
      about: "答复与你的修改重叠的任务",
      keep: "重叠处保留你的文字（mine），或采用任务的文字并归档你的版本（task）",
    },
  },
  actions: {
    "open-sidebar": { title: "打开侧边栏" },
    review: { title: "审阅修改建议", short: "审阅" },
    "review-next": { title: "处理下一个待定任务" },
    "pause-queue": { title: "暂停队列" },
    "resume-queue": { title: "继续队列" },
  },
  paused: "队列已暂停",
  resumed: "队列已继续",
  empty: "队列为空。",
  concurrency: (tasks) => `最多同时运行 ${tasks} 个任务。`,
  cancelAll: (tasks) => `取消 ${tasks} 个任务吗？`,
};
