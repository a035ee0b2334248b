import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from "node:crypto";
import { join } from "node:path";
import { UserError } from "#model/user-error.ts";
import { keepOnce } from "./keep-once.ts";
import { SIGNING_KEY, textOf } from "./layout.ts";

const SIGNED_END = /"public_key":"([0-9a-f]{64})"(,"signature":"([0-9a-f]{128})"\}\}?)$/;

/** Signs with the journal's key, which it makes on first use. */
export class Signer {
  readonly publicKey: string;
  readonly #key: KeyObject;

  constructor(folder: string) {
    const file = join(folder, SIGNING_KEY);
    this.#key = parseKey(keepOnce(file, newKey), file);
    this.publicKey = publicHalf(this.#key);
  }

  /** Adds the key and the signature as the last members of the object that ends `depth` braces from the end. */
  sign(json: string, depth: 1 | 2): string {
    const open = json.slice(0, -depth);
    const signed = `${open}${open.endsWith("{") ? "" : ","}"public_key":"${this.publicKey}"`;
    return `${signed},"signature":"${sign(null, Buffer.from(signed), this.#key).toString("hex")}"${"}".repeat(depth)}`;
  }
}

/** The public key that signed a line, if the signature holds. */
export function signerOf(line: string): string | undefined {
  const [, key, end, signature] = SIGNED_END.exec(line) ?? [];
  if (!key || !end || !signature) return undefined;
  const x = Buffer.from(key, "hex").toString("base64url");
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const signed = Buffer.from(line.slice(0, -end.length));
  return verify(null, signed, publicKey, Buffer.from(signature, "hex")) ? key : undefined;
}

/** The public half of a journal's key, if it has one. */
export function publicKeyOf(folder: string): string | undefined {
  const file = join(folder, SIGNING_KEY);
  const pem = textOf(file);
  return pem === undefined ? undefined : publicHalf(parseKey(pem, file));
}

function newKey(): string {
  return generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();
}

function parseKey(pem: string, file: string): KeyObject {
  try {
    return createPrivateKey(pem);
  } catch {
    throw new UserError(`The signing key ${file} is damaged: restore it from a backup, or delete it to get a new one.`);
  }
}

function publicHalf(key: KeyObject): string {
  return Buffer.from(key.export({ format: "jwk" }).x ?? "", "base64url").toString("hex");
}
