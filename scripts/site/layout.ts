import { posix } from "node:path";

export const STYLE_SHEET = "site.css";

export interface Page {
  /** From the site's root. */
  url: string;
  /** As HTML, like `body`. */
  title: string;
  body: string;
  chinese: boolean;
}

export function layOut({ url, title, body, chinese }: Page, menu: Page[]): string {
  const to = (target: string): string => posix.relative(posix.dirname(url), target);
  const entries = menu.map((page) => {
    const current = page.url === url ? ' aria-current="page"' : "";
    return `<a href="${to(page.url)}"${current}>${page.chinese ? "中文" : page.title}</a>`;
  });
  return `<!doctype html>
<html lang="${chinese ? "zh-CN" : "en"}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="stylesheet" href="${to(STYLE_SHEET)}">
<main>${body}</main>
<nav aria-label="Manual">${entries.join("\n")}</nav>
</html>
`;
}
