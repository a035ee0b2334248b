import { html, raw } from "hono/html";
import type { Report } from "#model/scan.ts";
import { COLOURS, type Entry, type Label, outlineOf } from "./outline.ts";

type Markup = ReturnType<typeof html>;

const STYLE = `
body { max-width: 56rem; margin: 2.5rem auto; padding: 0 1.25rem; color: #1a1f27; background: #fff; overflow-wrap: anywhere;
  font: 14px/1.55 -apple-system, "Segoe UI", Roboto, "Liberation Sans", "PingFang SC", "Microsoft YaHei", sans-serif }
h1 { margin: 0; font-size: 1.7rem } h2 { margin: 2rem 0 .6rem; font-size: 1.15rem } h3 { margin: 0; font-size: 1rem }
h4 { margin: .9rem 0 0; font-size: inherit } p { margin: .3rem 0 } ul { margin: 0; padding: 0; list-style: none }
code, pre { font: 12.5px/1.55 ui-monospace, Menlo, Consolas, monospace }
pre { margin: .4rem 0; padding: .6rem .8rem; border-radius: 6px; background: #f3f5f7; white-space: pre-wrap }
small, .muted { color: #586271 }
.counts { display: flex; gap: .75rem; margin-top: 1.25rem }
.counts li { flex: 1; padding: .6rem .9rem; border: 1px solid #e1e5ea; border-radius: 6px }
.counts b { display: block; color: var(--tone); font-size: 1.6rem; line-height: 1.2 }
.rows li { display: flex; gap: .75rem; align-items: baseline; padding: .35rem 0; border-top: 1px solid #e1e5ea }
.label { flex: none; min-width: 5.5em; color: var(--tone); font-weight: 600 }
article { margin: .9rem 0; padding: .2rem 0 .2rem 1rem; border-left: 3px solid var(--tone); break-inside: avoid }
article .label { margin-right: .5em } article li { margin: .4rem 0 }
${Object.entries(COLOURS)
  .map(([tone, colour]) => `.${tone} { --tone: ${colour} }`)
  .join(" ")}`;

function label({ tone, text }: Label): Markup {
  return html`<span class="label ${tone}">${text}</span>`;
}

function article(entry: Entry, change: string): Markup {
  return html`<article class="${entry.label.tone}" id="${entry.id}">
<h3>${label(entry.label)} ${entry.title} <small><code>${entry.id}</code></small></h3>
<p>${entry.why}</p>
<ul>${entry.evidence.map(({ setting, origin, note }) => html`<li><code>${setting}</code> <small>${origin}</small><br>${note}</li>`)}</ul>
<h4>${change}</h4>
<p>${entry.advice}</p>
${entry.steps.length > 0 && html`<pre>${entry.steps.join("\n")}</pre>`}
${entry.terms.map(([name, text]) => html`<p class="muted"><b>${name}</b> · ${text}</p>`)}
</article>`;
}

/** One file that loads nothing and runs nothing. */
export async function toHtml(report: Report): Promise<string> {
  const { title, subtitle, counts, ladder, findings, rest } = outlineOf(report);
  const page = await html`<!doctype html>
<html lang="${report.language === "zh" ? "zh-CN" : "en"}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<main>
<h1>${title}</h1>
<p class="muted">${subtitle}</p>
<ul class="counts">${counts.map(({ tone, text, count }) => html`<li class="${count > 0 ? tone : "info"}"><b>${count}</b>${text}</li>`)}</ul>
<h2>${ladder.heading}</h2>
<ul class="rows">${ladder.steps.map((step) => html`<li>${label(step.label)}<span>${step.title} ${step.next && html`<b>← ${step.next}</b>`}</span></li>`)}</ul>
<h2>${findings.heading}</h2>
${findings.entries.length > 0 ? findings.entries.map((entry) => article(entry, findings.change)) : html`<p>${findings.empty}</p>`}
${rest.map(
  ({ heading, rows }) => html`<h2>${heading}</h2>
<ul class="rows">${rows.map((row) => html`<li>${label(row.label)}<span>${row.titles.join(" · ")}<br><small>${row.reason}</small></span></li>`)}</ul>`,
)}
</main>
</html>
`;
  return page.toString();
}
