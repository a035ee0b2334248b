import { hash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MASKS, maskFor } from "#model/mask.ts";
import { fuzzOptions } from "#testing/fuzz-options.ts";
import { PLANTED } from "#testing/planted-secrets.ts";
import { Masker } from "./masker.ts";

const KEY = Buffer.alloc(32, 3);
const FRAGMENTS = [
  ...["password", "token", "API_KEY", "--secret", "Bearer ", "密码是", "mysql -p", "curl -u a:", "://a:", "@h.example"],
  ...["=", ": ", " is ", " ", "\n", "'", '"', "\\", "`", ";", "&", "|", "(", ")", "$(", "$HOME", "<<", ">", "/", "#"],
  ...["-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----", "%41", "hunter22", "q7Lm2Xv9Rt4Bn8Kc", "reboot"],
];
const fragment = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...FRAGMENTS) },
  fc.constantFrom(...PLANTED.map(({ text }) => text)),
  fc.string({ unit: "binary", maxLength: 6 }),
);
const text = fc.array(fragment, { maxLength: 16, size: "max" }).map((parts) => parts.join(""));

test("whatever was planted, masking only leaves text out, and never the shell's syntax", async () => {
  const syntaxOf = (command) => command.match(/[\s;|&()<>`'"\\]|\$\(/g);
  const property = fc.property(text, text, fc.constantFrom("command", "password"), (planted, command, name) => {
    const masker = new Masker(KEY);
    masker.learn(`PASSWORD='${planted}'\n${command}`);
    const masked = masker.mask(command, name);
    expect(syntaxOf(masked)).toEqual(syntaxOf(command));
    let from = 0;
    for (const kept of masked.replace(MASKS, "\0\0").split("\0\0")) {
      from = command.indexOf(kept, from);
      expect(from).toBeGreaterThanOrEqual(0);
    }
  });
  await fc.assert(property, fuzzOptions(1000));
}, 0);

test("a learned secret is found in any text and encoding, from its memo alone", async () => {
  const encoding = fc.constantFrom("utf8", "base64", "base64url", "hex");
  const property = fc.property(fc.nat(), fc.string(), fc.string(), encoding, (seed, before, after, how) => {
    const secret = `a1B2c3${hash("sha256", String(seed), "base64url").slice(0, 18)}`;
    fc.pre(!/x{5}|X{5}/.test(secret) && !before.includes("<<"));
    const masker = new Masker(KEY);
    masker.remember(new Masker(KEY).learn(`SERVICE=${secret}\n`));
    const masked = masker.mask(Buffer.from(before + secret + after).toString(how));
    expect(masked).toContain(maskFor(masker.fingerprint(secret)));
    expect(masked).not.toContain(secret);
  });
  await fc.assert(property, fuzzOptions(500));
}, 0);
