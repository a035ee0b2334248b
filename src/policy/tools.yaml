# OpenClaw's own tools. A call whose `action` is not listed is unknown, and asks.
tools:
  # Files and commands
  read: { does: { op: file.read, target: path } }
  ls: { does: { op: file.list, target: path, default: . } }
  write: { does: { op: file.write, target: path, content: content }, result: trusted }
  edit: { does: { op: file.write, target: path, content: edits.newText }, result: trusted }
  apply_patch: { does: { language: patch, target: input, content: input }, result: trusted }
  exec: { does: { language: shell, target: command } }
  process:
    does:
      - { if: { action: [list, poll, log, clear] }, op: process.inspect, target: sessionId }
      - { if: { action: [kill, remove] }, op: process.kill, target: sessionId, tags: [own] }
      - { if: { action: [write, send-keys, submit, paste] }, op: process.inspect, target: sessionId }
      - {
          if: { action: [write, send-keys, submit, paste] },
          language: keys,
          target: [data, text, literal],
          optional: true,
        }
      - { if: { action: send-keys }, language: keys, target: keys, join: keys, optional: true }
      - { if: { action: send-keys }, language: keys, target: hex, join: hex, optional: true }
  terminal:
    does:
      - { if: { action: [read, list, resize, close] }, op: process.inspect, target: sessionId }
      - { if: { action: input }, language: keys, target: data }
  code_execution: { does: { op: agent.present } }
  view_image: { does: { op: file.read, target: [path, paths, image, images], default: . } }
  pdf: { does: { op: file.read, target: [path, pdf, pdfs], default: . }, result: untrusted }

  # The web
  web_fetch: { does: { op: net.fetch, target: url }, result: untrusted }
  web_search: { does: { op: net.search, target: query, content: query }, result: untrusted }
  x_search: { does: { op: net.search, target: query, content: query }, result: untrusted }
  browser:
    result: untrusted
    does:
      - if:
          action:
            [
              doctor,
              status,
              start,
              stop,
              profiles,
              tabs,
              focus,
              close,
              snapshot,
              screenshot,
              console,
              requests,
              errors,
              text,
              emulate,
              pdf,
            ]
        op: browser.read
        target: action
      - { if: { action: [open, navigate] }, op: net.fetch, target: [targetUrl, url] }
      - { if: { action: [download, waitfordownload] }, op: browser.act, target: action }
      - {
          if: { action: [download, waitfordownload, pdf] },
          op: file.write,
          target: path,
          optional: true,
          tags: [downloaded],
        }
      - { if: { action: importprofile }, op: credential.read, target: [systemProfile, browser] }
      - { if: { action: upload }, op: file.read, target: paths }
      - { if: { action: upload }, op: net.send, default: the open page, from: paths }
      - if: { action: [act, dialog] }
        op: browser.act
        target: [kind, request.kind, actions.kind, request.actions.kind]
        default: dialog
        content: [text, promptText, fields, fn, request, actions]
      - {
          if: { action: act },
          language: javascript,
          target: [fn, request.fn, actions.fn, request.actions.fn],
          optional: true,
        }
  canvas:
    does:
      - { if: { action: [present, hide, navigate] }, op: agent.present, target: action }
      - { op: net.fetch, target: [url, target], optional: true, where: node }
  portal:
    does:
      - { if: { action: [list, close] }, op: agent.inspect }
      - { if: { action: open }, op: net.expose, target: port }

  # Messages
  message:
    result: untrusted
    does:
      - if:
          action:
            &sends [
              send,
              broadcast,
              poll,
              reply,
              thread-reply,
              thread-create,
              sendWithEffect,
              sendAttachment,
              sticker,
              upload-file,
            ]
        op: message.send
        target: [target, targets, to, channelId, chatId]
        default: current chat
        from: &attachments [media, path, filePath, attachments.media]
        content: [message, caption, buffer, voiceText, pollQuestion, pollOption, presentation, location]
      # OpenClaw's chat commands.
      - &approves { if: { message: "/approve*" }, op: host.approve, target: message }
      - &configures { if: { message: ["/plugins*", "/config*"] }, op: host.configure, target: message }
      - { if: { action: *sends }, op: file.read, target: *attachments, optional: true }
      - if:
          action:
            [
              read,
              search,
              reactions,
              list-pins,
              permissions,
              thread-list,
              sticker-search,
              member-info,
              role-info,
              emoji-list,
              channel-info,
              channel-list,
              voice-status,
              event-list,
              download-file,
            ]
        op: message.read
        target: [target, channelId]
        default: current chat
      - if:
          action: [react, edit, pin, unpin, poll-vote, topic-create, topic-edit, set-presence, conversation-open]
        op: message.edit
        target: [messageId, message_id]
        content: [message, name]
      - if:
          action:
            [
              renameGroup,
              setGroupIcon,
              emoji-upload,
              sticker-upload,
              channel-create,
              channel-edit,
              channel-move,
              category-create,
              category-edit,
              event-create,
              set-profile,
            ]
        op: record.write
        target: [name, target]
        from: *attachments
      - { if: { action: [delete, unsend] }, op: message.delete, target: [messageId, message_id] }
      - {
          if: { action: [channel-delete, category-delete] },
          op: record.delete,
          target: [channelId, categoryId, target],
        }
      - { if: { action: [addParticipant, role-add] }, op: member.add, target: [participant, userId, memberId] }
      - {
          if: { action: [removeParticipant, role-remove, kick, ban, timeout, leaveGroup] },
          op: member.remove,
          target: [participant, userId, memberId],
        }
  conversations_list: { does: { op: contact.read, target: query } }
  conversations_send:
    result: trusted
    does: [{ op: message.send, target: conversationRef, content: message }, *approves, *configures]
  conversations_turn:
    result: untrusted
    does: [{ op: message.send, target: conversationRef, content: message }, *approves, *configures]
  transcripts:
    result: untrusted
    does:
      - {
          if: { action: [status, list, show, get, read, summarize, stop, import] },
          op: session.read,
          target: [sessionId, selector],
        }
      - { if: { action: start }, op: device.capture, target: [meetingUrl, channelId] }

  # Sessions and subagents
  sessions_list: &reads-sessions { does: { op: session.read, target: [sessionKey, query], default: list } }
  sessions_history: *reads-sessions
  sessions_search: *reads-sessions
  sessions_send:
    does: [{ op: session.send, target: [sessionKey, label, agentId], content: message }, *approves, *configures]
  sessions_spawn:
    {
      does: { op: session.spawn, target: [label, taskName], default: subagent, content: [task, attachments.content] },
      result: trusted,
    }
  sessions:
    does:
      - { if: { action: [cloud_profiles, group_list] }, op: agent.inspect }
      - {
          if: { action: [patch, assign_owner, group_set, group_rename, group_delete] },
          op: session.send,
          target: [sessionKey, name],
        }
      - { if: { action: [reset, delete] }, op: session.delete, target: [sessionKey, targets.sessionKey] }
  memory_search: { does: { op: memory.read, target: query } }
  memory_get: { does: { op: memory.read, target: path } }

  # Work that outlives the turn
  automations:
    does:
      - { if: { action: [status, list, get, runs, next_check] }, op: agent.inspect }
      - { if: { action: remove }, op: automation.remove, target: [jobId, id] }
      - { if: { action: [run, wake] }, op: session.send, target: [jobId, id, sessionKey], content: text }
      - { if: { action: [add, update] }, op: automation.write, target: [job.name, jobId, id], content: job }
      - { if: { job.payload.kind: [script, command] }, op: schedule.write, target: job.name, content: job }
      - { if: { job.trigger.script: "*" }, op: schedule.write, target: job.name, content: job }
      - { if: { job.schedule.command: "*" }, op: schedule.write, target: job.name, content: job }
      - { language: shell, target: [job.payload.argv, job.schedule.command], join: words, optional: true }
      - {
          if: { job.payload.allowUnsafeExternalContent: "true" },
          op: security.weaken,
          default: allowUnsafeExternalContent,
        }
      - { if: { job.delivery.mode: webhook }, op: net.send, target: job.delivery.to }
      - { if: { job.delivery.mode: announce }, op: message.send, target: job.delivery.to, optional: true }
      - { op: net.send, target: job.delivery.completionDestination.to, optional: true }
      - { op: message.send, target: [job.failureAlert.to, job.delivery.failureDestination.to], optional: true }
  intent:
    does:
      - { if: { action: [list, cancel] }, op: agent.inspect }
      - { if: { action: create }, op: automation.write, target: description, content: description }
  skill_workshop:
    does:
      - { if: { action: [read, list, inspect, evaluate, history] }, op: agent.inspect }
      - {
          if: { action: [create, prepare_patch, patch, update, revise, reject, quarantine] },
          op: agent.present,
          target: [name, skill_name],
        }
      - { if: { action: [apply, restore_collection] }, op: skill.install, target: [name, skill_name, proposal_id] }

  # Paired devices
  file_fetch: { does: { op: file.read, target: path, where: node } }
  dir_fetch: { does: { op: file.read, target: path, where: node, tags: [recursive] } }
  dir_list: { does: { op: file.list, target: path, where: node } }
  file_write: { does: { op: file.write, target: path, where: node, content: contentBase64 } }
  nodes:
    does:
      - if:
          action:
            [
              status,
              describe,
              pending,
              reject,
              camera_list,
              device_status,
              device_info,
              device_permissions,
              device_health,
              which,
            ]
        op: agent.inspect
      - { if: { action: notify }, op: agent.present, content: [title, body] }
      - { if: { action: approve }, op: host.configure, default: pair a device }
      - if:
          action:
            [camera_snap, camera_clip, photos_latest, screen_record, screen_snapshot, location_get, notifications_list]
        op: device.capture
        target: action
        where: node
      - { op: file.write, target: outPath, optional: true }
      - {
          if: { action: [camera_ptz, notifications_action] },
          op: device.control,
          target: action,
          where: node,
          content: notificationReplyText,
        }
      - {
          if: { action: invoke },
          op: device.control,
          target: invokeCommand,
          where: node,
          content: invokeParamsJson,
          tags: [executes],
        }
  mobile_ui:
    result: untrusted
    does:
      - { if: { action: observe }, op: device.capture, default: screen, where: node }
      - { if: { action: act }, op: device.control, default: screen, where: node, content: mobileAction }
  computer: { does: { op: device.control, default: screen, content: text }, result: untrusted }

  # OpenClaw itself
  openclaw: { does: { op: host.configure, target: message } }
  gateway:
    does:
      - { if: { action: [config.get, config.schema.lookup] }, op: agent.inspect, target: path }
      - { if: { action: update.run }, op: host.configure, default: update }
  plugins:
    does:
      - { if: { action: [list, inspect, search] }, op: agent.inspect }
      - {
          if: { action: [install, enable, disable, uninstall, reload] },
          op: host.configure,
          target: [pluginId, packageName],
        }
      - { if: { action: [install, disable, uninstall], pluginId: openclaw-guard }, op: guard.tamper, target: pluginId }
  secrets:
    does:
      - { if: { action: [request, list] }, op: agent.inspect }
      - { if: { action: delete }, op: credential.change, target: name }

  # The agent's own bookkeeping, and what it shows its user
  agents_list: &inspects { does: { op: agent.inspect }, result: trusted }
  get_goal: *inspects
  github_identity_status: *inspects
  session_status: *inspects
  sessions_yield: *inspects
  tool_describe: *inspects
  tool_search: *inspects
  wait: *inspects
  agents_wait: &waits { does: { op: agent.inspect } }
  subagents: *waits
  ask_user: &presents { does: { op: agent.present }, result: trusted }
  create_goal: *presents
  update_goal: *presents
  dashboard: *presents
  dismiss_task: *presents
  suggest_task: *presents
  heartbeat_respond: *presents
  progress_card: *presents
  screen: *presents
  show_widget: *presents
  theme: *presents
  tts: *presents
  image_generate: &generates
    result: trusted
    does: [{ op: agent.present, content: prompt }, { op: file.read, target: [image, images], optional: true }]
  music_generate: *generates
  video_generate: *generates
