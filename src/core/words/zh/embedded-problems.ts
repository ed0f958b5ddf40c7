import type { ProblemWording } from "../../ports/problem";
import type { embeddedProblems as english } from "../en/embedded-problems";

const UNSUPPORTED = {
  "no-weights": "不含 GGUF 或 safetensors 格式的权重",
  architecture: "不是标准的 Llama 架构，无法自动转换",
  tokenizer: "使用的不是 SmolLM 的分词器，无法自动转换",
  "not-chat": "没有对话模板，无法遵循指令",
  split: "被拆分成了多个 GGUF 文件",
};

export const embeddedProblems: ProblemWording<keyof typeof english> = {
  "embedded-platform": ({ platform }) =>
    `内置模型没有适用于这类电脑（${platform}）的运行时。请改为配置一个模型服务商。`,
  "embedded-install": ({ detail }) =>
    `npm 未能安装内置模型的运行时（${detail}）。请确认 npm 可用且能连上软件源，然后重试。`,
  "embedded-model-name": ({ model }) =>
    `“${model}”既不是本机上的 .gguf 文件，也不是 Hugging Face 上的模型名称。请填写文件路径、owner/repo 或 owner/repo/file.gguf。`,
  "embedded-model-unavailable": ({ model }) =>
    `Hugging Face 上没有可供你下载的“${model}”。请检查拼写；如果是私有或受限模型，请把 HF_TOKEN 设为有访问权限的令牌。`,
  "embedded-model-unsupported": ({ model, reason }) =>
    `“${model}”${UNSUPPORTED[reason]}。请指定一个单文件 GGUF 格式的指令模型：填写文件路径或 owner/repo/file.gguf。`,
  "embedded-download": ({ model, detail }) =>
    `未能下载“${model}”（${detail}）。请检查网络；如果设置了 HF_ENDPOINT 或 HF_TOKEN，也请一并检查。重试时会从中断处继续。`,
  "embedded-checksum": ({ file }) => `下载的 ${file} 与校验和不符，已被删除。请重试。`,
  "embedded-cache": ({ folder, detail }) =>
    `无法把内置模型存入 ${folder}（${detail}）。请腾出磁盘空间，或把 RAZOR_CACHE_DIR 设为可写入的文件夹。`,
  "embedded-load": ({ path, detail }) =>
    `无法从 ${path} 加载内置模型（${detail}）。如果已损坏，请删除后重新下载；如果内存不足，请换用更小的模型。`,
  "embedded-context": ({ promptTokens, contextTokens }) =>
    `请求占用 ${promptTokens} 个词元，而内置模型连同回复最多容纳 ${contextTokens} 个。请缩短文本，或配置上下文更长的模型服务商。`,
};
