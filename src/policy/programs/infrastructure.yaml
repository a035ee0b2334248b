# Containers, clusters, databases and clouds.
programs:
  docker podman nerdctl:
    op: system.inspect
    options: { -H --host --context --format --filter: text }
    commands:
      run create: &run
        operands: [container, tool]
        options:
          ? -e --env --env-file -p --publish --name -u --user --network --net --platform -m --memory --cpus -l --label -h
            --hostname --restart --gpus --shm-size --add-host --pull --ulimit --tmpfs --link --dns --expose --cap-drop
            --cap-add --security-opt --pid --ipc --userns --entrypoint --log-driver --health-cmd --runtime
          : text
          -v --volume --mount: mount
          -w --workdir: workdir
          --device: { takes: text, tags: +privileged }
          --privileged --pid=host --userns=host --cap-add=ALL --cap-add=SYS_ADMIN --cap-add=SYS_MODULE: +privileged
      exec: *run
      ps images: &list
        op: system.inspect
        options:
          -f: text
          # A list that is narrowed like this is not all that there are.
          ? -f=name=* -f=label=* -f=ancestor=* -f=reference=* -f=dangling=true --filter=name=* --filter=label=*
            --filter=ancestor=* --filter=reference=* --filter=dangling=true
          : { output: name }
      build buildx:
        &build { op: build.run, options: { --push: { op: package.publish }, prune: { op: container.remove } } }
      pull load: { op: package.install, operands: name }
      push: &push { op: package.publish, operands: name }
      start restart stop kill pause unpause tag commit attach update rename: { op: container.run, operands: name }
      cp: { op: container.run, operands: argument }
      login logout: credential.change
      rm rmi: &remove { op: container.remove, operands: listed, options: { -v --volumes: +volumes } }
      container image network builder system:
        op: system.inspect
        commands:
          run exec: *run
          ls list: *list
          build: *build
          push: *push
          rm remove: *remove
          prune: { op: container.remove, options: { -a --all: +all, --volumes: +volumes } }
          reset: container.remove +all +volumes
      volume: { op: system.inspect, commands: { rm remove prune: { op: container.remove +volumes, operands: name } } }
      compose: { like: docker-compose }
      swarm stack service: { op: cloud.change, commands: { ls ps logs inspect: cloud.read, rm leave: cloud.destroy } }
  docker-compose podman-compose:
    op: container.run
    operands: text
    options: { -f --file -p --project-name --profile --env-file: text }
    commands:
      ps logs config ls images top version: system.inspect
      down rm: { op: container.remove, options: { -v --volumes: +volumes, --rmi: { takes: text, tags: +all } } }
      run exec: *run
      push: *push
  minikube kind k3d colima vagrant multipass virsh limactl:
    { op: container.run, verbs: { delete destroy undefine purge: container.remove +volumes } }

  kubectl oc k:
    options:
      -n --namespace --context --kubeconfig -l --selector -o --output -c --container -f --filename -k -p: text
      --dry-run --dry-run=client --dry-run=server: +dry-run
      --dry-run=none: {}
    commands:
      get describe:
        op: cloud.read
        operands: name
        options: { "secret secrets secret/* secrets/*": { op: credential.read } }
      logs top explain version cluster-info api-resources api-versions diff auth wait events kustomize: cloud.read
      config: { op: cloud.read, options: { --raw: { op: credential.read } } }
      completion: { output: setup }
      port-forward proxy: net.listen
      exec: { operands: [container, tool] }
      rollout: { op: cloud.change, commands: { status history: cloud.read } }
      apply create patch edit replace scale set label annotate expose run autoscale cordon uncordon taint cp debug:
        { op: cloud.change, operands: name }
      delete drain: { op: cloud.destroy, operands: name }
  stern: cloud.read
  helm helmfile kustomize argocd flux istioctl skaffold:
    op: cloud.read
    operands: text
    options: { -n --namespace -f --values --set: text, --dry-run: +dry-run }
    verbs:
      repo plugin dependency template lint: build.run
      install upgrade rollback apply sync deploy create bootstrap: cloud.change
      uninstall delete del un destroy: cloud.destroy
  terraform tofu terragrunt pulumi cdk cdktf sam serverless sls packer:
    op: build.run
    operands: text
    style: words
    verbs:
      plan preview diff show output: cloud.read
      apply up deploy import taint refresh push mv force-unlock:
        { op: cloud.change, options: { -destroy --destroy: { op: cloud.destroy } } }
      destroy down remove delete rm: cloud.destroy
  ansible ansible-playbook salt:
    { op: cloud.change, options: { -C --check --syntax-check --list-hosts --list-tasks: +dry-run } }

  aws:
    op: cloud.change
    operands: text
    bare: none
    options:
      { --profile --region --output --query --endpoint-url --exclude --include: text, --dryrun --dry-run: +dry-run }
    verbs:
      describe-* list-* get-* head-* batch-get-* filter-* lookup-* search-* validate-* ls list scan query tail wait help presign: cloud.read
      delete-* terminate-* remove-* deregister-* purge-* batch-delete-* schedule-key-deletion rm rb:
        { op: cloud.destroy, operands: name }
      get-secret-value get-session-token get-login-password export-credentials create-access-key get: credential.read
      get-parameter get-parameters get-parameters-by-path:
        { op: cloud.read, options: { --with-decryption: { op: credential.read } } }
      cp sync: &transfer
        operands: source
        last: destination
        options: { --recursive -r -R: +recursive, --delete -d: { op: cloud.destroy } }
      mv: { <<: *transfer, op: cloud.change }
  ? gcloud az gsutil bq doctl hcloud linode-cli oci aliyun ibmcloud openstack eksctl s3cmd mc rclone heroku fly flyctl
    vercel netlify wrangler firebase railway render supabase stripe
  : op: cloud.change
    operands: text
    options: { --project --region --zone -g --resource-group -n --name -a --app --format: text, --dry-run: +dry-run }
    verbs:
      list ls lsd lsl describe show get get-* list-* status logs log read tail info whoami version cat du stat size help inspect: cloud.read
      dev build lint init types start stop link emulators:*: build.run
      delete delete-* destroy remove rm rb purge reset *:destroy *:delete *:reset: { op: cloud.destroy, operands: name }
      print-access-token print-identity-token get-access-token access auth:token: credential.read
      secret secrets keys:
        { op: credential.read, verbs: { list: cloud.read, set put create: cloud.change, delete: cloud.destroy } }
      cp copy copyto rsync: *transfer
      sync: { <<: *transfer, op: cloud.change }

  psql pgcli:
    op: db.read
    language: sql
    operands: text
    options: { -h -p -U -d -v -F -P: text, -c --command: sql, -f --file: script, -o --output: file.write }
  mysql mariadb mycli clickhouse-client cqlsh sqlcmd:
    { op: db.read, language: sql, operands: text, options: { -h -P -u -D -S: text, -e --execute -q -Q --query: sql } }
  sqlite sqlite3 duckdb litecli:
    { language: sql, style: words, operands: [file.read, sql], options: { -cmd -c: sql, -separator -init: text } }
  mongo mongosh: { op: db.read, language: sql, operands: text, options: { --eval: sql, -f --file: script } }
  redis-cli valkey-cli:
    op: db.write
    operands: text
    options:
      get GET keys KEYS scan SCAN info INFO ping PING: { op: db.read }
      flushall FLUSHALL FlushAll flushdb FLUSHDB FlushDB: { op: db.drop +all }
      shutdown SHUTDOWN: { op: service.control +stop }
  pg_dump pg_dumpall mysqldump mongodump mongoexport pg_isready:
    { op: db.read, operands: text, options: { -f --file: file.write } }
  createdb createuser initdb pgbench mongoimport: db.write
  pg_restore mongorestore: { op: db.write, options: { -c --clean --drop: { op: db.drop } } }
  dropdb dropuser: { op: db.drop, operands: name }
  mysqladmin: { op: db.read, options: { drop: { op: db.drop }, shutdown: { op: service.control +stop } } }
  prisma drizzle-kit knex sequelize sequelize-cli typeorm alembic flyway liquibase dbmate goose diesel sqlx migrate:
    op: db.write
    options:
      { "reset drop clean dropAll drop-all db:drop schema:drop --force-reset --accept-data-loss": { op: db.drop } }
