# Patterns for what the scan looks for in code. Comments, docstrings and Markdown are never searched.

# Variables that Replit supplies, by the kind of lock-in. The first row that fits decides.
env:
  replit-db: ^REPLIT_DB_URL$
  replit-object-storage: ^(PRIVATE_OBJECT_DIR|PUBLIC_OBJECT_SEARCH_PATHS|DEFAULT_OBJECT_STORAGE_BUCKET_ID|REPLIT_SIDECAR_ENDPOINT)$
  replit-ai-integrations: ^AI_INTEGRATIONS_
  replit-connectors: ^(REPLIT_CONNECTORS_HOSTNAME|CONNECTORS_HOSTNAME|REPL_IDENTITY|WEB_REPL_RENEWAL)$
  replit-domains: ^(VITE_|NEXT_PUBLIC_|EXPO_PUBLIC_)?(REPLIT_\w*(DOMAINS?|URL)|REPL_SLUG|REPL_OWNER)$
  replit-env: ^(VITE_|NEXT_PUBLIC_|EXPO_PUBLIC_)?REPL(IT)?_

# Strings, by the kind of lock-in. What matches is the subject, so no pattern takes in more than a host or a known name.
texts:
  replit-auth: replit\.com/(oidc|auth_with_repl_site)|auth\.util\.repl\.co|/__replauth\w*|repl-auth-v2\.js|x[-_]replit[-_]user[-_]\w{1,20}
  replit-clerk: /api/__clerk\b
  replit-connectors: x[-_]replit[-_]token
  replit-object-storage: (127\.0\.0\.1|localhost):1106\b|replit-objstore
  replit-db: kv\.replit\.com
  replit-html-script: replit\.com/public/js/[\w.-]{1,60}
  replit-cdn: cdn\.replit\.com
  # A whole host, or the ending that a wildcard, a test of a suffix or a regular expression allows.
  replit-url: (?<![\w.*-])[a-z0-9][\w.-]{0,200}\.(replit\.(app|dev)|repl\.co)\b|(?<![\w-])(replit\\{0,2}\.((app|dev)\b|\([?:]{0,2}(app|dev)[\w|]{0,20}\))|repl\\{0,2}\.co\b)
  nix-store-path: /nix/store\b

# Variables that an SDK reads by itself, from each package's source on 2026-12-31. A row with `call` holds only where that
# is called without `option`.
sdk_variables:
  - { packages: ["@clerk/express"], names: [CLERK_SECRET_KEY, CLERK_PUBLISHABLE_KEY] }
  - { packages: ["@clerk/nextjs"], names: [CLERK_SECRET_KEY, NEXT_PUBLIC_CLERK_PUBLISHABLE_KEY] }
  - { packages: [openai], call: (Async)?OpenAI, option: api_?key, names: [OPENAI_API_KEY] }
  - {
      packages: ["@anthropic-ai/sdk", anthropic],
      call: (Async)?Anthropic,
      option: api_?key|auth_?token,
      names: [ANTHROPIC_API_KEY],
    }
  - { packages: ["@google/genai"], call: GoogleGenAI, option: apiKey|vertexai, names: [GEMINI_API_KEY] }
  - { packages: [groq-sdk, groq], call: (Async)?Groq, option: api_?key, names: [GROQ_API_KEY] }
  - { packages: [replicate], call: Replicate, option: auth, names: [REPLICATE_API_TOKEN] }
  - { packages: [resend], call: Resend, names: [RESEND_API_KEY] }

# Each login method: the packages, and the strings or names, that show it. `weight` says how sure a signal is. A general
# tool such as a password hash weighs little, so that the method that it serves comes first.
auth:
  - { method: replit-auth, weight: 10 }
  - { method: clerk, weight: 9, packages: ["@clerk/*", clerk_backend_api] }
  - { method: next-auth, weight: 9, packages: [next-auth, "@auth/*"] }
  - { method: better-auth, weight: 9, packages: [better-auth] }
  - { method: auth0, weight: 9, packages: ["@auth0/*", express-openid-connect] }
  - { method: supabase, weight: 8, code: \.auth\.(getUser|get_user|signIn\w*|sign_in\w*)\(\)$ }
  - {
      method: firebase,
      weight: 8,
      packages: [firebase/auth, firebase-admin/auth, firebase_admin.auth],
      code: \.(verifyIdToken|verify_id_token)\(\)$,
      needs: firebase,
    }
  - { method: passport-local, weight: 7, packages: [passport-local, passport-local-mongoose] }
  - {
      method: magic-link,
      weight: 7,
      packages: [passport-magic-login, passport-magic-link, magic-sdk, "@magic-sdk/*"],
      route: magic.?link|auth/magic,
    }
  - {
      method: jwt,
      weight: 6,
      packages:
        [express-jwt, passport-jwt, "@fastify/jwt", hono/jwt, koa-jwt, flask_jwt_extended, rest_framework_simplejwt],
      code: "(^|\\.)(jwt\\.(verify|decode)|jsonwebtoken\\.verify|jwtVerify)\\(\\)$",
    }
  - {
      method: oauth,
      weight: 4,
      packages:
        [
          passport-google-oauth20,
          passport-github,
          passport-github2,
          passport-facebook,
          passport-discord,
          openid-client,
          authlib,
          flask_dance,
          oauthlib,
        ],
    }
  - {
      method: session-password,
      weight: 5,
      packages: [django.contrib.auth.views, dj_rest_auth, allauth],
      code: "^authenticate\\(\\)$|(^|\\.)(bcrypt\\w*\\.(compare\\w*|checkpw)|check_password(_hash)?|argon2\\.verify|scrypt(Sync|Async)?|(compare|verify)_?[pP]asswords?)\\(\\)$",
    }

# The ten browser APIs, as a chain of names and calls.
browser:
  SpeechRecognition: (^|\.)(webkit)?SpeechRecognition$
  speechSynthesis: (^|\.)(speechSynthesis|SpeechSynthesisUtterance)$
  geolocation: navigator\.geolocation$
  mediaDevices: navigator\.(mediaDevices|getUserMedia)$|^MediaRecorder$
  localStorage: ^(window\.|globalThis\.)?localStorage$
  WebSocket: ^(window\.)?WebSocket\(\)$|^socket\.io-client$
  Notification: ^(window\.)?Notification(\(\)|\.(permission|requestPermission))$
  clipboard: navigator\.clipboard$
  canvas: \.getContext\(\)$|^<canvas$
  IntersectionObserver: ^(window\.)?IntersectionObserver\(\)$

# Services that are called by their address, as category/name.
hosts:
  ai/OpenAI: api.openai.com
  ai/Anthropic: api.anthropic.com
  ai/Gemini: generativelanguage.googleapis.com
  ai/OpenRouter: openrouter.ai/api
  ai/Perplexity: api.perplexity.ai
  ai/Groq: api.groq.com
  ai/ElevenLabs: api.elevenlabs.io
  payments/Stripe: api.stripe.com
  payments/Paystack: api.paystack.co
  email/Resend: api.resend.com
  email/SendGrid: api.sendgrid.com
  messaging/Twilio: api.twilio.com
  messaging/Telegram: api.telegram.org
  api/Google Maps: maps.googleapis.com
  api/GitHub: api.github.com
  api/RapidAPI: rapidapi.com

# Replit's own files and folders, in any folder.
files:
  - (^|/)(\.replit|replit\.nix|replit\.md|\.replitignore|\.breakpoints|generated-icon\.png|keep_alive\.(py|js))$
  - (^|/)(\.replit-artifact|attached_assets|replit_integrations|replit-auth-web|\.local/state/replit|\.agents/memory|\.upm)/
  - ^theme\.json$|(^|/)(replitAuth\.[jt]s|replit_auth\.py)$

# The package manager and its install command, by the file that shows it. The first row that matches decides.
package_managers:
  - { file: pnpm-lock.yaml, runtime: node, name: pnpm, install: pnpm install --frozen-lockfile }
  - { file: pnpm-workspace.yaml, runtime: node, name: pnpm, install: pnpm install }
  - { file: package-lock.json, runtime: node, name: npm, install: npm ci }
  - { file: yarn.lock, runtime: node, name: yarn, install: yarn install }
  - { file: bun.lock, runtime: node, name: bun, install: bun install }
  - { file: bun.lockb, runtime: node, name: bun, install: bun install }
  - { file: package.json, runtime: node, name: npm, install: npm install }
  - { file: uv.lock, runtime: python, name: uv, install: uv sync }
  - { file: poetry.lock, runtime: python, name: poetry, install: poetry install }
  - { file: requirements.txt, runtime: python, name: pip, install: pip install -r requirements.txt }
  - { file: pyproject.toml, runtime: python, name: pip, install: pip install . }
