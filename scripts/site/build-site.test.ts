import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "#testing/scratch.ts";
import { buildSite } from "./build-site.ts";

function site(files) {
  const [root, out] = [scratchFolder(), scratchFolder()];
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return { out, dead: buildSite(root, out), read: (path) => readFileSync(join(out, path), "utf8") };
}

test("links lead to pages, headings, files and folders", () => {
  const { out, dead, read } = site({
    "README.md": "# Home\n[a](docs/a.md#快速开始) [web](https://example.com/x.md) [packs](examples/)",
    "docs/a.md": '# A\n## 快速开始\n[home](../README.md) <img src="shot.png">\n\n`<a href="code.md">`',
    "docs/shot.png": "",
    "examples/pack.yaml": "",
  });
  expect(dead).toEqual([]);
  expect(read("index.html")).toContain(`href="${encodeURI("docs/a.html#快速开始")}"`);
  expect(read("index.html")).toContain('href="https://example.com/x.md"');
  expect(read("docs/a.html")).toContain('<a href="../index.html">home</a>');
  expect(read("examples/files.html")).toContain('href="pack.yaml"');
  expect(existsSync(join(out, "docs/shot.png"))).toBe(true);
});

test.for(["b.md", "a.md#gone", "#gone", "shot.png", "../../outside"])("a link to %s is dead", (link) => {
  expect(site({ "docs/a.md": `# A\n[x](${link})` }).dead).toEqual([`docs/a.md: ${link}`]);
});
