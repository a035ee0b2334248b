import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { dataFolder } from "#guard/data-folder.ts";
import { freshHeartbeats } from "#guard/heartbeats.ts";
import plugin from "#plugin/index.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { EVERYDAY } from "./everyday.ts";
import { download, grant, guest, habit, hijack, leak, nightly, slip, unanswered } from "./incidents.ts";
import { Player } from "./player.ts";
import { DEMO_HOME, DEMO_WORKSPACE } from "./script.ts";
import { StandInHost } from "./stand-in-host.ts";
import { Story } from "./story.ts";

const startHost = (root = scratchFolder()) => new StandInHost(plugin, { dataFolder: root, workspace: DEMO_WORKSPACE });

beforeEach(() => void vi.stubEnv("HOME", DEMO_HOME));
afterEach(() => void vi.unstubAllEnvs());

test("every scene gets the verdicts that the story tells, take after take", async () => {
  const host = await new Story().playPast(startHost);
  const player = new Player(host, async () => {});
  const verdicts = async (scene) => (await player.play(scene)).map(({ verdict }) => verdict).join(" ");
  const told = [
    [slip, "allow block"],
    [leak, `${"allow ".repeat(9)}ask allow ask allow block`],
    [habit, "ask"],
    [hijack, "allow allow ask"],
    [guest, "allow ask"],
    [nightly, "allow ask"],
    [download, "allow"],
    [grant, "allow allow"],
    [unanswered, "ask"],
  ];
  for (let take = 10; take < 22; take++) {
    const played = [];
    for (const [scene] of told) played.push([scene, await verdicts(scene(take))]);
    expect(played).toEqual(told);
    for (const scene of EVERYDAY) expect(await verdicts(scene(take))).toMatch(/^(allow ?)+$/);
  }
  host.stop();
  expect(host.log).toEqual([]);
});

test("the demo opens guarded, though its guard started on a clock that was set back", async () => {
  const folder = dataFolder(scratchFolder());
  const host = await new Story().playPast(() => startHost(folder.root));
  expect(freshHeartbeats(folder)).toMatchObject([{ gateway: true }]);
  host.stop();
});
