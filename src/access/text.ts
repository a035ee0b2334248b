import { styleText } from "node:util";
import {
  type AccessAccount,
  type AccessEntrance,
  type AccessMap,
  AUDIENCE_WORDS,
  type Destination,
  entranceWords,
  SHELL_WORDS,
  type Trial,
} from "#model/access.ts";
import { makeVisible, type Phrase, say } from "#model/language.ts";

function english(phrase: Phrase): string {
  return say(phrase, "en");
}

/** Ids come from the config and from strangers. */
function plain(text: string): string {
  return makeVisible(text).replaceAll("\n", "\\n");
}

function destinationText({ agent, tier, session_key, sandboxed, shell, tools }: Destination): string {
  const route = [agent, tier && `(${tier})`, session_key].filter(Boolean).join(" ");
  const powers = [sandboxed ? "sandboxed" : "no sandbox", english(SHELL_WORDS[shell]).toLowerCase(), tools.join(" ")];
  return plain([route, ...powers].filter(Boolean).join(" · "));
}

function entranceLines(entrance: AccessEntrance): string[] {
  const { audience, policy, people, needs_mention, unseen, routes } = entrance;
  const open = audience !== "nobody";
  const facts = [
    `${english(AUDIENCE_WORDS[audience]).toLowerCase()} (${policy})`,
    open && people.join(", "),
    open && needs_mention !== undefined && (needs_mention ? "mention needed" : "no mention needed"),
    unseen.length > 0 && `uncertain: ${unseen.join(", ")} is not set here`,
  ];
  const ways = routes.map((route) => {
    const line = `    → ${route.binding?.when ? plain(`[${route.binding.when}] `) : ""}${destinationText(route)}`;
    return route.exposed ? styleText(["bold", "red"], `${line}  !! strangers reach a host shell`) : line;
  });
  const unbound = open && routes.length === 0 ? ["    → no agent takes these messages"] : [];
  return [plain(`  ${english(entranceWords(entrance))}: ${facts.filter(Boolean).join(" · ")}`), ...ways, ...unbound];
}

function accountLines({ channel, account, entrances, paired, pending }: AccessAccount): string[] {
  return [
    styleText("bold", plain(`${channel} / ${account}`)),
    ...entrances.flatMap(entranceLines),
    ...paired.map((sender) => plain(`  Paired: ${sender}`)),
    ...pending.map(({ sender, requested_at }) =>
      plain(`  Asks to pair: ${sender}, ${new Date(requested_at).toISOString()}`),
    ),
    "",
  ];
}

export function mapText({ config_path, openclaw, problems, accounts }: AccessMap): string {
  const source = openclaw
    ? `routed by OpenClaw ${openclaw}`
    : "no OpenClaw was found, so tiers and session keys are missing";
  return [
    styleText("dim", plain(`${config_path} · ${source}`)),
    ...problems.map(({ message, file, line }) =>
      styleText("red", plain(file ? `${file}:${line}: ${message}` : message)),
    ),
    "",
    ...(accounts.length > 0 ? accounts.flatMap(accountLines) : ["No chat channel is enabled."]),
  ].join("\n");
}

export function trialText({ decision, reason_code, admission, destination, route_error }: Trial): string {
  const where = destination ? destinationText(destination) : `no agent (${route_error})`;
  return `${styleText("bold", decision)} (${reason_code}) · ${admission}\n${admission === "dispatch" ? "Goes" : "Would go"} to ${where}`;
}
