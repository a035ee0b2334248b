# Compilers, build systems, test runners, linters and development servers.
programs:
  gcc g++ cc c++ clang clang++ gfortran nvcc tcc as ld lld nasm yasm rustc ghc swiftc ocamlopt ocamlc cobc *-gcc *-g++:
    { op: build.run, style: words, options: { -o: edited } }
  make gmake:
    op: build.run
    operands: task
    defaults: { task: "" }
    options:
      -C --directory: folder
      -f --file: taskfile
      -I -o -W: text
      -n --dry-run --just-print: +dry-run
  cargo:
    op: build.run
    commands:
      install add: { op: package.install, operands: package }
      publish yank owner: { op: package.publish, options: { --dry-run: +dry-run } }
      login: credential.change
  go: { op: build.run, style: words, commands: { install get: { op: package.install, operands: package } } }
  mvn mvnw gradle gradlew sbt lein ant:
    op: build.run
    style: words
    options: { "deploy publish release:perform": { op: package.publish }, "flyway:clean flywayClean": { op: db.drop } }
  nuget mix rebar dart flutter swift pod cabal stack vsce:
    op: build.run
    options: { push publish hex.publish: { op: package.publish }, drop ecto.drop ecto.reset: { op: db.drop } }
  dotnet: { op: build.run, options: { push: { op: package.publish }, drop: { op: db.drop } } }
  rails rake:
    op: build.run
    options: { "db:drop* db:reset db:purge db:schema:load db:migrate:reset db:truncate_all": { op: db.drop } }
  django-admin: { op: build.run, options: { flush reset_db: { op: db.drop } } }
  lerna changeset semantic-release release-it goreleaser maturin flit:
    { op: build.run, options: { publish release: { op: package.publish }, --dry-run --snapshot: +dry-run } }

  ? cmake ctest cpack ninja meson bazel bazelisk buck scons just task mage xmake autoconf automake autoreconf aclocal
    libtool libtoolize pkg-config pkgconf m4 bison flex yacc lex swig protoc buf conan vcpkg xcodebuild xcrun xcodegen
    gcov lcov gcovr genhtml gprof clang-format clang-tidy cppcheck scan-build llvm-* opt llc emcc wasm-pack wasmtime
  : { op: build.run, style: words }
  ? java javac javap javadoc kotlin kotlinc scala scalac clojure clj ktlint ocaml ocamlfind dune coqc coqtop coq_makefile
    lean lake agda zig nim nimble crystal erl erlc iex ghci hlint mono mcs fpc gnatmake swiftlint swiftformat solc forge
  : { op: build.run, style: words }
  ? pytest py.test unittest doctest tox nox coverage mypy pyright ty ruff black isort flake8 pylint pycodestyle pyflakes
    autopep8 yapf bandit pre-commit py_compile compileall cython pyinstaller sphinx-build mkdocs jupyter jupyter-* nbconvert
    papermill uvicorn gunicorn hypercorn flask fastapi streamlit gradio celery tensorboard torchrun accelerate mlflow dvc dbt
  : build.run
  ? tsc tsgo vite vitest jest mocha ava tap c8 nyc karma playwright cypress eslint prettier biome oxlint stylelint
    markdownlint markdownlint-cli2 webpack rollup rolldown esbuild parcel swc babel tsup tsdown turbo nx next nuxt nuxi astro ng
    nest remix svelte-kit svelte-check vue-tsc vue-cli-service react-scripts react-native expo storybook tailwindcss postcss sass
    gulp grunt nodemon husky lint-staged commitlint typedoc knip madge depcheck electron hardhat
  : build.run
  ? gofmt goimports golangci-lint staticcheck govulncheck gotestsum dlv air mockgen sqlc rustfmt rust-analyzer rspec rubocop
    jekyll hugo zola mdbook doxygen phpunit pest phpstan psalm phpcs php-cs-fixer shellcheck shfmt bats yamllint hadolint
    actionlint tflint tfsec checkov semgrep trivy grype syft codespell vale sqlfluff act qemu-img qemu-system-* adb
  : build.run
  http.server SimpleHTTPServer http-server serve live-server:
    { op: net.listen, operands: name, options: { -d --directory: file.read +recursive, -b --bind -p: text } }
