import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { follow } from "#journal/reader.ts";
import plugin from "#plugin/index.ts";
import { scratchFolder } from "./scratch.ts";

/** The plugin under the stand-in host, on a scratch data folder that starts with `files`. */
export function testPlugin({ files = {}, ...options }: Record<string, unknown> = {}) {
  const folder = dataFolder(join(scratchFolder(), "guard"));
  for (const [name, text] of Object.entries(files as Record<string, string>)) {
    mkdirSync(dirname(join(folder.root, name)), { recursive: true });
    writeFileSync(join(folder.root, name), text);
  }
  const host = new StandInHost(plugin, { dataFolder: folder.root, ...options });
  onTestFinished(() => host.stop());
  return {
    host,
    folder,
    /** The bodies of the journal's records of one type, once pending writes are out. */
    async recorded(type: string) {
      await new Promise(setImmediate);
      return [...follow(folder.journal, {})].flatMap(({ record }) => (record?.type === type ? [record.body] : []));
    },
  };
}
