import { join } from "node:path";
import { type Bilingual, type Change, type SecretChange, shortName } from "#model/scan.ts";
import type { Config } from "#openclaw/config/read.ts";
import { keyOf, type Setting } from "#openclaw/config/setting.ts";
import { fill } from "./phrases.ts";

export function set({ path, file, line }: Setting, value: unknown): Change {
  return { op: "set", path, value, file, line };
}

export function unset({ path, file, line }: Setting): Change {
  return { op: "unset", path, file, line };
}

/** Takes an entry out of its list, in the file that wrote it: an include cannot undo another's entry. */
export function remove(entry: Setting): Change {
  const { path, file, line } = entry;
  return { op: "remove", path: path.slice(0, -1), value: entry.template ?? entry.value, file, line };
}

export function replace(entry: Setting, value: unknown): Change[] {
  return [remove(entry), { ...remove(entry), op: "add", value }];
}

export function removeWildcards(list: Setting): Change[] {
  return list.children.filter(({ text }) => text?.trim() === "*").map(remove);
}

const CHANGE_WORDS: Record<Change["op"], Bilingual> = {
  set: { en: "{place}: set {key} to {value}", zh: "{place}：将 {key} 设为 {value}" },
  unset: { en: "{place}: delete {key}", zh: "{place}：删除 {key}" },
  add: { en: "{place}: add {value} to {key}", zh: "{place}：向 {key} 添加 {value}" },
  remove: { en: "{place}: remove {value} from {key}", zh: "{place}：从 {key} 中移除 {value}" },
};
const NEW_SECRET = {
  en: "{place}: set {variable} to the output of: openssl rand -hex 32",
  zh: "{place}：将 {variable} 设为此命令的输出：openssl rand -hex 32",
};
const MOVED_SECRET = {
  en: "{place}: set {variable} to the value of {key}",
  zh: "{place}：将 {variable} 设为 {key} 的现值",
};

export function stepsFor(secrets: SecretChange[], changes: Change[], config: Config): Bilingual[] {
  const dotenv = shortName(join(config.stateDir, ".env"), config.file);
  return [
    ...secrets.map(({ variable, from }) =>
      fill(from ? MOVED_SECRET : NEW_SECRET, { place: dotenv, variable, key: keyOf(from ?? []) }),
    ),
    ...changes.map(({ op, path, value = null, file, line }) => {
      const place = `${shortName(file, config.file)}:${line}`;
      return fill(CHANGE_WORDS[op], { place, key: keyOf(path), value: JSON.stringify(value) });
    }),
  ];
}
