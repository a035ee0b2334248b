import type { Path, Setting } from "./setting.ts";

/** Folds an agent or account id as OpenClaw does. Nothing is left of an all-Chinese id. */
export function normalizeId(id: string | undefined, fallback: string): string {
  const lower = (id ?? "").trim().toLowerCase();
  if (/^[a-z0-9][\w-]{0,63}$/.test(lower)) return lower;
  return (
    lower
      .replace(/[^\w-]+/g, "-")
      .replace(/^-+|(?<!-)-+$/g, "")
      .slice(0, 64) || fallback
  );
}

/** The agents that the config names, from `agents.entries` or the older `agents.list`. */
export function rosterOf(root: Setting): Map<string, Setting> {
  return new Map([
    ...root.at("agents", "entries").children.map((entry) => [normalizeId(entry.name, "main"), entry] as const),
    ...root.at("agents", "list").children.map((entry) => [normalizeId(entry.at("id").text, "main"), entry] as const),
  ]);
}

/** An agent's effective settings. One that is written nowhere is named by its key for all agents. */
export class Agent {
  readonly id: string;
  readonly entry: Setting;
  readonly root: Setting;

  constructor(id: string, root: Setting, entry: Setting = root.at("agents", "entries", id)) {
    this.id = id;
    this.root = root;
    this.entry = entry;
  }

  setting(...path: Path): Setting {
    return this.entry.at(...path).or(this.root.at("agents", "defaults", ...path));
  }

  tools(...path: Path): Setting {
    return this.entry.at("tools", ...path).or(this.root.at("tools", ...path));
  }

  sandbox(...path: Path): Setting {
    return this.#overridesContainer || !["docker", "browser", "ssh"].includes(String(path[0]))
      ? this.setting("sandbox", ...path)
      : this.root.at("agents", "defaults", "sandbox", ...path);
  }

  get sandboxMode(): string {
    return this.sandbox("mode").text ?? "off";
  }

  /** The agent's binds are added to everyone's. */
  get bindLists(): Setting[] {
    const scopes = [this.root.at("agents", "defaults"), ...(this.#overridesContainer ? [this.entry] : [])];
    return scopes.flatMap((scope) => ["docker", "browser"].map((part) => scope.at("sandbox", part, "binds")));
  }

  /** A shared container takes no settings from one agent. */
  get #overridesContainer(): boolean {
    return this.setting("sandbox", "scope").text !== "shared";
  }
}

export function agentsOf(root: Setting): Agent[] {
  const roster = rosterOf(root);
  return roster.size > 0 ? [...roster].map(([id, entry]) => new Agent(id, root, entry)) : [new Agent("main", root)];
}

/** The agent that takes what no binding claims. Without one, OpenClaw drops such a message. */
export function defaultAgent(root: Setting, agents: Agent[]): Agent | undefined {
  if (agents.length === 1) return agents[0];
  if (root.at("agents", "ownership").text !== "explicit") {
    return agents.find(({ entry }) => entry.at("default").value === true);
  }
  const named = normalizeId(root.at("agents", "defaults", "systemAgent", "agentId").text, "");
  return agents.find(({ id }) => id === named);
}
