import type { intakeEn } from "./words-en";

const SAVE_IT = "请在浏览器中打开它，另存为 PDF 或 HTML 文件，再阅读该文件。";

export const intakeZh: typeof intakeEn = {
  intake: {
    page: (page) => `第 ${page} 页`,
    withdrawn: (day) => `原先的文字，至 ${day} 来源已将其修改或删去`,
    folder: {
      name: "来源文件夹",
      desc: "阅读网页或仓库之外的文件时，会把它们保存到这里。",
    },
    drop: "松开即可读入仓库",
    readPasted: (name) => `阅读 ${name}…`,
  },
  problems: {
    "source-not-found": ({ name }) =>
      `没有名为“${name}”的文件或文件夹。请检查拼写。网址应以 https:// 开头。`,
    "source-kind-unknown": ({ name }) =>
      `${name} 不是 PDF、Markdown、文本或 HTML 文件。请把它另存或导出为其中一种。`,
    "source-without-text": ({ name }) => `${name} 中没有可读的文字。请确认文件是否正确。`,
    "source-encoding": ({ name }) =>
      `${name} 不是 UTF-8 编码，也没有注明其他可读的编码。请另存为 UTF-8 后再阅读。`,
    "source-unlinkable": ({ name }) =>
      `${name} 的路径含有 #、| 或方括号，链接无法指向它。请重命名后再阅读。`,
    "source-too-large": ({ name, limitBytes }) =>
      `${name} 超过了这类文件 ${limitBytes / 1e6} MB 的上限。请拆分后分别阅读。`,
    "source-needs-naming": ({ name }) =>
      `有一篇不发送的笔记链接到 ${name}，因此不会随文件夹一起阅读。如需阅读，请单独选择这个文件。`,
    "folder-without-sources": ({ name }) =>
      `文件夹“${name}”中没有可读的 PDF、Markdown、文本或 HTML 文件。请另选一个。`,
    "source-address": () =>
      "无法读取这个地址。请给出以 https:// 或 http:// 开头、且不含用户名和密码的地址。",
    "page-unreachable": ({ name, detail }) => `无法访问 ${name}（${detail}）。请检查地址和网络。`,
    "page-error": ({ name, status }) =>
      `${name} 返回了错误页面（HTTP ${status}）。${
        [401, 403].includes(status) ? SAVE_IT : "请检查地址，或稍后再试。"
      }`,
    "page-redirect": ({ name, reason }) =>
      ({
        local: `${name} 重定向到了本机或内网，因此没有读取。如果你要的正是那个页面，请直接给出它的地址。`,
        unchecked: `${name} 重定向到了另一个网站。在手机上或使用代理时，无法确认它不在内网，因此没有读取。${SAVE_IT}`,
        unseen: `此设备无法得知 ${name} 是否会重定向到内网，因此没有访问它。${SAVE_IT}`,
      })[reason],
    "page-walled": ({ name }) => `${name} 要求登录或通过验证，没有显示正文。${SAVE_IT}`,
    "page-without-article": ({ name }) =>
      `在 ${name} 中没有找到正文。它可能是错误页面，或需要脚本才能显示文字。${SAVE_IT}`,
    "source-place-taken": ({ path }) =>
      `来源原本要保存为 ${path}，但那里现在已有别的文件。请重新阅读该来源。`,
  },
};
