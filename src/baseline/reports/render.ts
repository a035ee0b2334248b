import type { Report, ReportFormat } from "#model/scan.ts";
import { toHtml } from "./html.ts";
import { toSarif } from "./sarif.ts";

export const MEDIA_TYPES: Record<ReportFormat, string> = {
  json: "application/json",
  html: "text/html; charset=utf-8",
  pdf: "application/pdf",
  sarif: "application/sarif+json",
};

export async function render(report: Report, format: ReportFormat): Promise<string | Buffer> {
  if (format === "html") return toHtml(report);
  // The PDF's library and font are large, so they load only when they are needed.
  if (format === "pdf") return (await import("./pdf.ts")).toPdf(report);
  return `${JSON.stringify(format === "sarif" ? toSarif(report) : report, null, 2)}\n`;
}
