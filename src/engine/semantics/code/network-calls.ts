import { classOfSource } from "#engine/semantics/targets.ts";
import { isKnown } from "#engine/semantics/value.ts";
import { type CallSite, option } from "./table.ts";
import { madeFrom, named, type Thing, UNKNOWN, UNKNOWN_TEXT } from "./things.ts";

const PRIVATE_DATA = new Set(["credentials", "project-secrets", "guard", "home", "environment"]);

/** An HTTP request, which is a send if it has a body or a method that changes things. */
export function request(op: string): (site: CallSite) => Thing {
  return (site) => {
    const { args, keys, program, cause } = site;
    const { scope } = program;
    const isVerb = /^[A-Z]+$/.test(args[0]?.text ?? "");
    const { text } =
      option(site, "hostname") ?? option(site, "host") ?? option(site, "url") ?? args[isVerb ? 1 : 0] ?? UNKNOWN;
    const method = (isVerb ? args[0] : option(site, "method"))?.text ?? "";
    const hasBody =
      ["data", "body", "json", "files"].some((name) => option(site, name)) ||
      (site.name.endsWith("urlopen") && args[1]);
    const sends = hasBody || /^(?:POST|PUT|PATCH|DELETE)$/i.test(method);
    const { from } = madeFrom([...args, ...(keys?.values() ?? [])]);
    // An address that is computed matters only if private data goes to it. One within a web page stays on its site.
    const carries = from?.some((source) => PRIVATE_DATA.has(classOfSource(source, scope.analysis.scene)));
    const isSilent = text[0] === "/" || (text[0] === "‹" && !carries);
    const [effect] = isSilent ? [] : scope.add(sends ? "net.send" : op, { text }, { ...cause, from });
    return { text: UNKNOWN_TEXT, from: effect && [effect.target], tags: ["downloaded"] };
  };
}

/** Opens a raw socket, to connect or to listen. */
export function connect(site: CallSite): Thing {
  const { name, args, program, cause } = site;
  const parts = (args[0]?.items?.length ? args[0].items : args).map(({ text }) => text);
  const isPort = (text: string): boolean => /^\d+$/.test(text);
  const host = (option(site, "host")?.text ?? parts.find((text) => !isPort(text))) || "0.0.0.0";
  const port = option(site, "port")?.text ?? parts.find(isPort);
  const text = `tcp://${host}${port ? `:${port}` : ""}`;
  program.socket = { text, span: cause.span };
  if (/bind|Server/.test(name)) program.scope.add("net.listen", { text }, cause);
  else if (isKnown(host)) program.scope.add("net.connect", { text }, cause);
  return named("Socket");
}

export function receive({ program: { socket } }: CallSite): Thing {
  return { text: UNKNOWN_TEXT, tags: ["socket"], from: socket && [socket.text] };
}

export function transmit({ args, program, cause }: CallSite): void {
  const { from } = madeFrom(args);
  if (from && program.socket) program.scope.add("net.send", { text: program.socket.text }, { ...cause, from });
}
