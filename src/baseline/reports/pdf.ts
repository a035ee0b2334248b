import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import type { Report } from "#model/scan.ts";
import { COLOURS, type Entry, type Label, type Outline, outlineOf } from "./outline.ts";
import { reportFont } from "./pdf-font.ts";

const MARGIN = 52;
const LABEL_WIDTH = 62;
const INK = "#1a1f27";
const MUTED = "#586271";
const LINE = "#e1e5ea";
const SUNKEN = "#f3f5f7";

interface Style {
  size?: number;
  colour?: string;
  bold?: boolean;
  /** From the left margin. */
  indent?: number;
  /** Space above. */
  gap?: number;
  shaded?: boolean;
}

type Paragraph = [text: string, style: Style];

/** Lays paragraphs down the pages. */
class Pages {
  readonly pdf: PDFKit.PDFDocument;

  constructor(title: string, lang: string) {
    // pdfkit takes a font's bytes here too, and then loads none of its own.
    const font = reportFont() as unknown as string;
    this.pdf = new PDFDocument({ size: "A4", margin: MARGIN, font, lang, bufferPages: true, info: { Title: title } });
  }

  get width(): number {
    return this.pdf.page.width - 2 * MARGIN;
  }

  /** Starts a new page if that keeps `paragraphs` together, and gives the height where they will start. */
  makeRoom(paragraphs: Paragraph[], extra = 0): number {
    const height = paragraphs.reduce(
      (sum, [text, style]) => sum + this.#heightOf(text, style) + (style.gap ?? 0),
      extra,
    );
    const { pdf } = this;
    if (pdf.y + Math.min(height, pdf.page.height / 2) > pdf.page.maxY()) pdf.addPage();
    return pdf.y;
  }

  write(text: string, style: Style = {}): void {
    const { size = 9, colour = INK, bold = false, indent = 0, gap = 0, shaded } = style;
    const { pdf } = this;
    pdf.y += gap;
    if (shaded) {
      const top = this.makeRoom([[text, style]]);
      pdf.rect(MARGIN + indent - 5, top - 1.5, this.width - indent + 5, this.#heightOf(text, style) + 3).fill(SUNKEN);
    }
    // The one face has no bold, so an outline stands in for it.
    pdf
      .fontSize(size)
      .fillColor(colour)
      .strokeColor(colour)
      .lineWidth(size / 32);
    pdf.text(this.#drawable(text), MARGIN + indent, pdf.y, {
      width: this.width - indent,
      fill: true,
      stroke: bold,
    });
  }

  /** A coloured label in the margin column, and paragraphs beside it. */
  row({ text, tone }: Label, paragraphs: Paragraph[], gap: number): void {
    const { pdf } = this;
    const indented = paragraphs.map(
      ([text, style]): Paragraph => [text, { ...style, indent: LABEL_WIDTH + (style.indent ?? 0) }],
    );
    const top = this.makeRoom(indented, 2 * gap) + gap;
    pdf
      .moveTo(MARGIN, pdf.y)
      .lineTo(MARGIN + this.width, pdf.y)
      .lineWidth(0.5)
      .stroke(LINE);
    pdf.y = top + ((paragraphs[0]?.[1].size ?? 9) - 9);
    this.write(text, { colour: COLOURS[tone], bold: true });
    pdf.y = top;
    for (const paragraph of indented) this.write(...paragraph);
    pdf.y += gap;
  }

  heading(text: string): void {
    this.makeRoom([], 130);
    this.write(text, { size: 13, bold: true, gap: 16 });
    this.pdf.y += 5;
  }

  #heightOf(text: string, { size = 9, indent = 0 }: Style): number {
    return this.pdf.fontSize(size).heightOfString(this.#drawable(text), { width: this.width - indent });
  }

  /** A character that the font lacks is spelt out, so that it is not lost. */
  #drawable(text: string): string {
    const { font } = (this.pdf as unknown as { _font: { font: { hasGlyphForCodePoint(code: number): boolean } } })
      ._font;
    return text.replace(/[^ -~\n]/gu, (char) => {
      const code = char.codePointAt(0) ?? 0;
      return font.hasGlyphForCodePoint(code) ? char : (STAND_INS[char] ?? `\\u{${code.toString(16)}}`);
    });
  }
}

const STAND_INS: Record<string, string> = { "‹": "<", "›": ">", "→": "->" };

function paragraphsOf(entry: Entry, change: string): Paragraph[] {
  return [
    [entry.title, { size: 11, bold: true }],
    [entry.id, { size: 8, colour: MUTED }],
    [entry.why, { gap: 3 }],
    ...entry.evidence.flatMap(({ setting, origin, note }): Paragraph[] => [
      [setting, { size: 8.5, gap: 5, indent: 5, shaded: true }],
      [[origin, note].filter(Boolean).join(" — "), { size: 8, colour: MUTED, indent: 5, gap: 2 }],
    ]),
    [change, { bold: true, gap: 6 }],
    [entry.advice, {}],
    ...entry.steps.map(
      (step, index): Paragraph => [step, { size: 8.5, gap: index ? 2.5 : 5, indent: 5, shaded: true }],
    ),
    ...entry.terms.map(
      ([name, text], index): Paragraph => [`${name} · ${text}`, { size: 8, colour: MUTED, gap: index ? 1 : 5 }],
    ),
  ];
}

function drawCounts(pages: Pages, counts: Outline["counts"]): void {
  const { pdf } = pages;
  const top = pdf.y + 14;
  const step = (pages.width + 8) / counts.length;
  for (const [index, { text, tone, count }] of counts.entries()) {
    pdf
      .roundedRect(MARGIN + index * step, top, step - 8, 52, 4)
      .lineWidth(0.75)
      .stroke(LINE);
    pdf.y = top + 4;
    pages.write(String(count), {
      size: 19,
      bold: true,
      colour: count > 0 ? COLOURS[tone] : MUTED,
      indent: index * step + 10,
    });
    pages.write(text, { colour: MUTED, indent: index * step + 10 });
  }
  pdf.y = top + 52;
}

export function toPdf(report: Report): Promise<Buffer> {
  const { title, subtitle, counts, ladder, findings, rest } = outlineOf(report);
  const pages = new Pages(title, report.language);
  pages.write(title, { size: 20, bold: true });
  pages.write(subtitle, { colour: MUTED });
  drawCounts(pages, counts);

  pages.heading(ladder.heading);
  for (const { label, title, next } of ladder.steps) {
    pages.row(label, [[next ? `${title} (${next})` : title, { bold: next !== undefined }]], 4);
  }
  pages.heading(findings.heading);
  if (findings.entries.length === 0) pages.write(findings.empty);
  for (const entry of findings.entries) pages.row(entry.label, paragraphsOf(entry, findings.change), 10);
  for (const { heading, rows } of rest) {
    pages.heading(heading);
    for (const { label, titles, reason } of rows) {
      const why: Paragraph[] = reason ? [[reason, { size: 8, colour: MUTED }]] : [];
      pages.row(label, [[titles.join(" · "), {}], ...why], 3);
    }
  }

  const { pdf } = pages;
  const { count } = pdf.bufferedPageRange();
  for (let page = 0; page < count; page++) {
    pdf.switchToPage(page);
    pdf.page.margins.bottom = 0;
    pdf.y = pdf.page.height - 36;
    pages.write(`${title} · ${page + 1} / ${count}`, { size: 7.5, colour: MUTED });
  }
  pdf.end();
  return buffer(pdf);
}
