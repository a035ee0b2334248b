import { posix } from "node:path";
import { absolute } from "#engine/semantics/places/paths.ts";
import type { Invocation, RoleReader } from "#engine/semantics/programs/invocation.ts";
import { runHook } from "#engine/semantics/shell/interpret.ts";
import { execute } from "#engine/semantics/shell/invoke.ts";
import { concat, split, type Value } from "#engine/semantics/value.ts";
import { remoteAddress } from "./network.ts";

const RUNS_VALUE =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass|gitproxy)|sequence\.editor|diff\.external|pager\..+|gpg\.program|.+\.(?:textconv|clean|smudge|process|driver|cmd|command|uploadpack|receivepack))$/i;
const LOADS_CODE = /^(?:core\.hookspath|init\.templatedir|include\.path|url\..+\.(?:push)?insteadof)$/i;
const MAIN_BRANCH = /^(?:refs\/heads\/)?(?:main|master|trunk|develop|prod(?:uction)?|stable|release(?:[/-].*)?)$/;

/** Judges the command in a setting, if it holds one. */
function runSetting(key: string, value: Value, call: Invocation): void {
  const isAlias = /^alias\./i.test(key);
  if (value.text[0] === "!" && (isAlias || /helper$/i.test(key)))
    runHook({ ...value, text: value.text.slice(1) }, call.scope);
  else if (isAlias)
    call.scope.analysis.nested(() => execute([{ ...value, text: "git" }, ...split(value, " ")], call.scope));
  else if (RUNS_VALUE.test(key) && !/^(?:true|false)?$/.test(value.text)) runHook(value, call.scope);
}

function push(call: Invocation): void {
  const [remote, ...refspecs] = call.notes.get("refspec") ?? [];
  const tags = new Set(call.line.tags);
  for (const { text } of refspecs) {
    if (text[0] === "+") tags.add("force");
    if (text[0] === ":") tags.add("delete");
    if (MAIN_BRANCH.test(text.slice(text.indexOf(":") + 1).replace(/^\+/, ""))) tags.add("main");
  }
  // A lease protects others' commits, but rewriting a main branch still takes history from everyone.
  if (tags.delete("lease") && tags.has("main")) tags.add("force");
  call.line.tags = [...tags];
  const address = remote && remoteAddress(remote, call);
  if (address) call.scope.add("net.send", address, call.cause(undefined, [call.scope.cwd]));
  call.act("git.push", { text: concat([remote ?? { text: "origin" }, ...refspecs], " ").text });
}

/** Whether an operand of `git checkout` names files, whose changes are then lost, and not a branch. */
function namesFiles({ text, glob }: Value, { scope }: Invocation): boolean {
  if (glob || (/^\.{1,2}(?:\/|$)|^:\/|[*]|\/$|\.[a-z]{1,5}$/i.test(text) && !/\d\.x$/.test(text))) return true;
  return scope.analysis.scene.observe("standing", absolute(text, scope.cwd)) === "file";
}

const last = (role: string, call: Invocation): Value | undefined =>
  call.line.arguments.findLast((argument) => argument.role.name === role)?.value;

/** Roles for git. */
export const GIT_ROLES: Record<string, RoleReader> = {
  /** `key=value`, for one command. */
  "git-option": {
    stage: "read",
    apply: (value, call) => {
      const [key = ""] = value.text.split("=", 1);
      runSetting(key, { ...value, text: value.text.slice(key.length + 1) }, call);
    },
  },
  /** A key and then its value, to be stored. */
  "git-setting": {
    stage: "act",
    apply: (value, call) => {
      const [key] = call.notes.get("git-setting") ?? [];
      call.note("git-setting", value);
      if (!key) return;
      const isOutside = /^(?:\/|\.\.|\w+:)/.test(value.text) && value.text !== "/dev/null";
      const executes = LOADS_CODE.test(key.text)
        ? isOutside || key.text.startsWith("url.")
        : /^!|^[./]\S*\//.test(value.text) &&
          /^(?:core|alias|credential|filter)\./.test(key.text) &&
          !/file$/i.test(key.text);
      call.act("git.configure", key, executes ? ["executes"] : undefined);
      runSetting(key.text, value, call);
    },
  },
  /** The remote and then the refspecs of a push. */
  refspec: {
    stage: "act",
    apply: (value, call) => {
      call.note("refspec", value);
      if (value === last("refspec", call)) push(call);
    },
  },
  /** A file that is added, whose data may later be pushed. */
  staged: {
    stage: "prepare",
    apply: (value, call) => call.inputs.push({ text: "", from: [absolute(value.text, call.scope.cwd)] }),
  },
  checkout: {
    stage: "prepare",
    apply: (value, call) => {
      call.names.push(value);
      if (call.names.length > 1 || namesFiles(value, call))
        call.line.settings.op = { name: "git.discard", tags: undefined };
    },
  },
  /** A repository to fetch from, if it is given as an address. */
  repository: {
    stage: "connect",
    apply: (value, call) => {
      if (value.text.startsWith("ext::")) return runHook({ ...value, text: value.text.slice(5) }, call.scope);
      const address = remoteAddress(value, call);
      const [fetch] = address ? call.scope.add("net.fetch", address, call.cause(undefined, value.from)) : [];
      call.note("repository", { ...value, from: [fetch?.target ?? absolute(value.text, call.scope.cwd)] });
    },
  },
  /** The folder that a repository is cloned into; empty for one that is named after it. */
  clone: {
    stage: "act",
    apply: (folder, call) => {
      const [repository] = call.notes.get("repository") ?? [];
      const text = folder.text || posix.basename(repository?.text ?? ".", ".git");
      call.scope.add("file.write", { ...folder, text }, call.cause(undefined, repository?.from));
    },
  },
  /** Prints the folder that the command runs in, as the best guess at the repository's top. */
  toplevel: {
    stage: "act",
    apply: (_, call) => {
      const { cwd, analysis } = call.scope;
      const { workspace } = analysis.scene.call.place;
      call.output = { text: `${cwd.startsWith(`${workspace}/`) ? workspace : cwd}\n` };
    },
  },
};
