import { grouped } from "../../../core/expression/figures";
import type { RuleWords } from "./finding";

// prettier-ignore
export const ruleWordsZh: RuleWords = {
  passed: (tokens, turns) => `每次运行都会停止，最多 ${grouped(tokens)} 个 token、${turns} 步。`,
  rejected: (count) => `有 ${count} 处问题必须先修正才能运行。`,
  rules: {
    "invalid-draft": ({ place, detail }) => `这不是合法的工作流。请修正 ${place}：${detail}。`,
    "unknown-step": ({ step }) => `“${step}”出现在应填步骤的位置，但它不是步骤。请修正或删除。`,
    "repeated-step": ({ step }) => `id“${step}”已被占用。请给每个步骤不同的 id。`,
    "missing-budget": ({ budget }) => `缺少预算。请设置 budgets.${budget}。`,
    "worst-case": ({ budget, worst, limit }) => `最坏情况需要 ${grouped(worst)}，而 budgets.${budget} 只有 ${grouped(limit)}。请减少重试、缩小步骤，或提高预算。`,
    "over-requirement": ({ tokens, limit }) => `${grouped(tokens)} 个 token 的预算超过了允许的 ${grouped(limit)}。请降低。`,
    "context-growth": ({ step, needed, limit }) => `加上之前的输出，“${step}”需要 ${grouped(needed)} 个 token，却只有 ${grouped(limit)}。请减少 inputs，或提高它的预算。`,
    "heavy-model": ({ step, model }) => `“${step}”只给出是非或数字，却使用昂贵的 ${model}。请改用默认模型。`,
    "unknown-model": ({ step, model }) => `“${step}”使用的“${model}”不是你的服务商。请使用 default、cheap 或某个服务商的 id。`,
    "unbounded-cycle": ({ steps }) => `经过 ${steps} 的循环没有上限。请给返回的边加上 max_retries。`,
    "tangled-loops": () => "各循环的重试组合太多，无法确定上限。请降低 max_retries 或去掉一个循环。",
    "no-stop": ({ stop }) => `没有说明 ${stop} 时如何停止。请添加相应的停止条件。`,
    unreachable: ({ step }) => `从 START 无法到达“${step}”。请连接或删除它。`,
    "dead-end": ({ step }) => `从“${step}”无法到达 END。请添加一条边。`,
    preempted: ({ step, target }) => `某个停止条件会在“${step}”转到“${target}”之前结束运行。请改为在 "end" 时停止。`,
    undecidable: ({ step, field }) => `“${step}”依赖 ${field}，但它此时可能还没有值。请使用必定在它之前的步骤的输出。`,
    "ambiguous-edges": ({ step }) => `有两条边以相同条件离开“${step}”。请给它们不同的条件。`,
    uncovered: ({ step }) => `“${step}”的某些回答不符合任何一条边。请覆盖其余取值，或添加一条无条件的边。`,
    "beyond-grant": ({ step, tool }) => `“${step}”使用了未被授予的 ${tool}。请授予或删除。`,
    "beyond-requirement": ({ step, tool }) => `“${step}”使用了这项工作不需要的 ${tool}。请删除。`,
    "unguarded-write": ({ step, writer }) => `“${step}”读到的外部文本未经检查就到达“${writer}”的提议。请在两者之间加入一个以是非决定去向的步骤。`,
    "blank-role": ({ step }) => `“${step}”缺少角色或提示词。请说明它做什么。`,
    "shared-role": ({ step, other }) => `“${step}”与“${other}”角色相同。请合并，或加以区分。`,
    "judges-itself": ({ step }) => `“${step}”既提议又评判。请让另一个步骤评判。`,
    "unknown-field": ({ field }) => `${field} 不是任何步骤的输出。请声明它，或修正名称。`,
    "mismatched-type": ({ field, type }) => `${field} 的类型是 ${type}，与用法不符。请修改类型或条件。`,
    "anti-pattern": ({ fix, seen }) => `这种设计已在 ${seen} 次演练中失败。${fix}`,
  },
};
