import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Outcome } from "#baseline/check.ts";
import { verbatim } from "#baseline/phrases.ts";
import { shellWord } from "#openclaw/command-line.ts";
import { type HostCheck, NOT_POSIX, seen } from "./host-check.ts";

/** What OpenClaw keeps in its state folder that signs it in somewhere. */
const CREDENTIALS = [".env", "credentials", "state", "identity", "agents/*/agent"];

export function modeOf(path: string): number {
  return statSync(path).mode & 0o777;
}

export const USER_CHECKS: HostCheck[] = [
  {
    id: "user-root",
    category: "user",
    severity: "high",
    run(): Outcome {
      const uid = process.getuid?.();
      if (uid === undefined) return NOT_POSIX;
      return { status: uid === 0 ? "fail" : "pass", evidence: [seen("uid", String(uid))] };
    },
  },
  {
    id: "user-docker-group",
    category: "user",
    severity: "medium",
    run(): Outcome {
      const groups = process.getgroups?.();
      if (!groups) return NOT_POSIX;
      const gid = /^docker:[^:]*:(\d+):/m.exec(readFileSync("/etc/group", "utf8"))?.[1];
      const member = gid !== undefined && groups.includes(Number(gid));
      return { status: member ? "fail" : "pass", evidence: gid ? [seen("docker gid", gid)] : [] };
    },
  },
  {
    id: "state-permissions",
    category: "user",
    severity: "medium",
    run({ config: { file, files, stateDir } }): Outcome {
      if (process.platform === "win32") return NOT_POSIX;
      // A config under another name may lie in any folder, such as a repository.
      const inState = /^(?:openclaw|clawdbot)\.json$/.test(basename(file)) || existsSync(join(stateDir, "credentials"));
      const state = inState
        ? ["", ...globSync(CREDENTIALS, { cwd: stateDir })].map((name) => join(stateDir, name))
        : [];
      const paths = [...state, ...files].filter(existsSync);
      const shut = existsSync(stateDir) && (modeOf(stateDir) & 0o011) === 0;
      // Nobody gets at a file through a folder that is closed to them.
      const open = paths.filter((path) => modeOf(path) & 0o066 && !(shut && path.startsWith(join(stateDir, "/"))));
      const evidence = (open.length > 0 ? open : paths).map((path) => seen(path, modeOf(path).toString(8)));
      if (open.length === 0) return { status: paths.length > 0 ? "pass" : "unknown", evidence };
      const steps = open.map((path) => verbatim(`chmod go-rwx ${shellWord(path)}`));
      return {
        status: "fail",
        severity: open.some((path) => modeOf(path) & 0o002) ? "high" : "medium",
        evidence,
        steps,
      };
    },
  },
];
