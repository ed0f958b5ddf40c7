import { describe, expect, test } from "vitest";
import { profileForAddress } from "../../../src/core/models/presets";
import { Editing } from "../../../src/features/authoring/editing";
import { FactChecker } from "../../../src/features/facts/fact-checker";
import { openRazor } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { webServer } from "../../support/web-server";
import { verify } from "./harness";

const NOTE = "Tin melts at 900 degrees.\n";

async function open(apiType: "openai" | "gemini", body: unknown, modelName = "model") {
  const vault = tempVault({ "Tin.md": NOTE });
  const server = await webServer(() => ({ body: typeof body === "function" ? body() : body }));
  const profile = {
    ...profileForAddress({ baseUrl: server.origin, modelName, apiType }),
    capabilities: ["chat", "grounded_search"],
  };
  return { vault, server, razor: await openRazor(vault, { forcedProfile: () => profile }) };
}

describe("OpenAI's web search", () => {
  const sources = ["https://a.example/tin_(metal)", "https://unused.example/"].map((url) => ({
    url,
  }));
  const call = {
    type: "web_search_call",
    status: "completed",
    action: { type: "search", sources },
  };
  const message = (text: string, annotations: object[] = []) => ({
    type: "message",
    content: [{ type: "output_text", text, annotations }],
  });
  const usage = { input_tokens: 10, output_tokens: 5 };

  test("only pages that the search reports are written, marked as unquoted, and the call is traced", async () => {
    const text =
      "**Refuted**\nIt melts at 232 degrees. ([a](https://a.example/tin_(metal))) https://invented.example.";
    const cited = { type: "url_citation", url: "https://b.example/?utm_source=openai", title: "B" };
    const { vault, server, razor } = await open("openai", {
      output: [call, message(text, [cited])],
      usage,
    });
    const { task } = await verify(razor, {});
    expect(vault.read("Tin.md").split("\n").slice(-7, -2)).toEqual([
      expect.stringContaining("**Refuted**"),
      "  - **Why** · It melts at 232 degrees.",
      "  - [a.example](https://a.example/tin_%28metal%29) — Cited by the vendor, unquoted",
      "  - [B](https://b.example/) — Cited by the vendor, unquoted",
      "",
    ]);
    expect(server.requests[0].url.pathname).toBe("/v1/responses");
    expect(JSON.parse(server.requests[0].body)).toMatchObject({
      store: false,
      tools: [{ type: "web_search" }],
    });
    const reports = (await razor.log.traceOf(task.taskId)).filter((e) => e.type === "agent_report");
    expect(reports).toMatchObject([{ payload: { searches: 1, usage: { inputTokens: 10 } } }]);
  });

  test("each claim of a batch gets only the pages cited for it, and is paid for once", async () => {
    const text = [
      "C1 supported: Tin is soft. ([a](https://a.example/tin_(metal)))",
      "**C2 refuted:** It melts at 232 degrees.",
      "C3 supported: Everybody knows.",
      "C4 opinion",
    ].join("\n\n");
    const cited = { url: "https://b.example/", title: "B", start_index: text.indexOf("232") };
    const { vault, server, razor } = await open("openai", {
      output: [call, message(text, [cited])],
      usage,
    });
    vault.write("Tin.md", "Tin is soft. It melts at 900 degrees. Bees adore tin. I love it so.\n");
    const { report } = await verify(razor, {});
    expect(report?.claims).toMatchObject([
      { verdict: "supported", reason: "Tin is soft.", sources: [sources[0]] },
      { verdict: "refuted", reason: "It melts at 232 degrees.", sources: [{ title: "B" }] },
      { verdict: "unverifiable", sources: [] },
    ]);
    expect(report?.skipped).toEqual([{ claim: "I love it so.", kind: "opinion" }]);
    expect((await verify(razor, {})).report?.unchanged).toBe(4);
    expect(server.requests).toHaveLength(1);
  });

  test("forty sentences take six calls", async () => {
    const text = Array.from({ length: 7 }, (_, n) => `C${n + 1} unverifiable`).join("\n");
    const { vault, server, razor } = await open("openai", { output: [call, message(text)], usage });
    vault.write("Tin.md", Array.from({ length: 40 }, (_, n) => `Tin fact ${n} holds.`).join(" "));
    expect((await verify(razor, {})).report?.claims).toHaveLength(40);
    expect(server.requests).toHaveLength(6);
  });

  test("a batch that the vendor did not search for says so, and is asked about next time", async () => {
    const text = Array.from({ length: 4 }, (_, n) => `C${n + 1} unverifiable`).join("\n");
    const searches = [[call], [], [call]];
    const reply = () => ({ output: [...searches.shift(), message(text)], usage });
    const { vault, razor } = await open("openai", reply);
    vault.write("Tin.md", Array.from({ length: 8 }, (_, n) => `Tin fact ${n} holds.`).join(" "));
    await verify(razor, {});
    expect(vault.read("Tin.md").match(/did not search/g)).toHaveLength(4);
    expect((await verify(razor, {})).report?.unchanged).toBe(4);
    expect(vault.read("Tin.md")).not.toContain("did not search");
  });

  test("reserves three searches, and a full context after each", async () => {
    const dearest = { input_tokens: 4 * 128_000, output_tokens: 8_000 };
    const output = [call, call, call, message("supported")];
    const { server, razor } = await open("openai", { output, usage: dearest });
    await razor.spending.setCap("day", { tokens: 520_000 });
    expect((await verify(razor, {})).task.reason?.code).toBe("budget-exceeded");
    expect(server.requests).toEqual([]);
    await razor.spending.setCap("day", { tokens: 530_000 });
    await razor.log.settle(await razor.queue.resumeAll());
    expect(JSON.parse(server.requests[0].body).max_tool_calls).toBe(3);
    expect((await razor.spending.status()).today.tokens).toBe(520_000);
  });

  test("that once passes its bound is refused under a cap", async () => {
    const output = [...Array(40).fill(call), message("supported")];
    const { razor } = await open("openai", { output, usage });
    await razor.spending.setPrice("model", { input: 0.1, output: 0.5, search: 10 });
    await verify(razor, {});
    await razor.spending.setCap("day", { usd: 100 });
    await expect(verify(razor, {})).rejects.toMatchObject({ problem: { code: "limit-ignored" } });
  });

  test.each([
    ["cites only what it invented", "supported\nhttps://invented.example"],
    ["does not begin with a verdict", "Not supported. https://unused.example/"],
  ])("a reply that %s is unverifiable", async (_, text) => {
    const { razor } = await open("openai", { output: [call, message(text)] });
    const { report } = await verify(razor, {});
    expect(report?.claims).toMatchObject([{ verdict: "unverifiable", sources: [] }]);
  });

  test.each([
    ["search-skipped", { output: [message("supported", [{ url: "https://a.example/" }])] }],
    ["search-skipped", { output: [{ ...call, status: "failed" }, message("supported")] }],
    ["reply-cut-short", { status: "incomplete", output: [call, message("supported")] }],
    ["model-refused", { output: [call, { type: "message", content: [{ type: "refusal" }] }] }],
  ])("%s writes nothing", async (code, body) => {
    const { vault, razor } = await open("openai", body);
    expect((await verify(razor, {})).task).toMatchObject({ status: "Failed", reason: { code } });
    expect(vault.read("Tin.md")).toBe(NOTE);
  });
});

describe("Gemini's grounding", () => {
  const reply = (groundingMetadata?: object) => ({
    candidates: [
      {
        finishReason: "STOP",
        content: { parts: [{ text: "supported", thought: true }, { text: "refuted\nIt is 232." }] },
        groundingMetadata,
      },
    ],
  });
  const accept = (razor) =>
    razor.settings.update((settings) => ({ ...settings, evidence: { geminiGrounding: true } }));

  test("is opt-in, asks in prose, and keeps the supporting links and the suggestions", async () => {
    const { server, razor } = await open(
      "gemini",
      reply({
        webSearchQueries: ["tin"],
        groundingChunks: ["0", "1"].map((id) => ({
          web: { uri: `https://r.example/${id}`, title: id },
        })),
        groundingSupports: [{ groundingChunkIndices: [1] }],
        searchEntryPoint: { renderedContent: "<div>tin</div>" },
      }),
    );
    await expect(verify(razor, {})).rejects.toMatchObject({
      problem: { code: "grounding-not-accepted" },
    });
    await accept(razor);
    expect((await verify(razor, {})).report).toMatchObject({
      claims: [{ verdict: "refuted", sources: [{ url: "https://r.example/1", quote: null }] }],
      suggestions: ["<div>tin</div>"],
    });
    const { tools, generationConfig } = JSON.parse(server.requests[0].body);
    expect(tools).toEqual([{ googleSearch: {} }]);
    expect(Object.keys(generationConfig)).toEqual(["maxOutputTokens"]);
  });

  test("a page goes to the claim whose part of the reply it supports, counted in bytes", async () => {
    const parts = ["C1 supported: 锡是一种很柔软很柔软的金属。", "\nC2 refuted: 熔点是 232 度。"];
    const groundingMetadata = {
      webSearchQueries: ["tin"],
      groundingChunks: ["0", "1"].map((id) => ({
        web: { uri: `https://r.example/${id}`, title: id },
      })),
      groundingSupports: [0, 1].map((at) => ({
        segment: { endIndex: Buffer.byteLength(parts.slice(0, at + 1).join("")) },
        groundingChunkIndices: [at],
      })),
    };
    const content = { parts: [{ text: parts.join("") }] };
    const { vault, razor } = await open("gemini", {
      candidates: [{ finishReason: "STOP", content, groundingMetadata }],
    });
    vault.write("Tin.md", "锡是一种柔软的金属。它的熔点是 900 度。\n");
    await accept(razor);
    expect((await verify(razor, {})).report?.claims).toMatchObject([
      { verdict: "supported", sources: [{ title: "0" }] },
      { verdict: "refuted", sources: [{ title: "1" }] },
    ]);
  });

  const searching = async (model: string, search = 14) => {
    const grounded = reply({ webSearchQueries: Array.from({ length: 20 }, (_, n) => `tin ${n}`) });
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 0 };
    const made = await open("gemini", { ...grounded, usageMetadata }, model);
    await accept(made.razor);
    await made.razor.spending.setPrice(model, { input: 0, output: 0, search });
    return made;
  };

  test("billed by the query, it is refused beforehand under a cap in dollars, and under no other", async () => {
    const { vault, server, razor } = await searching("gemini-3.8-flash");
    const job = await razor.get(FactChecker).verify("Tin.md");
    const refusal = { problem: { code: "search-unbounded" } };
    await razor.spending.setCap("group", { usd: 0.2 });
    await expect(razor.jobs.preview(job)).rejects.toMatchObject(refusal);
    await expect(razor.jobs.start(job)).rejects.toMatchObject(refusal);
    // As if it had been queued before the cap was set.
    const [queued] = await razor.log.settle(await razor.queue.submit(job.requests));
    expect(queued.reason).toMatchObject(refusal.problem);
    await razor.queue.cancel([queued.taskId]);

    await razor.spending.setCap("group", { usd: null, tokens: 20_000 });
    const flags = ["--base-url", server.origin, "--api", "gemini", "--model", "gemini-3.8-flash"];
    const { stderr } = await runCli(vault, [
      "verify",
      "Tin",
      "--evidence",
      "provider",
      "--max-usd",
      "1",
      ...flags,
    ]);
    expect(stderr).toContain("Choose another evidence source");
    expect(server.requests).toEqual([]);
    expect((await razor.jobs.preview(job)).cost.isUnbounded).toBe(true);
    for (let run = 0; run < 2; run++)
      expect((await verify(razor, {})).task.status).toBe("Completed");
  });

  test("billed by the query, a call with no report counts against a cap that is set later", async () => {
    const model = "gemini-3.8-flash";
    const { razor } = await open("gemini", reply({ webSearchQueries: ["tin"] }), model);
    await accept(razor);
    await verify(razor, {});
    const { today } = await razor.spending.status();
    expect(today).toMatchObject({ unpricedCalls: 0, unknownCalls: 1 });
    await razor.spending.setCap("day", { usd: 1 });
    const revision = await razor.get(Editing).revise("Tin.md", { instruction: "Shorten it" });
    const [task] = await razor.log.settle(await razor.queue.submit(revision.requests));
    expect(task.reason).toMatchObject({ code: "budget-exceeded", spent: today.usd });
  });

  test.each([
    ["billed by the prompt", "gemini-2.5-flash", 35, 0.035],
    ["whose searches are free", "gemini-3.8-flash", 0, 0],
  ])("a model %s fits under a cap in dollars", async (_, model, price, usd) => {
    const { razor } = await searching(model, price);
    await razor.spending.setCap("day", { usd: 0.035 });
    expect((await verify(razor, {})).task.status).toBe("Completed");
    expect((await razor.spending.status()).today.usd).toBe(usd);
  });

  test("a 200 with no grounding is not a verification", async () => {
    const { razor } = await open("gemini", reply());
    await accept(razor);
    expect((await verify(razor, {})).task.reason?.code).toBe("search-skipped");
  });
});
