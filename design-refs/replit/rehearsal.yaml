# The variables of an app in a rehearsal. src/workflows/replit/rehearse/variables.ts fills in each {word}.

# What Replit gives the original app.
replit:
  REPL_ID: rehearsal
  REPL_SLUG: app
  REPL_OWNER: rehearsal
  REPL_IDENTITY: "{secret}"
  REPLIT_DEPLOYMENT: "1"
  REPLIT_DOMAINS: "{host}"
  REPLIT_DEV_DOMAIN: "{host}"
  REPLIT_DB_URL: "{kv}"
  REPLIT_CONNECTORS_HOSTNAME: connectors.replit.com
  SESSION_SECRET: "{secret}"
  DEFAULT_OBJECT_STORAGE_BUCKET_ID: "{bucket}"
  PRIVATE_OBJECT_DIR: /{bucket}/.private
  PUBLIC_OBJECT_SEARCH_PATHS: /{bucket}/public
  AI_INTEGRATIONS_OPENAI_API_KEY: "{secret}"
  AI_INTEGRATIONS_OPENAI_BASE_URL: https://ai.replit.com/v1
  AI_INTEGRATIONS_ANTHROPIC_API_KEY: "{secret}"
  AI_INTEGRATIONS_ANTHROPIC_BASE_URL: https://ai.replit.com
  AI_INTEGRATIONS_GEMINI_API_KEY: "{secret}"
  AI_INTEGRATIONS_GEMINI_BASE_URL: https://ai.replit.com
  AI_INTEGRATIONS_OPENROUTER_API_KEY: "{secret}"
  AI_INTEGRATIONS_OPENROUTER_BASE_URL: https://ai.replit.com/v1

# By a pattern of the name; the first that matches. Set even where the code has a fallback.
mocks:
  (DATABASE|POSTGRES\w*|NEON\w*)_UR[LI]: "{database}"
  (DISCOVERY|METADATA)_URL$: "{issuer}/.well-known/openid-configuration"
  ISSUER(_BASE)?(_URL)?$: "{issuer}"
  ^OIDC_CLIENT_(ID|SECRET)$: "{secret}"
  ^(ADMIN|API|AUTH|CRON)_(API_)?(TOKEN|KEY|SECRET|PASSWORD)$: "{secret}"
  BUCKET_URL$: "{s3}/bucket"
  ^(S3|R2|AWS|STORAGE)\w*_ENDPOINT(_URL)?(_S3)?$: "{s3}"
  BUCKET(_NAME)?$: bucket
  ^(S3|AWS)\w*_REGION$: us-east-1
  ^(APP|PUBLIC|SITE)_(BASE_)?(URL|ORIGIN)$: https://{host}
  ^(APP|PUBLIC|SITE)_(HOST|DOMAIN)S?$: "{host}"

# The same, for a variable that has no fallback. Calls to these addresses are refused.
placeholders:
  # No placeholder is a program, so these stay unset.
  _(BIN|BINARY|CMD|COMMAND|EXE|EXECUTABLE)(_PATH)?$|^(PYTHON3?|FFMPEG|FFPROBE|CHROM(E|IUM))(_PATH)?$: ""
  # Clerk reads its host out of the key: base64 of "clerk.rehearsal.test$".
  CLERK_PUBLISHABLE_KEY$: pk_test_Y2xlcmsucmVoZWFyc2FsLnRlc3Qk
  MONGO\w*UR[LI]: mongodb://database.rehearsal.test/none
  REDIS\w*UR[LI]: redis://cache.rehearsal.test
  DB_UR[LI]: "{database}"
  ^(OPENAI|ANTHROPIC|GEMINI|OPENROUTER)_BASE_URL$: https://ai.rehearsal.test/v1
  (UR[LI]|ENDPOINT|ORIGIN)$: https://service.rehearsal.test
  _(HOST|DOMAIN)$: service.rehearsal.test
  _PORT$: "443"
  EMAILS?$: admin@rehearsal.test
  ^BASE_PATH$: /
  .: "{secret}"

# Where packages come from, beside the registries that the user's settings name. A build may reach only these.
registries: [registry.npmjs.org, registry.yarnpkg.com, pypi.org, files.pythonhosted.org]

# Each host's own tool, which is installed on first use, and what it builds into $PHASEGATE_BUILT.
# launchers/HOST.mjs serves that. Empty settings leave the tool no account.
# Its own calls are refused, and are not reported as the app's.
hosts:
  vercel:
    tool: vercel@58.10.0
    configs: [vercel.json]
    build: >-
      "$PHASEGATE_TOOL/node_modules/.bin/vercel" build --prod --standalone
      --global-config "$PHASEGATE_BUILT.settings" --output "$PHASEGATE_BUILT"
    own_calls: [api.vercel.com]
    variables: { VERCEL_TELEMETRY_DISABLED: "1", NO_UPDATE_NOTIFIER: "1" }
  cloudflare:
    # The last that runs on Node 20. A project's own Wrangler comes first.
    tool: wrangler@4.86.0
    configs: [wrangler.jsonc, wrangler.json, wrangler.toml]
    build: XDG_CONFIG_HOME="$PHASEGATE_BUILT.settings" wrangler deploy --dry-run --outfile "$PHASEGATE_BUILT"
    own_calls: []
    variables: { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" }
