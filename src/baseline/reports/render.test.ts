import { expect, test } from "vitest";
import { reportOf } from "#baseline/report.ts";
import { scan } from "#baseline/scan.ts";
import { CARELESS, configOf } from "#testing/configs.ts";
import { sarifErrors, textOfPdf } from "#testing/reports.ts";
import { render } from "./render.ts";
import { toText } from "./text.ts";

const HOSTILE = "<script>alert(1)</script>\u202e\u001b[2J龙虾Ж";
const config = { ...CARELESS, channels: { ...CARELESS.channels, discord: { guilds: { [HOSTILE]: {} } } } };
const reportIn = async (language) => reportOf(await scan(configOf(config), { configOnly: true }), language);

test.each([
  ["en", "Anyone can message an agent"],
  ["zh", "任何人都能私聊智能体"],
])("every format in %s holds the findings and no secret", async (language, title) => {
  const report = await reportIn(language);
  const [json, html, sarif, pdf] = await Promise.all(
    ["json", "html", "sarif", "pdf"].map((format) => render(report, format)),
  );
  const [terminal, drawn] = [toText(report, false), await textOfPdf(pdf)];
  for (const text of [json, html, sarif, drawn, terminal]) {
    expect(text).toContain(title);
    expect(text).toContain("龙虾");
    expect(text).not.toMatch(/letmein|planted-bot-secret|undefined|\{(?:agent|way|ways|key|place)\}/);
  }
  for (const text of [html, terminal, drawn]) for (const raw of ["\u202e", "\u001b"]) expect(text).not.toContain(raw);
  expect(html).not.toContain("<script");
  // Only the config's own strange characters are spelt out: the font has every one of ours.
  expect(new Set(drawn.match(/\\u\{\w+\}/g))).toEqual(new Set(["\\u{202e}", "\\u{1b}", "\\u{416}"]));
  expect(sarifErrors(JSON.parse(sarif))).toEqual([]);
});

test("the SARIF schema refuses a wrong level", async () => {
  const log = JSON.parse(await render(await reportIn("en"), "sarif"));
  log.runs[0].results[0].level = "critical";
  expect(sarifErrors(log)).not.toEqual([]);
});
