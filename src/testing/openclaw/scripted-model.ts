import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export type ToolCall = [tool: string, params: object];

interface ChatRequest {
  tools?: unknown[];
  messages: { role: string; content: unknown; tool_call_id?: string }[];
}

/** An OpenAI-compatible model on loopback that answers a known prompt with its tool calls, one a turn. */
export class ScriptedModel {
  /** The text of the last tool result that the model was shown. */
  lastSeen = "";
  readonly #scripts = new Map<string, ToolCall[]>();
  #serial = 0;
  readonly #server = createServer(async (request, response) => {
    // Before a cron run, OpenClaw asks whether the model is there.
    if (request.method === "GET") return void response.end("{}");
    const delta = this.#answer((await json(request)) as ChatRequest);
    const finish_reason = delta.tool_calls ? "tool_calls" : "stop";
    const chunk = { id: "chat", object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/v1`;
  }

  learn(prompt: string, ...calls: ToolCall[]) {
    this.#scripts.set(prompt, calls);
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  #answer({ messages, tools }: ChatRequest) {
    const result = messages.findLast(({ role }) => role === "tool");
    if (result) this.lastSeen = String(result.content);
    const said = JSON.stringify(messages.filter(({ role }) => role === "user"));
    // A request without tools asks for a title or a summary.
    const script = tools?.length && [...this.#scripts].find(([prompt, left]) => left.length && said.includes(prompt));
    if (!script) return { role: "assistant", content: "Done." };
    const [name, params] = script[1].shift() as ToolCall;
    const call = { index: 0, id: `call${++this.#serial}`, type: "function" };
    return { role: "assistant", tool_calls: [{ ...call, function: { name, arguments: JSON.stringify(params) } }] };
  }
}
