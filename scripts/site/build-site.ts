import { cpSync, existsSync, globSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { layOut, type Page, STYLE_SHEET } from "./layout.ts";

const HOME = "README.md";
const LINK = /(?<= (?:href|src)=")[^"]*/g;
const EXTERNAL = /^[a-z]+:|^\/\//i;

const markdown = new Marked(gfmHeadingId());

/** Builds the Markdown under `root` as a site in `out`, with the files that it links to. Returns the dead links. */
export function buildSite(root: string, out: string): string[] {
  const sources = globSync(["*.md", "docs/**/*.md"], { cwd: root }).map((path) => path.replaceAll("\\", "/"));
  const pages = new Map(sources.sort().map((path) => [path, render(path, readFileSync(join(root, path), "utf8"))]));
  // The README's order of mention is the manual's.
  const mentioned = (pages.get(HOME)?.body.match(LINK) ?? []).map((link) => follow(HOME, link).path);
  const menu = [...new Set([HOME, ...mentioned, ...sources])].flatMap((path) => pages.get(path) ?? []);

  const dead: string[] = [];
  const publish = (from: string, link: string): string => {
    if (EXTERNAL.test(link)) return link;
    const { path, anchor } = follow(from, link);
    const page = pages.get(path);
    const exists = !path.startsWith("..") && existsSync(join(root, path));
    if (!exists || (page && anchor && !page.body.includes(` id="${anchor}"`))) {
      dead.push(`${from}: ${link}`);
      return link;
    }
    const url = posix.relative(posix.dirname(from), page?.url ?? copy(path));
    return encodeURI(anchor ? `${url}#${anchor}` : url);
  };
  /** A static host lists no folder, so one that is linked to gets a page. */
  const copy = (path: string): string => {
    cpSync(join(root, path), join(out, path), { recursive: true });
    if (!statSync(join(root, path)).isDirectory()) return path;
    const files = readdirSync(join(root, path), { recursive: true, encoding: "utf8" })
      .filter((name) => statSync(join(root, path, name)).isFile())
      .map((name) => `- [${name}](<${name}>)`);
    const listing = render(posix.join(path, "files.md"), `# ${path}\n\n${files.join("\n")}`);
    write(listing);
    return listing.url;
  };
  const write = (page: Page): void => {
    mkdirSync(dirname(join(out, page.url)), { recursive: true });
    writeFileSync(join(out, page.url), layOut(page, menu));
  };

  for (const [path, page] of pages) write({ ...page, body: page.body.replace(LINK, (link) => publish(path, link)) });
  cpSync(join(import.meta.dirname, STYLE_SHEET), join(out, STYLE_SHEET));
  return dead;
}

function render(path: string, source: string): Page {
  const body = markdown.parse(source, { async: false });
  const title = /<h1.*?>(.*?)<\/h1>/.exec(body)?.[1]?.replace(/<.*?>/g, "") ?? path;
  const url = path === HOME ? "index.html" : path.replace(/\.md$/, ".html");
  return { url, title, body, chinese: /\.zh\b/.test(path) };
}

/** Where a link leads, from the root. */
function follow(from: string, link: string): { path: string; anchor?: string } {
  const [target, anchor] = decodeURI(link).split("#");
  return { path: target ? posix.join(posix.dirname(from), target) : from, anchor };
}
