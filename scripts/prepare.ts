// npm runs this before it packs the package, also in its temporary clone of a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join, sep } from "node:path";
import { PRODUCT } from "#model/product.ts";

/**
 * To prepare a clone for `npm install --global`, npm 11 installs the clone itself globally, as a link. It would then
 * unpack the package through that link and delete the clone, leaving a command that does not exist.
 * A link that the user made with `npm link` leads outside npm's cache, and stays.
 */
function dropLinkIntoCache(): void {
  const here = realpathSync(".");
  const { npm_config_cache: cache = "", npm_config_prefix: prefix = "" } = process.env;
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", PRODUCT);
  const inCache = existsSync(cache) && here.startsWith(realpathSync(cache) + sep);
  if (!inCache || !existsSync(place) || realpathSync(place) !== here) return;
  unlinkSync(place);
  mkdirSync(place);
}

if (!existsSync("node_modules")) await import("./install.ts");
await import("./build.ts");
dropLinkIntoCache();
