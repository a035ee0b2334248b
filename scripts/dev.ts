// Serves the dashboard with hot reload, in front of the real server of the data folder, or of the demo with `--demo`.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import prefresh from "@prefresh/vite";
import { createServer } from "vite";
import { SELF } from "#cli/self.ts";

const command = process.argv.includes("--demo") ? ["demo", "--port", "0"] : ["open"];
// `open` joins a server that already runs, and otherwise serves until this script ends.
const guard = spawn(process.execPath, [SELF.cli, ...command, "--no-browser"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => guard.kill());

let link: URL | undefined;
for await (const line of createInterface(guard.stdout)) {
  const address = /http:\/\/localhost:\d+\S*/.exec(line)?.[0];
  if (!address || !(command[0] === "demo" || address.includes("#"))) continue;
  link = new URL(address);
  break;
}
if (!link) process.exit(1);
guard.stdout.resume();

// The Host header passes unchanged, so that the server takes this page for its own origin.
const proxy = { "/api": { target: `http://127.0.0.1:${link.port}` } };
const vite = await (
  await createServer({
    plugins: [await prefresh()],
    oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
    server: { proxy },
  })
).listen();
console.log(`The dashboard, with hot reload: ${vite.resolvedUrls?.local[0]}${link.hash}`);
