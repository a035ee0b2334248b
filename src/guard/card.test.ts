import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LANGUAGES } from "#model/language.ts";
import { CARD_LIMITS, cardFor } from "./card.ts";
import { assemblePolicy } from "./policy/assemble.ts";
import { Rehearsal } from "./rehearsal.ts";

const policy = assemblePolicy();
const card = (tool, params, language = "en") =>
  cardFor(new Rehearsal(policy).judge(tool, params).body, policy, language);
const outsideCode = (text) => text.replace(/`[^`\n]*`/g, "");

test("it carries the reason, the command and what allow always would grant", () => {
  expect(card("exec", { command: "rm ~/Documents/lease.pdf" })).toEqual({
    title: "Delete `/home/user/Documents/lease.pdf`",
    description: [
      "It deletes `/home/user/Documents/lease.pdf`, outside the workspace.",
      "`rm ~/Documents/lease.pdf`",
      "Allow always, for 24 h: Delete `/home/user/Documents/lease.pdf`",
    ].join("\n"),
    severity: "warning",
    allowedDecisions: ["allow-once", "allow-always", "deny"],
  });
});

test("padding on either side never pushes the dangerous part off the card", () => {
  const padding = "echo all is well; ".repeat(200);
  expect(card("exec", { command: `${padding}rm ~/Documents/lease.pdf; ${padding}` }).description).toContain(
    "rm ~/Documents/lease.pdf",
  );
});

test("a second thing to approve is named too", () => {
  const padding = "echo all is well; ".repeat(200);
  const { description } = card("exec", { command: `cat ~/.ssh/id_rsa; ${padding} rm /srv/reports/q3.csv` });
  expect(description).toContain("id_rsa");
  expect(description).toContain("/srv/reports/q3.csv");
});

test("self-protection is never offered for always", () => {
  expect(card("openclaw", { message: "switch plugins off" }).allowedDecisions).toEqual(["allow-once", "deny"]);
});

test("any text fits the limits and stays inside code spans", async () => {
  const piece = fc.oneof(
    fc.constantFrom("`", "[a](http://b)", "**", "\n", "\u202e", "😀", "_", "<b>"),
    fc.string({ unit: "binary" }),
  );
  const text = fc
    .tuple(fc.array(piece, { maxLength: 12 }), fc.integer({ min: 1, max: 60 }))
    .map(([pieces, times]) => `¤${pieces.join("")}`.repeat(times));
  await fc.assert(
    fc.property(text, fc.constantFrom(...LANGUAGES), (value, language) => {
      const cards = [
        card("message", { action: "send", target: value, message: value }, language),
        card(value, { [value]: value }, language),
        card("exec", { command: `rm '/srv/${value.replaceAll("'", "")}' /srv/b` }, language),
      ];
      for (const { title, description } of cards) {
        expect(title.length).toBeLessThanOrEqual(CARD_LIMITS.title);
        expect(description.length).toBeLessThanOrEqual(CARD_LIMITS.description);
        expect(outsideCode(`${title}\n${description}`)).not.toMatch(/[¤`*[<]/);
        expect(`${title}${description}`).not.toContain("\u202e");
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
