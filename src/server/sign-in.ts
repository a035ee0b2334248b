import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, globSync, rmSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { DataFolder } from "#guard/data-folder.ts";
import { keepOnce } from "#journal/keep-once.ts";
import { replaceFile } from "#journal/replace-file.ts";

/** Long enough to set up an ssh tunnel. */
export const CODE_MINUTES = 10;

/** A link that signs one browser in, once. Any process that can write the data folder can make one. */
export function signInLink(folder: DataFolder, port: number): string {
  for (const file of globSync("*.code", { cwd: signIns(folder) })) {
    if (!isFresh(join(signIns(folder), file))) rmSync(join(signIns(folder), file), { force: true });
  }
  return `http://localhost:${port}/#sign-in=${issue(folder, "code")}`;
}

/** The two tokens of the data folder, and the browsers that are signed in. */
export class Credentials {
  readonly #folder: DataFolder;
  readonly #demo: boolean;
  readonly #readToken: string;
  readonly #hookToken: string;
  /** Browsers seen since the start, which stay signed in to be told if the data folder goes. */
  readonly #seen = new Set<string>();

  constructor(folder: DataFolder, demo = false) {
    this.#folder = folder;
    this.#demo = demo;
    this.#readToken = keepOnce(folder.readToken, newSecret);
    this.#hookToken = keepOnce(folder.hookToken, newSecret);
  }

  mayHook(token: string): boolean {
    return matches(token, this.#hookToken);
  }

  mayRead(token: string): boolean {
    if (this.#demo || matches(token, this.#readToken)) return true;
    const file = fileOf(this.#folder, token, "browser");
    if (!this.#seen.has(file) && existsSync(file)) this.#seen.add(file);
    return this.#seen.has(file);
  }

  /** Trades a link's code for a browser's token. Of two who try, only one can remove the code's file. */
  signIn(code: string): string | undefined {
    const file = fileOf(this.#folder, code, "code");
    if (!isFresh(file)) return undefined;
    unlinkSync(file);
    return issue(this.#folder, "browser");
  }

  signOut(token: string): void {
    const file = fileOf(this.#folder, token, "browser");
    this.#seen.delete(file);
    rmSync(file, { force: true });
  }

  /** Puts the tokens back where they were deleted. */
  restore(): void {
    keepOnce(this.#folder.readToken, () => this.#readToken);
    keepOnce(this.#folder.hookToken, () => this.#hookToken);
  }
}

type Kind = "code" | "browser";

function signIns(folder: DataFolder): string {
  return join(folder.root, "sign-ins");
}

/** A secret is kept as an empty file that is named by its hash, so the folder gives none away. */
function fileOf(folder: DataFolder, secret: string, kind: Kind): string {
  return join(signIns(folder), `${hash("sha256", secret)}.${kind}`);
}

function issue(folder: DataFolder, kind: Kind): string {
  const secret = newSecret();
  replaceFile(fileOf(folder, secret, kind), "");
  return secret;
}

/** A clock that jumps back must not make a code last. */
function isFresh(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) < CODE_MINUTES * 60_000;
}

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** An emptied token file opens nothing. */
function matches(given: string, secret: string): boolean {
  return secret !== "" && timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", secret, "buffer"));
}
