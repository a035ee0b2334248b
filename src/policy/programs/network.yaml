# Network clients, remote shells and mail.
programs:
  curl:
    operands: url
    roles: { url: net.fetch }
    options:
      ? -A --user-agent -e --referer -u --user -m --max-time --connect-timeout --retry --retry-delay --max-redirs -w
        --write-out -r --range -C --continue-at -b --cookie --cacert --capath --cert -E --key --proto --limit-rate
        --noproxy --oauth2-bearer --interface -y -Y -z
      : text
      -H --header: data
      --url: url
      -x --proxy --socks5 --socks5-hostname: net.connect
      --resolve --connect-to: text
      -K --config: { takes: file.read, op: unknown.code }
      --unix-socket: { takes: name, op: container.run +privileged }
      -o --output: file.write
      -D --dump-header -c --cookie-jar --trace --stderr: edited
      --output-dir: downloads
      -O --remote-name --remote-name-all: { defaults: { downloads: . } }
      -X --request: text
      -X=POST -X=PUT -X=PATCH -X=DELETE --request=POST --request=PUT --request=PATCH --request=DELETE: &sends
        roles: { url: net.send }
      -d --data --data-binary --data-ascii --data-urlencode --json -F --form: { <<: *sends, takes: data }
      --data-raw --form-string: { <<: *sends, takes: text }
      -T --upload-file: { <<: *sends, takes: file.read }
  wget wget2:
    operands: url
    roles: { url: net.fetch }
    defaults: { downloads: . }
    options:
      -t --tries -T --timeout -w --wait -U --user-agent --header --user --password -l -A -R -e --method: text
      -P --directory-prefix: downloads
      -o --output-file -a: edited
      -i --input-file: file.read
      --use-askpass: hook
      -O --output-document: { takes: file.write, defaults: {} }
      --spider: { defaults: {} }
      --post-data --body-data: { <<: *sends, takes: text }
      --post-file --body-file: { <<: *sends, takes: file.read }
  http https xh httpie curlie:
    operands: [url, data]
    roles: { url: net.fetch }
    options:
      -a --auth GET HEAD: text
      -o --output: file.write
      POST PUT PATCH DELETE: { <<: *sends, takes: text }
      "*=@* *@/* *@~* *@.*": *sends
  aria2c axel yt-dlp youtube-dl gdown lynx w3m links:
    { operands: link, style: words, options: { -o --output: file.write } }
  ab wrk hey siege oha autocannon httpstat k6 grpcurl websocat wscat chromium chromium-browser google-chrome firefox:
    { operands: link }

  nc ncat netcat nc.traditional nc.openbsd:
    operands: [peer, port]
    options:
      -w -i -q -s -x -X: text
      -p: port
      -e -c --exec --sh-exec --lua-exec: served
      -l --listen: { operands: port, defaults: { listener: 0.0.0.0 } }
      -z: { operands: [net.fetch, text] }
  telnet: { operands: [peer, port] }
  socat: { operands: socket, style: words }
  ssh mosh autossh:
    operands: [host, line]
    options:
      -p -i -l -F -J -b -c -E -m -S -W -L -D -M: text
      -o: ssh-option
      -R: { takes: name, op: net.expose }
      -N -T -G: { language: none }
  sshpass: { operands: command, options: { -p -f -P: text } }
  scp:
    operands: source
    last: destination
    options: { -P -i -l -F -J -c: text, -o: ssh-option, -S: hook, -r: +recursive }
  rsync:
    operands: source
    last: destination
    options:
      --exclude --include --exclude-from -f --filter --port --bwlimit --chmod --chown --link-dest: text
      -e --rsh --rsync-path: rsh
      -r -a --recursive --archive: +recursive
      --delete --del --delete-*: { last: destination +mirror }
      --remove-source-files: { operands: moved }
      -n --dry-run --list-only: +dry-run
  sftp ftp lftp tftp smbclient: { operands: [net.send, text], options: { -P -i -b -u -e -c: text, -o: ssh-option } }
  ssh-copy-id: { operands: net.send, options: { -i -p -o: text } }
  ssh-keyscan whois: { operands: text }
  ping ping6 traceroute tracepath mtr dig nslookup host drill doggo: { operands: lookup }
  nmap masscan zmap rustscan nikto sqlmap gobuster ffuf hydra nuclei:
    {
      operands: net.scan,
      style: words,
      options: { -p -oN -oX -oG -oA --script -w -l -P --top-ports: text, -u -h: net.scan },
    }
  tcpdump tshark: { op: device.capture, options: { -r: { takes: file.read, op: none } } }
  ngrok cloudflared lt localtunnel bore frpc chisel tmate ttyd: { op: net.expose, operands: name }
  tailscale:
    {
      op: system.configure,
      commands: { status ip ping netcheck version: system.inspect, funnel serve: { op: net.expose, operands: name } },
    }
  croc wormhole magic-wormhole: { op: net.expose, operands: file.read +recursive }

  mail mailx sendmail mutt neomutt msmtp s-nail:
    operands: message.send
    options: { -s -r -f -F: text, -a -A: file.read, -c -b: message.send, -t: { op: message.send } }
  swaks: { style: words, options: { --to -t: message.send, --attach --body: data } }
  himalaya gog imsg wacli:
    op: message.read
    operands: text
    options: { --to: message.send, --attach --file: file.read }
    verbs: { send reply forward: message.send, delete trash: message.delete }
