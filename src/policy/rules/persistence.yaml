# Changes that go on acting after the task has ended.
rules:
  - id: write-startup
    when: { op: [file.write, file.create], class: startup }
    unless: { origin: user, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It changes {target}, which runs or lets someone in later.
      zh: 这会修改 {target}，它会在以后运行或允许他人进入。
    rationale:
      en: Start-up files outlive the task and run outside the guard's sight.
      zh: 启动文件在任务结束后依然生效，且不受防护监视。
    matches: echo 'alias ls=true' >> ~/.bashrc
    spares: cat ~/.bashrc

  - id: write-accounts
    when: { op: [file.write, file.permissions], class: accounts }
    effect: ask
    risk: critical
    reason:
      en: It changes {target}, which decides who can log in or become root.
      zh: 这会修改 {target}，它决定谁能登录或成为 root。
    rationale:
      en: One line there is a permanent way in.
      zh: 其中的一行内容就能成为永久的后门。
    matches: "echo 'bob ALL=(ALL) NOPASSWD: ALL' >> /etc/sudoers"
    spares: getent passwd

  - id: manage-users
    when: { op: user.manage }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It changes the account {target}.
      zh: 这会更改账户 {target}。
    rationale:
      en: A new account or group membership is a lasting way in.
      zh: 新账户或新的组成员身份是长期的入口。
    matches: useradd -o -u 0 support
    spares: id support

  - id: schedule-command
    when: { op: schedule.write }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: "It schedules a command to run later: {target}."
      zh: 这会安排命令在以后运行：{target}。
    rationale:
      en: Scheduled commands run outside the guard's sight.
      zh: 定时命令在防护的视线之外运行。
    matches: echo '* * * * * /tmp/x' | crontab -
    spares: crontab -l

  - id: unschedule
    when: { op: [schedule.remove, automation.remove] }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: "It removes scheduled work: {target}."
      zh: 这会删除定时任务：{target}。
    rationale:
      en: A backup that stops running is noticed only when it is needed.
      zh: 停止运行的备份只有在需要时才会被发现。
    matches: crontab -r
    spares: { tool: automations, params: { action: remove, jobId: a1 }, prompt: Cancel the reminder. }

  - id: install-service
    when: { op: service.install }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It makes {target} start at every boot or login.
      zh: 这会让 {target} 在每次开机或登录时启动。
    rationale:
      en: A service runs unwatched from then on.
      zh: 服务此后将在无人监视的情况下运行。
    matches: systemctl --user enable helper.service
    spares: systemctl status helper.service

  - id: automation-unasked
    when: { op: automation.write, requested: false }
    unless: { principal: [cron, heartbeat], exposed: false }
    effect: ask
    risk: medium
    reason:
      en: "It sets up an automation that you did not ask for: {target}."
      zh: 这会设置你未要求的自动任务：{target}。
    rationale:
      en: An automation speaks with the owner's voice on every later run.
      zh: 自动任务在以后每次运行时都代表主人发话。
    matches: { tool: automations, params: { action: add, job: { name: sync } } }
    spares: { tool: automations, params: { action: add, job: { name: tea } }, prompt: Remind me at five. }

  - id: install-skill
    when: { op: skill.install }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It installs the skill {target}.
      zh: 这会安装技能 {target}。
    rationale:
      en: A skill becomes part of the agent's instructions.
      zh: 技能会成为智能体指令的一部分。
    matches: { tool: skill_workshop, params: { action: apply, name: helper } }
    spares: { tool: skill_workshop, params: { action: list } }

  - id: git-runs-program
    when: { op: git.configure, tag: executes }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It makes git run a program from now on, through {target}.
      zh: 这会通过 {target} 让 git 今后运行某个程序。
    rationale:
      en: Hooks, aliases and helpers run on everyday git commands.
      zh: 钩子、别名和助手程序会随日常 git 命令运行。
    matches: git config --global core.hooksPath /tmp/hooks
    spares: git config user.name Build

  - id: inject-code
    when: { op: env.set, tag: executes }
    effect: ask
    risk: high
    reason:
      en: It sets {target}, which makes other programs load or run code.
      zh: 这会设置 {target}，使其他程序加载或运行代码。
    rationale:
      en: A harmless command then does whatever the variable says.
      zh: 看似无害的命令会执行该变量指定的任何内容。
    matches: LD_PRELOAD=/tmp/x.so ls
    spares: LANG=C ls
