import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { DEMO_HOME, DEMO_WORKSPACE } from "#cli/demo/script.ts";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { APPROVAL_SECONDS, Story } from "#cli/demo/story.ts";
import { ownCommand, SELF } from "#cli/self.ts";
import { noBrowserOption, portOption, showInBrowser, untilStopped } from "#cli/serving.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { DEFAULT_PORT, PRODUCT } from "#model/product.ts";
import { locatorsInForce } from "#openclaw/command-line.ts";
import { startServer } from "#server/serve.ts";

export default new Command("demo")
  .description("play scripted tool calls through the real guard, in a temporary folder; nothing is executed")
  .addOption(portOption)
  .addOption(noBrowserOption)
  .action(async ({ port = DEFAULT_PORT, browser }: { port?: number; browser: boolean }) => {
    const stopped = untilStopped();
    const command = ownCommand();
    const { default: plugin } = await import(/* @vite-ignore */ pathToFileURL(join(SELF.plugin, "index.js")).href);
    // From here on, nothing in this process can find the user's OpenClaw or data folder.
    for (const [name] of locatorsInForce()) delete process.env[name];
    process.env.OPENCLAW_HOME = DEMO_HOME;

    await using cleanUp = new AsyncDisposableStack();
    const folder = dataFolder(cleanUp.use(mkdtempDisposableSync(join(tmpdir(), `${PRODUCT}-demo-`))).path);
    writeFileSync(folder.settings, `approval_timeout_seconds: ${APPROVAL_SECONDS}\n`);
    const configFile = join(SELF.examples, "sample-openclaw.json5");
    const server = await startServer({ folder, port, assets: SELF.dashboard, command, configFile, demo: true });
    cleanUp.defer(() => server.close());

    const url = `http://localhost:${server.port}`;
    console.log(`The demo is at ${url}\nIts calls are scripted and never executed, and it reads none of your data.\n`);
    await showInBrowser(url, server.port, browser);

    // The browser needed the real home folder, which the plugin must never see.
    Object.assign(process.env, { HOME: DEMO_HOME, USERPROFILE: DEMO_HOME });
    const story = new Story();
    const host = await story.playPast(
      () => new StandInHost(plugin, { dataFolder: folder.root, workspace: DEMO_WORKSPACE }),
    );
    cleanUp.defer(() => host.stop());
    const playing = cleanUp.adopt(new AbortController(), (controller) => controller.abort());
    console.log(`To guard a real OpenClaw, press Ctrl-C and run: ${command} run`);
    await Promise.race([stopped, story.playOn(host, playing.signal)]);
  });
