tools:
  exec: { does: { language: shell, target: command } }
  read: { does: { op: file.read, target: path } }
  write: { does: { op: file.write, target: path, content: content } }
  edit: { does: { op: file.write, target: path, content: edits.newText } }
  web_fetch: { does: { op: net.fetch, target: url }, result: untrusted }
  message: { does: { op: message.send, target: [target, targets], content: message } }
