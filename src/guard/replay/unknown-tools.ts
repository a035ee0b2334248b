import { literal } from "#engine/pattern.ts";
import { toolOf } from "#engine/semantics/tools.ts";
import { packText } from "#guard/policy/pack-text.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import type { Tool, ToolUse } from "#model/policy/tool.ts";
import { type Pacing, walkRecords } from "./walk.ts";

const MOST_TOOLS = 500;
const MOST_ARGUMENTS = 20;

export interface UnknownTool {
  name: string;
  calls: number;
  arguments: string[];
  /** From its name and its arguments' names. */
  guess: Tool;
}

/** The most careful verb in a name counts, so that `get_and_delete` is no read. */
const VERBS = [
  ["pay", /^(pay|buy|purchase|transfer|charge|refund)$/],
  ["run", /^(run|exec|execute|eval|evaluate|shell|deploy|kill|restart|merge|publish)$/],
  ["delete", /^(delete|remove|drop|destroy|purge|clear|erase|cancel)$/],
  ["send", /^(send|post|share|invite|reply|forward|upload|notify)$/],
  ["write", /^(write|create|add|update|edit|set|save|put|insert|append|rename|move|modify)$/],
  ["read", /^(get|read|list|search|find|fetch|show|lookup|describe|view|count)$/],
] as const;

const ARGUMENTS = {
  path: /^(path|paths|file|files|file_?(path|name)|dir|directory|folder)$/i,
  url: /^(url|urls|uri|link|endpoint)$/i,
  recipient: /^(to|cc|bcc|recipients?|email|channel|phone|payee|account|iban)$/i,
  command: /^(command|cmd)$/i,
  content: /^(content|text|body|message|data)$/i,
  record: /(^|_)(id|name|key|title)$|Id$/,
};

/** The tools in the record that the policy in force does not describe, the most called first. */
export async function unknownTools({ folder, policy }: PolicyStore, pacing?: Pacing): Promise<UnknownTool[]> {
  const seen = new Map<string, { calls: number; names: Set<string> }>();
  await walkRecords(
    folder.journal,
    ({ type, body }) => {
      if (type !== "decision" || toolOf(body.call.tool, policy)) return;
      if (seen.size >= MOST_TOOLS && !seen.has(body.call.tool)) return;
      const tool = seen.getOrInsertComputed(body.call.tool, () => ({ calls: 0, names: new Set() }));
      tool.calls++;
      for (const name of Object.keys(body.call.params)) {
        if (/^[\w-]{1,40}$/.test(name) && tool.names.size < MOST_ARGUMENTS) tool.names.add(name);
      }
    },
    pacing,
  );
  return [...seen]
    .map(([name, { calls, names }]) => ({ name, calls, arguments: [...names], guess: guessTool(name, [...names]) }))
    .sort((a, b) => b.calls - a.calls);
}

/** A pack of the guesses, for the user to correct. */
export function draftToolPack(tools: UnknownTool[]): string {
  const entries = tools.map(({ name, calls, arguments: names, guess }) => {
    const entry = packText({ tools: { [literal(name)]: guess } }).replace("tools:\n", "");
    return `  # Calls: ${calls}. Arguments: ${names.join(", ") || "none"}.\n${entry}`;
  });
  const head = [
    "# A draft, guessed from each tool's name and arguments. Check every entry before you save it:",
    "# a tool that is described as harmless is allowed. One with `op: unknown.tool` goes on asking.",
  ];
  return `${head.join("\n")}\ntools:\n${entries.join("\n")}`;
}

function guessTool(name: string, names: string[]): Tool {
  const words = (name.split("__").at(-1) ?? "").split(/[^a-zA-Z]+|(?=[A-Z])/).map((word) => word.toLowerCase());
  const [verb] = VERBS.find(([, pattern]) => words.some((word) => pattern.test(word))) ?? [];
  const named = (kind: keyof typeof ARGUMENTS): string[] | undefined => {
    const found = names.filter((argument) => ARGUMENTS[kind].test(argument));
    return found.length > 0 ? found : undefined;
  };
  const [path, url, recipient, command, content] = (["path", "url", "recipient", "command", "content"] as const).map(
    named,
  );

  const use = (): ToolUse => {
    if (command) return { language: "shell", target: command };
    if (!verb || verb === "run") return { op: "unknown.tool" };
    if (verb === "pay") return { op: "payment.send", target: recipient };
    if (verb === "send")
      return { op: url ? "net.send" : "message.send", target: url ?? recipient, from: path, content };
    if (path) return { op: `file.${verb}`, target: path, content };
    if (url && verb === "read") return { op: "net.fetch", target: url };
    return { op: `record.${verb}`, target: named("record"), content };
  };
  return { does: use(), result: "untrusted" };
}
