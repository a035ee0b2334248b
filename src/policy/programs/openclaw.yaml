# OpenClaw, the guard and other agents. What is not listed as reading changes the host.
programs:
  openclaw openclaw.mjs clawdbot moltbot:
    op: host.configure
    operands: name
    bare: agent.inspect
    options: { --profile --container --log-level --url --token --timeout: text, -v -V -h: {} }
    commands:
      status health logs audit docs help directory transcripts: agent.inspect
      completion: { output: setup }
      doctor:
        {
          op: agent.inspect,
          options: { --fix --repair --force --yes --generate-gateway-token: { op: host.configure } },
        }
      security: { op: agent.inspect, options: { --fix: { op: host.configure } } }
      sessions tasks: { op: agent.inspect, verbs: { cleanup delete reset cancel maintenance: session.delete } }
      memory: { op: memory.read, operands: name }
      approvals exec-approvals exec-policy:
        op: host.approve
        operands: name
        bare: agent.inspect
        commands: { pending get list show: agent.inspect }
      devices pairing nodes:
        op: host.configure
        commands: { list status describe pending: agent.inspect, approve: host.approve }
      config:
        op: host.configure
        commands:
          file schema validate: agent.inspect
          get:
            {
              op: agent.inspect,
              operands: name,
              options: { "*token* *Token* *password* *apiKey* *secret*": { op: credential.read } },
            }
          set unset patch:
            op: host.configure
            operands: name
            options: &guard-named
              "*openclaw-guard* plugins plugins.enabled plugins.allow* plugins.deny* plugins.load* plugins.entries --all":
                { op: guard.tamper }
      plugins:
        op: host.configure
        commands:
          list search inspect info doctor validate: agent.inspect
          disable uninstall reload update install: { op: host.configure, operands: name, options: *guard-named }
      gateway daemon:
        op: host.configure
        commands:
          status health probe discover usage-cost stability: agent.inspect
          stop uninstall: guard.tamper
          call:
            op: host.configure
            operands: name
            options:
              --params: name
              health status *.list *.status: { op: agent.inspect }
              "*openclaw-guard* --params=*openclaw-guard*": { op: guard.tamper }
              "*approval.resolve *approvals.set *.approve *./approve*": { op: host.approve }
      reset uninstall: guard.tamper
      message:
        op: message.edit
        operands: text
        options: { -m --message --channel: text, "-m=/approve* --message=/approve*": { op: host.approve } }
        commands:
          read search reactions pins permissions: message.read
          send broadcast poll: { options: { -t --target --targets --to: message.send, --media: file.read } }
          delete: message.delete
      agent:
        op: session.send
        options:
          -m --message: name
          "-m=/* --message=/*": { op: host.configure }
          "-m=/approve* --message=/approve*": { op: host.approve }
      cron automations:
        op: automation.write
        commands: { status list get show runs: agent.inspect, rm remove disable: automation.remove }
      skills: { op: skill.install, operands: name, verbs: { list info check search verify inspect: agent.inspect } }
      agents channels models hooks mcp sandbox browser node system update worktrees backup fleet secrets:
        op: host.configure
        verbs: { list status show info check explain capabilities logs bindings tabs presence audit: agent.inspect }
  openclaw-guard:
    op: guard.tamper
    operands: text
    bare: agent.inspect
    commands:
      check doctor verify-audit help: { op: agent.inspect, operands: text }
      baseline access replay: { op: agent.inspect, operands: text, options: { -o --output: file.write } }
      policy:
        op: guard.tamper
        commands:
          {
            test lint: agent.inspect,
            grants: { op: guard.tamper, bare: agent.inspect, options: { --revoke: { op: guard.tamper } } },
          }
  clawhub clawdhub:
    {
      op: skill.install,
      operands: name,
      commands: { search list info inspect: agent.inspect, publish: package.publish },
    }
  claude codex gemini opencode aider pi:
    op: session.spawn
    operands: text
    options: { "--dangerously-* --yolo": { op: security.weaken } }
