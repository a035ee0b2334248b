import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { PRODUCT } from "#model/product.ts";

// npm runs this before it packs the package, also in its temporary clone of a git URL.

/**
 * To prepare a clone for `npm install --global`, npm 11 installs the clone itself globally, as a link. It would then
 * unpack the package through that link and delete the clone, leaving a command that does not exist.
 */
function dropLinkToClone(): void {
  const { _PACOTE_NO_PREPARE_: inClone, npm_config_global_prefix: prefix = "" } = process.env;
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", PRODUCT);
  if (!inClone || !existsSync(place) || realpathSync(place) !== realpathSync(".")) return;
  unlinkSync(place);
  mkdirSync(place);
}

if (!existsSync("node_modules")) await import("./install.ts");
await import("./build.ts");
dropLinkToClone();
