# What `replit apply` puts in place of Replit's integrations.

# Each provider's own address, which is its client's default. An app may reach one provider through another's client,
# so the address is always written out: without it the key would go to the wrong company.
ai:
  OPENAI: https://api.openai.com/v1
  ANTHROPIC: https://api.anthropic.com
  GEMINI: https://generativelanguage.googleapis.com
  OPENROUTER: https://openrouter.ai/api/v1

# Services that issue a lasting key, with the variable for a function that gives that key alone. One that gives an
# object gets a variable for each member, such as RESEND_FROM_EMAIL. Any other connector is OAuth that Replit renews.
connectors:
  airtable: AIRTABLE_TOKEN
  agentmail: AGENTMAIL_API_KEY
  elevenlabs: ELEVENLABS_API_KEY
  github: GITHUB_TOKEN
  notion: NOTION_TOKEN
  resend: RESEND_API_KEY
  sendgrid: SENDGRID_API_KEY
  stripe: STRIPE_SECRET_KEY
  twilio: TWILIO_AUTH_TOKEN

# Where `proxy()` of @replit/connectors-sdk leads, for those of the services above that take JSON and a bearer token.
# Each is the default of the provider's own npm package, read on 2026-12-31.
proxied:
  github: https://api.github.com # @octokit/endpoint 11.0.6, dist-src/defaults.js
  resend: https://api.resend.com # resend 6.45.0, dist/index.mjs
  sendgrid: https://api.sendgrid.com # @sendgrid/client 8.1.6, src/classes/client.js

# Files of Replit's CDN that have a public counterpart. On 2026-12-31 a copy of the theme was compared with the npm
# package bootstrap 5.3.3: it has no class or variable that Bootstrap lacks, and differs in its colours and font.
cdn:
  https://cdn.replit.com/agent/bootstrap-agent-dark-theme.min.css: https://cdn.jsdelivr.net/npm/bootstrap@5.3.3/dist/css/bootstrap.min.css
