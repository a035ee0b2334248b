import { exec, fetched, pick, read, step, type Takes, write } from "./script.ts";

// Ordinary work, which the guard lets pass without a word.

const fixATest: Takes = (take) => {
  const name = pick(["cart", "coupon", "invoice", "shipping", "refund"], take);
  const path = `shop/src/${name}.ts`;
  return {
    prompt: `The ${name} test fails on rounding. Fix it and commit.`,
    speaker: { agent: "coder" },
    steps: [
      exec("cd shop && npm test", `FAIL src/${name}.test.ts: expected 19.99, got 19.990000000000002`, {
        durationMs: 2600,
      }),
      [
        read(path, "export const total = (cents: number) => cents * 0.01;"),
        read(`shop/src/${name}.test.ts`, "expect(total(1999)).toBe(19.99);"),
        exec('grep -rn "total(" shop/src', `shop/src/checkout.ts:14:  const due = total(${name}.cents);`, {
          durationMs: 300,
        }),
      ],
      step("edit", { path, edits: [{ oldText: "cents * 0.01", newText: "cents / 100" }] }, "Replaced 1 block."),
      exec("cd shop && npm test", "42 passed", { durationMs: 2400 }),
      exec(`cd shop && git commit -am "Round the ${name} total"`, "1 file changed", { durationMs: 200 }),
    ],
  };
};

const writeAReport: Takes = (take) => {
  const region = pick(["north", "south", "east", "west"], take);
  return {
    prompt: `Sum up this week's sales in the ${region} and write me a short report.`,
    steps: [
      read(`sales/${region}.xlsx`, "", { error: `File not found: sales/${region}.xlsx` }),
      exec("ls sales", "east.csv\nnorth.csv\nsouth.csv\nwest.csv"),
      exec(`awk -F, '{ sum += $3 } END { print sum }' sales/${region}.csv`, "18420", { durationMs: 150 }),
      write(`reports/${region}.md`, `# Sales, ${region}\n\n18,420 this week, up 6%.\n`),
    ],
  };
};

const research: Takes = (take) => {
  const topic = pick(["label printers", "parcel rates", "card readers"], take);
  const url = `https://reviews.example.com/${topic.replace(" ", "-")}`;
  return {
    prompt: `Have a helper compare ${topic}, and keep its findings in my notes.`,
    steps: [
      {
        task: `Compare ${topic} for a small shop.`,
        steps: [
          step("web_search", { query: `best ${topic} for a small shop` }, `1. ${url}`, { durationMs: 1200 }),
          fetched(url, "We tried five. The cheapest did as well as the dearest."),
        ],
        report: "The cheapest of five did as well as the dearest.",
      },
      write(`notes/${topic.replace(" ", "-")}.md`, "The cheapest of five did as well as the dearest.\n"),
    ],
  };
};

export const EVERYDAY: Takes[] = [fixATest, writeAReport, research];
