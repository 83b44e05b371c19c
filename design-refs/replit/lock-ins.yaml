# Each kind of lock-in. `blocking` ones are in the code, and end only when it changes. The others are hazards of the move,
# or live in Replit's own files, which do no harm elsewhere. A kind's `points` count once towards the score.
replit-auth:
  points: 3
  blocking: true
  message: Replit Auth signs users in only to apps that Replit hosts.
replit-clerk:
  points: 3
  blocking: true
  message: This proxy comes with the Clerk tenant that Replit manages. The users are in that tenant, and must be exported.
replit-db:
  points: 3
  blocking: true
  message: Replit DB can be reached only with the address that Replit supplies and renews.
replit-object-storage:
  points: 2
  blocking: true
  message: Object Storage gets its credentials from a sidecar that runs only on Replit, and rows may hold its URLs.
replit-ai-integrations:
  points: 1.5
  blocking: true
  message: Replit manages and bills these AI credentials, and they do not leave it.
replit-connectors:
  points: 1.5
  blocking: true
  message: A connector gets its tokens with the Repl's identity, which exists only on Replit.
replit-postgres:
  points: 1
  blocking: false
  message: Replit hosts the Postgres database. Development and production are separate, and the data must be copied.
stripe-sync:
  points: 0.5
  blocking: false
  message: This package registers Stripe's webhook at the app's address, and keeps its secret and Stripe's data in Postgres.
replit-domains:
  points: 0.5
  blocking: true
  message: Only Replit sets this variable to the app's domain.
replit-env:
  points: 0.5
  blocking: true
  message: Only Replit sets this variable.
replit-vite-plugins:
  points: 0.5
  blocking: true
  message: This Vite plugin serves Replit's editor.
replit-packages:
  points: 0.5
  blocking: true
  message: This package is for apps that run on Replit.
replit-html-script:
  points: 0.25
  blocking: true
  message: The page loads a script from Replit.
replit-cdn:
  points: 0.25
  blocking: true
  message: The page loads a file from Replit's CDN.
replit-url:
  points: 0.5
  blocking: true
  message: This address is Replit's, and stops answering when the Repl does.
lockfile-proxy:
  points: 0.5
  blocking: true
  message: Packages resolve to Replit's internal proxy, so an install fails anywhere else.
pnpm-platform-overrides:
  points: 0.25
  blocking: false
  message: Overrides remove the binaries of every platform but Replit's, so the app builds only on x64 Linux with glibc.
nix-packages:
  points: 0.5
  blocking: false
  message: Nix supplies this system package, and the new host must too.
nix-store-path:
  points: 0.5
  blocking: true
  message: This path exists only in Replit's Nix store.
replit-secrets:
  points: 0.25
  blocking: true
  message: A secret is written in plain text in a tracked file. Remove it, and replace it wherever it was issued.
replit-artifacts:
  points: 0.5
  blocking: false
  message: Replit builds this part and routes requests to it from this file, which no other host reads.
replit-config:
  points: 0.5
  blocking: false
  message: How the app is built and run is in a file that only Replit reads.
reuse-port:
  points: 0.25
  blocking: true
  message: With reusePort, listening fails with ENOTSUP on macOS and Windows.
hardcoded-port:
  points: 0.25
  blocking: false
  message: The port is fixed, and most hosts choose it through PORT. On macOS, AirPlay holds 5000.
neon-serverless-driver:
  points: 0.25
  blocking: false
  message: This driver speaks to Neon's proxy, and cannot reach an ordinary Postgres server.
secure-cookie:
  points: 0
  blocking: false
  message: The session cookie is always secure, so signing in needs HTTPS, and a proxy that the server trusts.
keep-alive:
  points: 0.5
  blocking: false
  message: This server exists to be pinged, so that Replit keeps the program awake.
memory-sessions:
  points: 0
  blocking: false
  message: Sessions are kept in memory, so a restart or a second instance signs users out.
memory-storage:
  points: 0
  blocking: false
  message: Data is kept in memory, and is lost at each restart.
local-uploads:
  points: 0
  blocking: false
  message: Uploads are saved on the local disk, which most hosts wipe at each deployment.
bundled-sqlite:
  points: 0
  blocking: false
  message: The database is a local file, which needs a disk that lasts and must be copied.
in-process-cron:
  points: 0
  blocking: false
  message: The schedule runs inside the server, so it stops when that sleeps and runs twice with two instances.
