import { dirname } from "node:path";
import { type Config, readConfig } from "#openclaw/config/read.ts";
import type { Services } from "./services.ts";

const POLL_MS = 2000;

/** The config that the server looks at. The demo's sees none of this machine's variables or files. */
export function servedConfig({ options: { configFile, demo } }: Pick<Services, "options">): Config {
  return demo && configFile ? readConfig(configFile, { HOME: dirname(configFile) }) : readConfig(configFile);
}

/**
 * Hands the config to `look` every few seconds while there is one. Polling also sees includes, `.env` files, and
 * editors that replace a file.
 */
export function watchConfig(services: Pick<Services, "options" | "closing">, look: (config: Config) => unknown): void {
  let lastFault = "";
  const timer = setTimeout(async () => {
    try {
      const config = servedConfig(services);
      if (config.problem?.code !== "unreadable") await look(config);
      lastFault = "";
    } catch (error) {
      if (String(error) !== lastFault) console.error(`The config could not be followed: ${error}`);
      lastFault = String(error);
    }
    if (!services.closing.aborted) timer.refresh();
  }, POLL_MS).unref();
  services.closing.addEventListener("abort", () => clearTimeout(timer));
}
