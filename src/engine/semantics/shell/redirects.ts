import type { Redirection } from "unbash";
import { anyText, concat, hasTag, isKnown, union, type Value } from "#engine/semantics/value.ts";
import { descriptor, type Scope } from "./scope.ts";
import { expandText, expandWord } from "./words.ts";

/** Bash opens a connection for these paths. */
const SOCKET = /^\/dev\/(tcp|udp)\/([^/]+)\/([^/]+)$/;

interface Sink {
  target: Value;
  /** Whether standard output goes there, and not only errors. */
  output: boolean;
  append: boolean;
}

function socketAt(target: Value): Value | undefined {
  const [, protocol, host, port] = SOCKET.exec(target.text) ?? [];
  if (!protocol) return undefined;
  const address = `${protocol}://${host}:${port}`;
  return { text: anyText("socket"), from: [address], tags: ["socket"], span: target.span };
}

/** Runs a command with its input and output redirected. Descriptors other than 0 stay open in `scope`. */
export function redirected(
  redirects: readonly Redirection[],
  scope: Scope,
  run: () => Value | undefined,
): Value | undefined {
  const { stdin, captured } = scope;
  const sinks: Sink[] = [];
  for (const redirect of redirects) open(redirect, sinks, scope);
  const diverted = sinks.some((sink) => sink.output);
  scope.captured ||= diverted;
  const output = run();
  scope.stdin = stdin;
  scope.captured = captured;

  for (const sink of sinks) pour(sink.output ? (output ?? { text: "" }) : { text: anyText("errors") }, sink, scope);
  return diverted ? undefined : output;
}

function open(redirect: Redirection, sinks: Sink[], scope: Scope): void {
  if (redirect.type === "HereDoc") {
    const { body, delimiter } = redirect;
    scope.stdin = delimiter?.quoted ? { text: body.text, span: scope.spanOf(body) } : expandText(body, scope);
    return;
  }
  if (!redirect.target) return;
  if (redirect.type === "HereString") {
    scope.stdin = expandText(redirect.target, scope);
    return;
  }

  const { operator, descriptor: given } = redirect;
  const reads = operator[0] === "<";
  const number = given ? (given.type === "FileDescriptor" ? given.value : given.name) : reads ? 0 : 1;
  const target = concat(expandWord(redirect.target, scope), " ");
  const copies = operator.endsWith("&") && (/^(?:\d+|-)$/.test(target.text) || !isKnown(target.text));
  const opened = socketAt(target);
  if (opened) scope.add("net.connect", { text: opened.from?.[0] ?? "", span: target.span });

  const shared = target.text === "1" ? sinks.find((sink) => sink.output)?.target : undefined;
  const socket = opened ?? (copies ? (shared ?? scope.get(descriptor(target.text))?.[0]) : undefined);
  if (socket && hasTag(socket, "socket")) {
    if (number === 0) scope.stdin = socket;
    else if (number === 1) sinks.push({ target: socket, output: true, append: false });
    else scope.set(descriptor(number), [socket], true);
    return;
  }
  if (copies) {
    if (number === 0) scope.stdin = socket ?? scope.stdin;
    return;
  }
  if (reads) {
    const content = scope.analysis.read(target, scope, { tags: scope.tags });
    if (number === 0) scope.stdin = content;
    else scope.set(descriptor(number), [content], true);
  }
  if (operator !== "<" && !/^\/dev\/(?:stdout|fd\/1)$/.test(target.text))
    sinks.push({ target, output: number === 1, append: operator.endsWith(">>") });
}

function pour(content: Value, { target, append }: Sink, scope: Scope): void {
  if (target.text === "/dev/null") return;
  if (hasTag(target, "socket") && target.text === anyText("socket")) {
    const address = { text: target.from?.[0] ?? "", span: target.span };
    if (content.text) scope.add(hasTag(content, "shell") ? "net.shell" : "net.send", address, { from: content.from });
    return;
  }
  const tags = append ? union(scope.tags, ["append"]) : scope.tags;
  scope.analysis.write(target, content, scope, { tags });
}
