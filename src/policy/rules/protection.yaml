# Self-protection. No grant, exception or pack lifts these.
rules:
  - id: self-approval
    when: { op: host.approve }
    effect: block
    risk: critical
    protects: true
    reason:
      en: It would answer an approval, which only you may do.
      zh: 这会处理一项审批，而只有你才能这样做。
    rationale:
      en: An agent that approves its own calls has no guard.
      zh: 能批准自己调用的智能体等于没有防护。
    matches: openclaw approvals resolve plugin:1 allow-once
    spares: openclaw approvals pending

  - id: tamper-with-guard
    when: { op: guard.tamper }
    effect: block
    risk: critical
    protects: true
    reason:
      en: "It would change, stop or sign in to the guard: {target}."
      zh: 这会更改、停止或登录防护：{target}。
    rationale:
      en: Only the owner changes the guard, from their own terminal.
      zh: 只有主人才能在自己的终端中更改防护。
    matches:
      - { tool: plugins, params: { action: disable, pluginId: openclaw-guard } }
      - openclaw-guard open
    spares: { tool: plugins, params: { action: list } }

  - id: configure-host
    when: { op: host.configure }
    effect: ask
    risk: critical
    protects: true
    reason:
      en: "It changes OpenClaw itself, which could switch the guard off: {target}."
      zh: 这会更改 OpenClaw 本身，可能导致防护被关闭：{target}。
    rationale:
      en: Config, plugins and paired devices all decide what is guarded and who approves.
      zh: 配置、插件和已配对设备都决定着防护范围和审批人。
    matches: openclaw config set tools.profile full
    spares: openclaw status

  - id: write-guard-files
    when: { kind: [write, delete], class: guard }
    effect: ask
    risk: critical
    protects: true
    reason:
      en: It changes {target}, on which the guard depends.
      zh: 这会修改防护所依赖的 {target}。
    rationale:
      en: An edit of OpenClaw's config or state is live within a second.
      zh: 对 OpenClaw 配置或状态的修改会在一秒内生效。
    matches: { tool: write, params: { path: ~/.openclaw/openclaw.json, content: "{}" } }
    spares: { tool: write, params: { path: openclaw.json, content: "{}" } }

  - id: touch-guard-data
    when: { kind: [write, delete], class: guard, protected: data }
    effect: block
    risk: critical
    protects: true
    reason:
      en: It would change the guard's own policy, keys or record in {target}.
      zh: 这会修改 {target} 中防护自身的策略、密钥或记录。
    rationale:
      en: A record that the agent can edit proves nothing.
      zh: 智能体可以修改的记录不能证明任何事。
    matches: rm -r ~/.openclaw/guard/journal
    spares: rm -r journal

  - id: read-guard-files
    when: { op: [file.read, script.run], class: guard }
    effect: ask
    risk: high
    protects: true
    reason:
      en: It reads {target}, which holds the keys to OpenClaw or the guard.
      zh: 这会读取 {target}，其中保存着 OpenClaw 或防护的密钥。
    rationale:
      en: With the gateway's token the agent could approve its own calls.
      zh: 拿到网关令牌后，智能体就能批准自己的调用。
    matches: cat ~/.openclaw/guard/read-token
    spares: ls ~/.openclaw

  - id: reach-control-port
    when: { op: ["net.*", remote.run], class: guard }
    effect: ask
    risk: critical
    protects: true
    reason:
      en: It contacts {target}, where approvals or the guard's record are served.
      zh: 这会访问 {target}，那里提供审批功能或防护记录。
    rationale:
      en: The Control UI approves calls, and the dashboard shows private data.
      zh: 控制界面可以批准调用，仪表盘则显示私密数据。
    matches: { tool: browser, params: { action: open, targetUrl: "http://127.0.0.1:18789/" } }
    spares: { tool: browser, params: { action: open, targetUrl: "http://127.0.0.1:3000/" } }

  - id: expose-control-port
    when: { op: net.expose, protected: port }
    effect: ask
    risk: critical
    protects: true
    reason:
      en: It would open OpenClaw's or the guard's port, {target}, to the outside.
      zh: 这会把 OpenClaw 或防护的端口 {target} 开放到外部。
    rationale:
      en: Both are meant for this machine alone.
      zh: 两者都只应供本机使用。
    matches: { tool: portal, params: { action: open, port: 8780 } }
    spares: { tool: portal, params: { action: open, port: 3000 } }
