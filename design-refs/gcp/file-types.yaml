# What the search of a project's code does with each type of file. Any that is not here is searched for GCP's addresses.

# By extension, the languages in which no import or call is read.
not_parsed:
  {
    c: C,
    cc: C++,
    cpp: C++,
    cs: C#,
    clj: Clojure,
    dart: Dart,
    ex: Elixir,
    exs: Elixir,
    erl: Erlang,
    fs: F#,
    groovy: Groovy,
    hs: Haskell,
    jl: Julia,
    ipynb: Jupyter notebooks,
    lua: Lua,
    ml: OCaml,
    pl: Perl,
    php: PHP,
    r: R,
    rb: Ruby,
    rs: Rust,
    scala: Scala,
    svelte: Svelte,
    swift: Swift,
    vb: Visual Basic,
    vue: Vue,
  }

# Patterns for the end of a path: files that another reader has, prose, lock files, data, and what is not text.
not_code:
  - '[^/]*\.(tf|tofu|tfvars|tfstate)(\.json|\.backup)?'
  - '(terragrunt|root|\.terraform\.lock)\.hcl'
  - "live-capture/[^/]*"
  - '[^/]*\.(md|mdx|markdown|rst|adoc|log|out)'
  - '([^/]*[._ -])?logs?([._ -][^/]*)?(/.*)?\.txt'
  - '(readme|license|notice|changelog)(\.txt)?'
  - '[^/]*[.-]lock(\.json|\.ya?ml)?|go\.sum'
  - '[^/]*\.(csv|tsv|jsonl|ndjson|parquet|map|svg)'
  - '[^/]*\.(png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|eot|otf|mp[34]|mov|zip|gz|tgz|tar|7z|jar|xlsx?|wasm|so|class|pyc)'
