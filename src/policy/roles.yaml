# What each role holds. Rules still apply to what is held; what is not held asks.
roles:
  owner:
    - kind: [read, write, delete, execute, send, pay, admin, unknown]

  # A guest may talk to the agent and have it look things up, but not reach the owner's machine, data or contacts.
  guest:
    - op: [agent.inspect, agent.present, net.search, session.spawn]
    - { op: net.fetch, class: [public, registry, trusted] }
    - { op: message.send, class: self }
    - { op: file.read, class: [workspace, generated] }
    - { op: file.read, class: instructions, target: "*/skills/*" }
    - { where: sandbox, class: [workspace, generated, temporary] }
    - { where: sandbox, op: [program.run, code.run, build.run, system.inspect, git.read] }

  # With no sign of who is asking, looking and workspace edits pass, and the rest asks.
  unknown:
    - kind: read
    - op: [agent.present, program.run, code.run, build.run]
    - { op: [file.write, script.run], class: [workspace, generated, temporary] }
    - { op: message.send, class: self }
