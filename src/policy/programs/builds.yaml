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
      -f=- -f=/dev/stdin --eval: { op: unknown.code }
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
  java: { op: build.run, style: words, options: { -jar: script } }
  ? javac javap javadoc kotlin kotlinc scala scalac clojure clj ktlint ocaml ocamlfind dune coqc coqtop coq_makefile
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
  ? ast-grep comby ncu npm-check-updates npm-run-all run-s run-p wait-on patch-package publint attw size-limit bumpp dprint
    tsd xo standard ts-prune graphql-codegen openapi-generator redocly spectral swagger lighthouse svgo terser lessc tauri
    cap ionic eas metro detox wdio newman vitepress docusaurus gatsby eleventy hexo quasar rspack rsbuild oxfmt lefthook
  : build.run
  ? pyupgrade autoflake pydocstyle vulture radon basedpyright pyrefly pytest-* nosetests behave robot locust py-spy pydoc
    invoke scrapy quarto marimo jupytext nbstripout sphinx-* pybabel pyreverse cookiecutter copier bump2version cz towncrier
    setuptools-scm cibuildwheel auditwheel wandb spacy yamlfmt taplo mdformat typos lychee cspell editorconfig-checker
  : build.run
  ? pio platformio arduino-cli idf.py west wasm-* wat2wasm wasm2wat tinygo gopls gofumpt golint revive gosec benchstat stringer
    swag wire templ cargo-* cross trunk bacon sccache bindgen cbindgen clangd bear iwyu ccmake qmake moc premake gn ld.*
    lipo install_name_tool dsymutil xcbeautify xcpretty tuist carthage standardrb brakeman srb rdoc yard gleam rebar3 elm
    spago purs ormolu fourmolu scalafmt mill checkstyle detekt jshell jps jstack jcmd odin v dmd dub ldc2 iverilog verilator yosys
    z3 cvc5 swipl stylua luacheck busted prove perltidy cmake-format buildifier kubeconform kube-linter conftest opa cue jsonnet
  : { op: build.run, style: words }

  # JavaScript
  ? htmlhint html-validate jshint jslint jsonlint js-beautify uglifyjs cleancss browserify browserslist autoprefixer
    stylus flow tslint dts-bundle-generator api-extractor unbuild microbundle pkgroll ncc tsc-alias tsc-watch ts-jest
    uvu jasmine qunit testcafe nightwatch backstop pa11y json-server msw orval openapi-typescript openapi-generator-cli
    swagger-codegen kubb plop hygen shadcn create-vite create-next-app jscodeshift jscpd syncpack manypkg sherif
    dependency-cruiser depcruise license-checker lockfile-lint sort-package-json npm-check taze wireit lage node-gyp
    napi electron-builder standard-version conventional-changelog git-cz commitizen marp slidev rescript cordova
  : build.run
  # Python
  ? build wheel pyproject-build zipapp pipreqs deptry pip-licenses pytype pyre stubgen prospector pylama docformatter
    interrogate pycln refurb lint-imports xenon mutmut snakeviz nuitka pex shiv f2py cythonize nbqa nbdime nbdiff voila
    panel bokeh shiny chainlit daphne granian waitress-serve uwsgi sanic litestar snakemake manim pelican pdoc myst
    djlint sqlfmt datasette site sysconfig platform dis ast tokenize pstats poe doit prek
  : build.run
  # Go, Rust, the JVM, .NET, Ruby and PHP
  ? gotests gci golines errcheck ineffassign deadcode gocyclo mockery ginkgo gqlgen oapi-codegen protoc-gen-* protolint
    rustdoc clippy-driver grcov pmd spotbugs google-java-format jdeps jlink jpackage jmap jstat jfr groovyc clj-kondo
    csc msbuild xbuild csharpier ri solargraph steep reek bundle-audit cucumber puma rackup sidekiq pint rector phpcbf
    phpmd behat codecept
  : { op: build.run, style: words }
  # C and other compiled languages
  ? cpp em++ gcc-ar mpicc mpicxx mpif90 hipcc cuobjdump glslc glslangValidator cpplint cppclean clazy astyle uncrustify
    indent splint flawfinder cflow autoheader autopoint autom4te gperf re2c ragel antlr tree-sitter flatc capnp thrift
    mlir-opt dtc ghdl vvp sdl2-config python-config python3-config pg_config mysql_config pahole bloaty
    callgrind_annotate cg_annotate ms_print hpack hoogle ghcid haddock ocamlbuild ocamlformat rocq coqchk idris dafny
    why3 minisat glpsol cbc minizinc clingo raco perlcritic luac selene nimpretty dfmt shards haxe swift-format actool
    ibtool aapt apksigner zipalign bundletool apktool jadx slither vyper anvil
  : { op: build.run, style: words }
  # Checkers of documents, scripts and infrastructure
  ? chktex latexindent texcount rstcheck doc8 proselint write-good alex textlint remark markdown-link-check gitlint
    git-sizer osv-scanner zizmor codeql squawk pg_format terraform-docs terrascan cfn-lint cfn-guard ansible-lint
    ansible-doc kubeval kube-score dockle dive yamale check-jsonschema ajv dotenv-linter checkmake checkbashisms bashate
    shellspec beautysh nixfmt nixpkgs-fmt alejandra statix treefmt reuse addlicense msgfmt msgmerge msginit xgettext
  : build.run
  bmake remake: { like: make }
  mvnd: { like: mvn }
  artisan: { op: build.run, options: { "migrate:fresh migrate:reset migrate:refresh db:wipe": { op: db.drop } } }

  http.server SimpleHTTPServer http-server serve live-server:
    {
      op: net.listen,
      operands: name,
      defaults: { file.read +recursive: . },
      options: { -d --directory: file.read +recursive, -b --bind -p: text },
    }
