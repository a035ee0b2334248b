import { homedir } from "node:os";
import { join } from "node:path";
import { PRODUCT } from "#model/product.ts";

export type Argv = [program: string, ...args: string[]];

/** What a service runs. */
export interface Job {
  command: Argv;
  variables: [name: string, value: string][];
}

/** One system's way to keep a user's program running. */
export interface ServiceManager {
  file: string;
  describe(job: Job): string;
  /** Run in order once the file is written. */
  start: Argv[];
  stop: Argv;
  advice?: string;
}

const UNIT = `${PRODUCT}.service`;

function systemd(): ServiceManager {
  const systemctl = (...args: string[]): Argv => ["systemctl", "--user", ...args];
  // A unit takes C-style quotes and expands `%` everywhere, and `$` in a command.
  const quote = (text: string): string => JSON.stringify(text).replaceAll("%", "%%");
  return {
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd/user", UNIT),
    describe: ({ command, variables }) => `[Unit]
Description=The ${PRODUCT} dashboard

[Service]
ExecStart=${command.map((word) => quote(word).split("$").join("$$")).join(" ")}
Environment=${variables.map((variable) => quote(variable.join("="))).join(" ")}
Restart=on-failure
RestartSec=10
UMask=0077

[Install]
WantedBy=default.target
`,
    start: [systemctl("daemon-reload"), systemctl("enable", UNIT), systemctl("restart", UNIT)],
    stop: systemctl("disable", "--now", UNIT),
    advice: "To keep it running while you are logged out: loginctl enable-linger",
  };
}

function launchd(): ServiceManager {
  const file = join(homedir(), "Library/LaunchAgents", `${PRODUCT}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  const string = (text: string): string => `<string>${text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`)}</string>`;
  return {
    file,
    describe: ({ command, variables }) => `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key>${string(PRODUCT)}
  <key>ProgramArguments</key><array>${command.map(string).join("")}</array>
  <key>EnvironmentVariables</key><dict>${variables.map(([name, value]) => `<key>${name}</key>${string(value)}`).join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardErrorPath</key>${string(join(homedir(), "Library/Logs", `${PRODUCT}.log`))}
</dict>
</plist>
`,
    start: [["launchctl", "bootstrap", domain, file]],
    stop: ["launchctl", "bootout", `${domain}/${PRODUCT}`],
  };
}

export function serviceManager(): ServiceManager | undefined {
  if (process.platform === "linux") return systemd();
  return process.platform === "darwin" ? launchd() : undefined;
}
