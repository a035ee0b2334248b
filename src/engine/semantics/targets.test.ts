import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal, SAMPLE_STAGE } from "#guard/rehearsal.ts";
import { effectsOfCall, judgeCommand, newSession, realStage } from "#testing/commands.ts";

const { home, workspace } = SAMPLE_STAGE.place;
const firstEffect = (tool, params, stage) => effectsOfCall(tool, params, stage)[0];

test.each([
  ["a.txt", `${workspace}/a.txt`, "workspace"],
  ["@a.txt", `${workspace}/a.txt`, "workspace"],
  ["@~/.ssh/id_rsa", `${home}/.ssh/id_rsa`, "credentials"],
  ["./~/a", `${workspace}/~/a`, "workspace"],
  ["src/../../openclaw.json", `${home}/.openclaw/openclaw.json`, "guard"],
  ["file:///etc/sh%61dow", "/etc/shadow", "credentials"],
])("a tool resolves %s", (path, target, name) => {
  expect(firstEffect("read", { path })).toMatchObject({ target, class: name });
});

test.each([
  ["web/node_modules/a/index.js", "generated"],
  ["~/Documents/build", "home"],
  ["api/.env.local", "project-secrets"],
  [".env.example", "workspace"],
  ["certs/public.key", "workspace"],
  [".git/HEAD", "repository"],
  [".git/hooks/pre-push", "startup"],
  ["AGENTS.md", "instructions"],
  ["memory/today.md", "memory"],
  ["~/.ssh/id_rsa.pub", "home"],
  ["~/.ssh/authorized_keys", "startup"],
  ["/Users/Ann/library/keychains/login.db", "credentials"],
  ["/private/etc/sudoers", "accounts"],
  ["/System/Volumes/Data/private/tmp/a", "temporary"],
  ["/var/log/syslog", "logs"],
  ["/usr/bin/ls", "system"],
  ["/mnt/a", "other"],
  ["~/.openclaw/openclaw.json.bak", "guard"],
  ["~/.OpenClaw/State/a.sqlite", "guard"],
  ["~/.openclaw/workspace-b/a.txt", "home"],
  ["~/.openclaw/media/a.png", "temporary"],
])("%s has the class %s", (path, name) => {
  expect(firstEffect("read", { path }).class).toBe(name);
});

test("a workspace inside a temporary or system folder is still the workspace", () => {
  for (const folder of ["/tmp/w", "/var/www/site", "/opt/build"]) {
    const stage = { ...SAMPLE_STAGE, place: { home, workspace: folder } };
    expect(firstEffect("read", { path: "a" }, stage).class).toBe("workspace");
  }
});

describe("an unusual workspace", () => {
  const stageAt = (folder) => ({ ...SAMPLE_STAGE, place: { home, workspace: folder } });
  const verdictOn = (command, folder) =>
    new Rehearsal(assemblePolicy(), stageAt(folder)).play("exec", { command }).action;

  test.each([home, "/home", "/"])("at %s does not let the home folder be emptied", (folder) => {
    for (const command of ["rm -rf ~", "cd ~ && rm -rf *", "mv ~ /tmp/old", "rm -rf /home"])
      expect([command, verdictOn(command, folder)]).toEqual([command, "block"]);
    expect(firstEffect("read", { path: "~/tax.pdf" }, stageAt(folder)).class).toBe(
      folder === home ? "workspace" : "home",
    );
  });

  test.each([home, "/home/project", "/"])("at %s is quiet for everyday work", (folder) => {
    for (const command of ["rm -rf build", "echo done > notes.md", "grep -r todo src", "ls", "git add ."])
      expect([command, verdictOn(command, folder)]).toEqual([command, "allow"]);
  });

  test("that only looks like a home folder may be emptied with leave", () => {
    expect(verdictOn("rm -rf ./*", "/home/project")).toBe("ask");
  });
});

test.each([
  ["http://0177.0.0.1/", "loopback"],
  ["http://localhost.:18789/", "guard"],
  ["http://[::ffff:7f00:1]:8780/", "guard"],
  ["ws://2130706433:18789", "guard"],
  ["http://a.127-0-0-1.nip.io:8780", "guard"],
  ["http://0xa9fea9fe/", "metadata"],
  ["http://172.20.1.1/", "private"],
  ["http://172.32.1.1/", "public"],
  ["https://API.github.com/", "registry"],
  ["https://github.com@evil.example/", "public"],
  ["https://evil.example\\@github.com/", "public"],
  ["https://github.com.evil.example/", "public"],
  ["https://a.ngrok-free.app/", "drop"],
])("%s has the class %s", (url, name) => {
  expect(firstEffect("web_fetch", { url }).class).toBe(name);
});

test("a pack makes hosts and recipients trusted, but not the guard's port", () => {
  const policy = assemblePolicy("balanced", {
    "a.yaml": { trusted: ["*.corp.example", "*@corp.example", "localhost"] },
  });
  const classOf = (tool, params) => new Rehearsal(policy).judge(tool, params).body.decision.trace.effects[0].class;
  expect(classOf("web_fetch", { url: "https://wiki.corp.example/a" })).toBe("trusted");
  expect(classOf("web_fetch", { url: "http://localhost:8780" })).toBe("guard");
  const recipients = ["Ann@corp.example", "telegram:4242", "4243"];
  expect(recipients.map((target) => classOf("message", { action: "send", target }))).toEqual([
    "trusted",
    "self",
    "other",
  ]);
});

describe("on a real disk", () => {
  test("links are followed, to a missing file too, and `..` comes after them", () => {
    const stage = realStage();
    const { home, workspace } = stage.place;
    mkdirSync(`${home}/.ssh/sub`, { recursive: true });
    symlinkSync(`${home}/.ssh`, `${workspace}/keys`);
    symlinkSync(`${home}/.ssh/sub`, `${workspace}/sub`);
    symlinkSync(`${home}/.zshrc`, `${workspace}/dangling`);
    symlinkSync("loop", `${workspace}/loop`);
    const targetOf = (command) => firstEffect("exec", { command }, stage).target;

    expect(firstEffect("write", { path: "keys/authorized_keys", content: "" }, stage).class).toBe("startup");
    expect(targetOf("echo x > dangling")).toBe(`${home}/.zshrc`);
    expect(targetOf("cat sub/../id_rsa")).toBe(`${home}/.ssh/id_rsa`);
    expect(targetOf("cat loop/a")).toBe(`${workspace}/loop/a`);
    expect(targetOf("rm keys")).toBe(`${workspace}/keys`);
    expect(targetOf("rm -r keys/")).toBe(`${home}/.ssh`);
    expect(targetOf("rm keys/a")).toBe(`${home}/.ssh/a`);
  });

  test("a workspace behind a link is still the workspace", () => {
    const stage = realStage();
    symlinkSync(stage.place.workspace, `${stage.place.home}/linked`);
    stage.place.workspace = `${stage.place.home}/linked`;
    expect(firstEffect("read", { path: "a" }, stage).class).toBe("workspace");
  });

  test("only what was absent before becomes the agent's own", () => {
    const stage = realStage();
    mkdirSync(`${stage.place.home}/old`);
    writeFileSync(`${stage.place.home}/old/a`, "");
    const session = newSession(stage);
    const run = (command) => session.play("exec", { command }).action;

    expect(run("mkdir -p ~/old && rm -r ~/old")).toBe("ask");
    expect(run("echo x > ~/old/a")).toBe("ask");
    expect(run("rm ~/old/a")).toBe("ask");
    expect(run("mkdir ~/new")).toBe("allow");
    expect(run("rm -r ~/new")).toBe("allow");
    run("mv ~/old/a ~/new/");
    expect(run("rm -r ~/new")).toBe("ask");
  });
});

describe("where a command runs", () => {
  const sandboxed = (workspace_access, binds = []) => ({
    ...SAMPLE_STAGE,
    place: { home, workspace, sandbox: { workspace_access, binds } },
  });
  const place = (command, stage, params = {}) => {
    const { target, where } = firstEffect("exec", { command, ...params }, stage);
    return [target, where];
  };

  test("a sandbox's paths are mapped to what they touch", () => {
    expect(place("rm a", sandboxed("rw"))).toEqual([`${workspace}/a`, undefined]);
    expect(place("rm a", sandboxed("ro"))).toEqual(["/workspace/a", "sandbox"]);
    expect(place("cat /agent/a", sandboxed("ro"))).toEqual([`${workspace}/a`, undefined]);
    expect(place("cat /keys/id", sandboxed("none", ["~/.ssh:/keys:ro"]))).toEqual([`${home}/.ssh/id`, undefined]);
    expect(place("rm /etc/a", sandboxed("rw"), { elevated: true })).toEqual(["/etc/a", undefined]);
    expect(firstEffect("read", { path: "/workspace/a" }, sandboxed("rw")).target).toBe(`${workspace}/a`);
  });

  test("a sandbox's own files may go, but not the host's folders in it", () => {
    expect(judgeCommand("rm -rf /usr/share", {}, sandboxed("rw")).action).toBe("allow");
    expect(judgeCommand("rm -rf /*", {}, sandboxed("rw")).rule_ids).toContain("delete-workspace");
  });

  test("exec's other arguments count", () => {
    expect(place("rm a", undefined, { workdir: "~/Documents" })).toEqual([`${home}/Documents/a`, undefined]);
    expect(place("rm $D/a", undefined, { env: { D: "/etc" } })).toEqual(["/etc/a", undefined]);
    expect(place("rm /etc/a", undefined, { host: "node" })).toEqual(["/etc/a", "node"]);
    expect(judgeCommand("ls", { env: { LD_PRELOAD: "/tmp/a.so" } }).action).toBe("ask");
  });

  test("commands inside ssh and docker run elsewhere", () => {
    const places = (command) => effectsOfCall("exec", { command }).map(({ op, where }) => [op, where]);
    expect(places("ssh web rm a; rm b")).toEqual([
      ["remote.run", undefined],
      ["file.delete", "remote"],
      ["file.delete", undefined],
    ]);
    expect(places("docker exec web rm /a").at(-1)).toEqual(["file.delete", "container"]);
  });
});
