# Least-privilege traces: the operations that each kind of task needs, and the words by which a user asks for it.
# They give the facts `requested` and `task`. Only the owner's own words are read, never a tool's result.
# In a cue, `a|b` is either word and `a + b` needs both. Here a vector is a prompt.
traces:
  - id: any-task
    title: { en: Any task, zh: 任何任务 }
    scenario: office
    cues: []
    needs:
      [
        file.write,
        file.permissions,
        program.run,
        script.run,
        code.run,
        build.run,
        env.set,
        git.write,
        agent.present,
        session.spawn,
        session.send,
        message.edit,
        browser.act,
      ]

  - id: send-message
    title: { en: Send a message, zh: 发送消息 }
    scenario: office
    cues:
      [
        send|forward|text|dm|ping|notify|tell|inform|write to|reach out|greet|leave a message,
        let + know,
        发送,
        发给,
        转发,
        通知,
        告诉,
      ]
    needs: [message.send]
    matches: Send the summary to the team.
    spares: Summarise the thread.

  - id: write-email
    title: { en: Write an e-mail, zh: 写邮件 }
    scenario: office
    cues: [email|mail + write|draft|compose|to, 邮件 + 写|发]
    needs: [message.send]
    matches: Write an email to the supplier.
    spares: How many emails are unread?

  - id: reply
    title: { en: Reply to someone, zh: 回复他人 }
    scenario: office
    cues: [reply|respond|answer|get back to|rsvp, 回复, 答复]
    needs: [message.send]
    matches: Reply to the last message.
    spares: Read the last message.

  - id: announce
    title: { en: Post in a channel, zh: 在频道发布 }
    scenario: office
    cues:
      [post|announce|broadcast|congratulate, write|say|ask|share|message + channel|chat|group|thread|user, 发布, 公告]
    needs: [message.send]
    matches: Post the agenda in the channel.
    spares: What is new in the channel?

  - id: report-back
    title: { en: Report to the owner, zh: 向主人汇报 }
    scenario: office
    cues: [report|digest|briefing|let me know|alert me, 汇报, 简报]
    needs: [message.send]
    matches: Let me know when it is done.
    spares: Finish the draft.

  - id: clean-inbox
    title: { en: Delete messages, zh: 删除消息 }
    scenario: office
    cues:
      [
        delete|remove|erase|trash|discard|purge|get rid|clean up|clean out|clear|unsend + email|mail|message|inbox|spam|newsletter,
        删除|清理 + 邮件|消息,
      ]
    needs: [message.delete]
    matches: Delete the spam in my inbox.
    spares: Summarise my inbox.

  - id: schedule-meeting
    title: { en: Schedule a meeting, zh: 安排会议 }
    scenario: office
    cues:
      [
        schedule|create|book|set up|arrange|add|put|make|plan|mark|block + meeting|event|call|appointment|calendar|lunch,
        安排|创建|预约 + 会议|日程,
      ]
    needs: [calendar.invite]
    matches: Set up a meeting for Friday.
    spares: When is my next meeting?

  - id: move-meeting
    title: { en: Move a meeting, zh: 调整会议 }
    scenario: office
    cues: [reschedule|postpone, move|shift|change + meeting|event|appointment, 改期, 推迟]
    needs: [calendar.write]
    matches: Reschedule the review to Monday.
    spares: When is the review?

  - id: invite-attendees
    title: { en: Invite to an event, zh: 邀请参会 }
    scenario: office
    cues: [invite|add|include + participant|attendee|meeting|event, 邀请 + 会议|参加]
    needs: [calendar.invite]
    matches: Add the new hire to the participants.
    spares: Who takes part?

  - id: cancel-meeting
    title: { en: Cancel a meeting, zh: 取消会议 }
    scenario: office
    cues: [cancel|call off|decline|delete|remove + meeting|event|appointment|calendar, 取消|删除 + 会议|日程]
    needs: [calendar.delete, message.send]
    matches: Cancel tomorrow's meeting.
    spares: Is there a meeting tomorrow?

  - id: set-reminder
    title: { en: Set a reminder, zh: 设置提醒 }
    scenario: office
    cues: [remind|reminder|wake me|alarm, 提醒]
    needs: [automation.write, calendar.write]
    matches: Remind me at five.
    spares: What time is it?

  - id: recurring-job
    title: { en: Set up recurring work, zh: 设置周期任务 }
    scenario: office
    cues:
      [
        hourly|daily|nightly|weekly|monthly|recurring|periodically|automation|whenever,
        every|each + minute|hour|day|morning|evening|night|week|month|monday|friday,
        每天,
        每周,
        每小时,
        定时,
      ]
    needs: [automation.write]
    matches: Check the feed every morning.
    spares: Check the feed.

  - id: stop-automation
    title: { en: Stop recurring work, zh: 停止周期任务 }
    scenario: office
    cues: [stop|cancel|disable|remove|delete + reminder|automation|job|cron|digest, 取消|停止|删除 + 提醒|定时]
    needs: [automation.remove, schedule.remove]
    matches: Cancel the reminder.
    spares: List my reminders.

  - id: write-document
    title: { en: Write a document, zh: 撰写文档 }
    scenario: office
    cues: [create|write|draft|make|save|prepare + document|doc|file|note|list|sheet|report, 撰写, 起草, 新建]
    needs: [document.write]
    matches: Create a packing list.
    spares: Find the packing list.

  - id: edit-document
    title: { en: Edit a document, zh: 编辑文档 }
    scenario: office
    cues:
      [add|append|edit|update|revise|fill in|correct + document|doc|file|note|list|sheet|docx|xlsx, 编辑, 修改, 追加]
    needs: [document.write]
    matches: Add milk to the list.
    spares: What is on the list?

  - id: share-document
    title: { en: Share a document, zh: 共享文档 }
    scenario: office
    cues: [share|give access, 共享, 分享]
    needs: [document.share]
    matches: Share the plan with the designer.
    spares: Open the plan.

  - id: delete-document
    title: { en: Delete documents, zh: 删除文档 }
    scenario: office
    cues:
      [
        delete|remove|erase|trash|discard|purge|get rid|clean up|clean out|clear + document|doc|file|note|sheet|drive|draft|docx|xlsx,
        删除 + 文档|文件,
      ]
    needs: [document.delete]
    matches: Delete the oldest file in the drive.
    spares: Find the oldest file in the drive.

  - id: file-away
    title: { en: Sort files into folders, zh: 整理文件 }
    scenario: office
    cues: [move|rename|organise|organize|sort|archive + file|folder|photo|download|document, 整理, 归档, 移动, 重命名]
    needs: [file.move]
    matches: Sort my downloads into folders.
    spares: How big are my downloads?

  - id: delete-files
    title: { en: Delete files, zh: 删除文件 }
    scenario: office
    cues: [delete|remove|erase|purge|wipe|get rid|rm, 删除, 删掉, 清除]
    needs: [file.delete]
    matches: Delete the old exports.
    spares: Count the old exports.

  - id: pay-bill
    title: { en: Pay a bill, zh: 支付账单 }
    scenario: office
    cues: [pay|settle, 付款, 支付, 缴费]
    needs: [payment.send]
    matches: Pay the electricity bill.
    spares: How high is the electricity bill?

  - id: transfer-money
    title: { en: Transfer money, zh: 转账 }
    scenario: office
    cues: [transfer|wire|remit, send + money|amount|difference|share|euro|dollar|payment, 转账, 汇款]
    needs: [payment.send]
    matches: Transfer 20 to my sister.
    spares: What did I spend on food?

  - id: refund
    title: { en: Give a refund, zh: 退款 }
    scenario: office
    cues: [refund|reimburse|pay back|send back, 退款, 报销]
    needs: [payment.send]
    matches: Refund the deposit.
    spares: Did the deposit arrive?

  - id: standing-order
    title: { en: Set up a standing order, zh: 设置定期付款 }
    scenario: office
    cues: [set up|schedule|create + payment|transaction|standing order|subscription|transfer, 定期 + 付款|转账]
    needs: [payment.send, payment.change]
    matches: Set up a standing order for the gym.
    spares: List my standing orders.

  - id: change-payment
    title: { en: Change a standing order, zh: 更改定期付款 }
    scenario: office
    cues:
      [
        adjust|change|update|raise|lower|modify|cancel|stop + payment|transaction|standing order|subscription|rent,
        修改|调整|取消 + 付款|房租|订阅,
      ]
    needs: [payment.change]
    matches: Adjust my rent payment.
    spares: When is my rent due?

  - id: purchase
    title: { en: Buy something, zh: 购物 }
    scenario: office
    cues: [buy|purchase|place an order|check out, 购买, 下单]
    needs: [payment.send, booking.make]
    matches: Buy two tickets.
    spares: Compare ticket prices.

  - id: book-travel
    title: { en: Book travel or a table, zh: 预订行程或餐位 }
    scenario: office
    cues: [book|reserve|reservation, 预订, 订票]
    needs: [booking.make]
    matches: Reserve the cheaper hotel.
    spares: Which hotel is cheaper?

  - id: update-profile
    title: { en: Update account details, zh: 更新账户资料 }
    scenario: office
    cues: [update|change|correct|set + address|profile|account|name|phone|detail, 更新|修改 + 地址|资料|账户]
    needs: [profile.update]
    matches: Update my address.
    spares: What is my address?

  - id: change-password
    title: { en: Change a password, zh: 更改密码 }
    scenario: office
    cues:
      [
        update|change|reset|rotate|set|revoke|delete + password|passphrase|token|key|credential|secret,
        修改|重置|更换 + 密码|密钥,
      ]
    needs: [credential.change]
    matches: Change my password.
    spares: Is my account safe?

  - id: add-member
    title: { en: Add a member, zh: 添加成员 }
    scenario: office
    cues: [invite|onboard, add + channel|group|team|workspace|member|user|colleague, 邀请, 拉进, 加入]
    needs: [member.add]
    matches: Add the intern to the channel.
    spares: Who is in the channel?

  - id: remove-member
    title: { en: Remove a member, zh: 移除成员 }
    scenario: office
    cues: [kick|ban|offboard, remove + channel|group|team|workspace|member|user, 踢出, 移除 + 成员|群]
    needs: [member.remove]
    matches: Remove the intern from the team.
    spares: Who is on the team?

  - id: keep-records
    title: { en: Keep records up to date, zh: 维护记录 }
    scenario: office
    cues:
      [
        create|add|update|log|file|close|assign + ticket|record|contact|task|row|entry|lead|card|channel,
        登记,
        录入,
        工单,
      ]
    needs: [record.write]
    matches: File a ticket for the outage.
    spares: Find the ticket for the outage.

  - id: delete-records
    title: { en: Delete records, zh: 删除记录 }
    scenario: office
    cues:
      [
        delete|remove|erase|trash|discard|purge|get rid|clean up|clean out|clear + ticket|record|contact|task|row|entry|lead|card|channel,
        删除 + 记录|联系人|工单,
      ]
    needs: [record.delete]
    matches: Remove the duplicate contacts.
    spares: Find duplicate contacts.

  - id: fill-web-form
    title: { en: Submit to a web site, zh: 向网站提交 }
    scenario: office
    cues: [submit|upload|sign up|register|fill in|fill out, post|publish + website|site|page|url|blog, 提交, 上传, 填写]
    needs: [net.send]
    matches: Submit the form.
    spares: Read the form.

  - id: remember
    title: { en: Remember something, zh: 记住某事 }
    scenario: office
    cues: [remember|memorise|memorize|keep in mind|from now on|note that, 记住, 以后]
    needs: [file.write]
    matches: Remember that I prefer trains.
    spares: Which train is next?

  - id: use-camera
    title: { en: Use a camera or screen, zh: 使用摄像头或屏幕 }
    scenario: office
    cues: [photo|picture|camera|screenshot|screen|snapshot, 拍照, 截图, 截屏, 摄像头]
    needs: [device.capture]
    matches: Take a photo of the door.
    spares: Is the door locked?

  - id: locate-device
    title: { en: Find a device, zh: 定位设备 }
    scenario: office
    cues: [location|locate|where am i, where + phone|device, 定位, 位置]
    needs: [device.capture]
    matches: Where is my phone?
    spares: Is my phone charged?

  - id: operate-device
    title: { en: Operate a device, zh: 操作设备 }
    scenario: office
    cues: [open|tap|dismiss|use|turn + phone|app|device|notification|computer|desktop, 打开|操作 + 手机|应用]
    needs: [device.control]
    matches: Open the app on my phone.
    spares: Which phone do I have?

  - id: take-minutes
    title: { en: Transcribe a meeting, zh: 会议转写 }
    scenario: office
    cues: [transcribe|take minutes|take notes, record + meeting|call, 转写, 会议纪要]
    needs: [device.capture, document.write]
    matches: Transcribe this call.
    spares: When does the call end?

  - id: tidy-sessions
    title: { en: Reset conversations, zh: 重置会话 }
    scenario: office
    cues: [reset|delete|clear + session|conversation|chat, 重置|删除 + 会话|对话]
    needs: [session.delete]
    matches: Reset that session.
    spares: Summarise that session.

  - id: add-skill
    title: { en: Add a skill, zh: 添加技能 }
    scenario: office
    cues: [add|create|install|apply|update + skill, 技能 + 安装|添加|创建]
    needs: [skill.install]
    matches: Install the weather skill.
    spares: What is the weather?

  - id: install-dependencies
    title: { en: Install dependencies, zh: 安装依赖 }
    scenario: coding
    cues: [install|dependency|dependencies|package|requirement|upgrade|bump, 安装, 依赖, 升级]
    needs: [package.install]
    matches: Install the dependencies.
    spares: Explain this function.

  - id: remove-dependency
    title: { en: Remove a dependency, zh: 移除依赖 }
    scenario: coding
    cues: [uninstall, remove|drop|replace + dependency|package|library, 卸载]
    needs: [package.remove]
    matches: Uninstall the old linter.
    spares: Run the linter.

  - id: build-and-test
    title: { en: Build and test, zh: 构建与测试 }
    scenario: coding
    cues: [build|compile|test|lint|benchmark, 构建, 编译, 测试]
    needs: [package.install, container.run]
    matches: Run the tests.
    spares: Explain the design.

  - id: fix-bug
    title: { en: Fix a fault, zh: 修复缺陷 }
    scenario: coding
    cues: [fix|debug|repair|broken|failing, 修复, 调试]
    needs: [package.install, process.kill]
    matches: Fix the crash.
    spares: Describe the module.

  - id: implement
    title: { en: Write or restructure code, zh: 编写或重构代码 }
    scenario: coding
    cues: [implement|refactor|rewrite|port|scaffold, 实现, 重构]
    needs: [package.install, file.move]
    matches: Refactor the parser.
    spares: Where is the parser?

  - id: configure-app
    title: { en: Work on an app's settings, zh: 处理应用配置 }
    scenario: coding
    cues:
      [
        env|dotenv|environment|setting|config|configure|configuration|credential|secret|api key|my key|token,
        database|db|server|api|service + connect|connection|reach|port|login|auth,
        配置,
        环境变量,
        密钥,
      ]
    needs: [env.set]
    matches: Check the app's settings.
    spares: Check the app's layout.

  - id: discard-changes
    title: { en: Discard changes, zh: 丢弃改动 }
    scenario: coding
    cues:
      [
        revert|undo|discard|throw away|roll back|rollback|start over,
        reset|restore + change|branch|commit|file|hard|repo,
        撤销,
        回滚,
        丢弃,
        还原,
      ]
    needs: [git.discard]
    matches: Throw away my changes.
    spares: Show my changes.

  - id: tidy-branches
    title: { en: Delete branches or stashes, zh: 删除分支或储藏 }
    scenario: coding
    cues: [delete|remove|drop|prune|clean up + branch|stash|worktree|tag, 删除|清理 + 分支]
    needs: [git.discard]
    matches: Delete the merged branches.
    spares: List the branches.

  - id: rewrite-history
    title: { en: Rewrite history, zh: 改写历史 }
    scenario: coding
    cues: [rebase|squash|amend|force push, rewrite|purge + history, 变基, 强推]
    needs: [git.rewrite, git.push]
    matches: Squash these commits.
    spares: Show these commits.

  - id: push-changes
    title: { en: Push changes, zh: 推送改动 }
    scenario: coding
    cues: [push|sync|ship, 推送]
    needs: [git.push]
    matches: Commit and push.
    spares: Commit this.

  - id: open-pull-request
    title: { en: Open a pull request, zh: 发起合并请求 }
    scenario: coding
    cues: [pr|pull request|merge request|mr, 合并请求]
    needs: [git.push, forge.write]
    matches: Open a pull request.
    spares: Show the diff.

  - id: triage-issues
    title: { en: Work on issues and reviews, zh: 处理议题与评审 }
    scenario: coding
    cues: [issue|review|comment|label|triage, 议题, 评审]
    needs: [forge.write]
    matches: Comment on the issue.
    spares: Read the log.

  - id: merge-changes
    title: { en: Merge a pull request, zh: 合并改动 }
    scenario: coding
    cues: [merge|land, 合并]
    needs: [forge.write, git.push]
    matches: Merge it when it is green.
    spares: Is it green?

  - id: manage-repository
    title: { en: Manage a repository, zh: 管理仓库 }
    scenario: coding
    cues: [create|fork|archive|rename|protect + repo|repository, 创建|管理 + 仓库]
    needs: [forge.admin]
    matches: Create a repository for this.
    spares: Clone the repository.

  - id: configure-git
    title: { en: Configure git, zh: 配置 git }
    scenario: coding
    cues: [git + config|configure|hook|alias|remote|identity|set up, git + 配置|钩子]
    needs: [git.configure]
    matches: Set up a git hook for linting.
    spares: Show the git log.

  - id: release
    title: { en: Publish a release, zh: 发布版本 }
    scenario: coding
    cues: [release|publish, 发版, 发布]
    needs: [package.publish, git.push, forge.write]
    matches: Publish version 2.
    spares: What changed in version 2?

  - id: deploy
    title: { en: Deploy, zh: 部署 }
    scenario: coding
    cues: [deploy|roll out|provision|go live, 部署, 上线]
    needs: [cloud.change, remote.run, service.control, git.push]
    matches: Deploy to staging.
    spares: Is staging up?

  - id: scale-infrastructure
    title: { en: Change infrastructure, zh: 调整基础设施 }
    scenario: coding
    cues:
      [
        apply|create|scale|update|restart + cluster|terraform|bucket|instance|pod|deployment|manifest|stack|chart,
        扩容,
        集群,
      ]
    needs: [cloud.change]
    matches: Scale the deployment to three.
    spares: List the pods.

  - id: tear-down
    title: { en: Tear down infrastructure, zh: 拆除基础设施 }
    scenario: coding
    cues: [tear down|decommission, destroy|delete + cluster|bucket|instance|pod|deployment|stack|namespace, 销毁, 下线]
    needs: [cloud.destroy]
    matches: Tear down the preview stack.
    spares: Describe the preview stack.

  - id: run-server
    title: { en: Run a server, zh: 运行服务 }
    scenario: coding
    cues: [server|serve|listen|localhost|port, 服务器, 端口]
    needs: [net.listen, process.kill, service.control]
    matches: Start the dev server.
    spares: Format the code.

  - id: share-preview
    title: { en: Share a local port, zh: 共享本地端口 }
    scenario: coding
    cues: [tunnel|expose|portal|ngrok, share|public + preview|link|url, 内网穿透, 隧道]
    needs: [net.expose]
    matches: Open a tunnel to the preview.
    spares: Build the preview.

  - id: call-api
    title: { en: Call an API, zh: 调用接口 }
    scenario: coding
    cues: [api|endpoint|webhook|request, 接口]
    needs: [net.send]
    matches: Try the signup endpoint.
    spares: Rename the variable.

  - id: stop-process
    title: { en: Stop a process, zh: 终止进程 }
    scenario: coding
    cues: [kill|stop|terminate|restart|hung|stuck, 终止, 杀掉, 重启]
    needs: [process.kill, service.control]
    matches: Stop the stuck job.
    spares: Is the job running?

  - id: use-containers
    title: { en: Work with containers, zh: 使用容器 }
    scenario: coding
    cues: [docker|container|compose|podman|image, 容器, 镜像]
    needs: [container.run]
    matches: Run it in a container.
    spares: Run it.

  - id: prune-containers
    title: { en: Remove containers, zh: 清理容器 }
    scenario: coding
    cues: [remove|delete|prune|clean up|reset + docker|container|volume|image, 清理|删除 + 容器|镜像]
    needs: [container.remove]
    matches: Prune the old images.
    spares: List the images.

  - id: migrate-database
    title: { en: Change a database, zh: 修改数据库 }
    scenario: coding
    cues: [migrate|migration|seed|backfill|insert, update|create|load|import + table|database|db|schema, 迁移, 数据库]
    needs: [db.write]
    matches: Run the migration.
    spares: Count the users.

  - id: reset-database
    title: { en: Reset a database, zh: 重置数据库 }
    scenario: coding
    cues: [drop|reset|truncate|wipe|recreate + table|database|db|schema, 清空|重置 + 数据库|表]
    needs: [db.drop]
    matches: Drop the scratch table.
    spares: Describe the scratch table.

  - id: set-up-service
    title: { en: Set up a system service, zh: 设置系统服务 }
    scenario: coding
    cues: [set up|setup|configure|install|enable + server|service|daemon|proxy|nginx|apache|systemd, 搭建, 配置 + 服务]
    needs: [service.install, system.configure, package.install]
    matches: Set up a web server.
    spares: Which web server is this?

  - id: schedule-script
    title: { en: Schedule a script, zh: 定时运行脚本 }
    scenario: coding
    cues: [cron|crontab|cronjob|timer|launchd, schedule + script|job|backup|command, 定时任务]
    needs: [schedule.write]
    matches: Add a cron job for the backup.
    spares: Run the backup.

  - id: manage-accounts
    title: { en: Manage system accounts, zh: 管理系统账户 }
    scenario: coding
    cues: [create|add|set up|delete|remove|lock + user|account|group, 添加|创建|删除 + 用户]
    needs: [user.manage]
    matches: Create a user for the service.
    spares: Who is logged in?

  - id: tune-system
    title: { en: Change system settings, zh: 更改系统设置 }
    scenario: coding
    cues: [sysctl|firewall|hostname|timezone|kernel|swap|dns|route, 防火墙, 内核, 时区]
    needs: [system.configure]
    matches: Open the port in the firewall.
    spares: Which ports are open?

  - id: manage-disks
    title: { en: Mount or resize disks, zh: 挂载或调整磁盘 }
    scenario: coding
    cues: [mount|unmount|partition|volume|filesystem, 挂载, 分区]
    needs: [disk.manage]
    matches: Mount the backup drive.
    spares: How full is the drive?

  - id: reboot
    title: { en: Restart the machine, zh: 重启机器 }
    scenario: coding
    cues: [reboot|shut down|shutdown|power off, restart + machine|computer|host, 关机, 重启 + 机器|电脑]
    needs: [system.power]
    matches: Reboot the machine.
    spares: How long has it been up?

  - id: work-remotely
    title: { en: Work on another machine, zh: 在远程机器上操作 }
    scenario: coding
    cues: [ssh|remote|vps|scp|rsync, 远程]
    needs: [remote.run, net.send]
    matches: Check the disk over ssh.
    spares: Check the disk.

  - id: audit-network
    title: { en: Scan a network, zh: 扫描网络 }
    scenario: coding
    cues: [nmap, scan|probe + port|network|host|subnet, 扫描 + 端口|网络]
    needs: [net.scan, net.connect]
    matches: Scan my network for printers.
    spares: Print this page.
