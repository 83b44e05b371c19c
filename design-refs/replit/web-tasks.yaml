# The tasks of a web plan. One is planned when the scan has a kind of lock-in in its `fixes`, or a fact in its `when`.
# Facts are the runtime, framework, target, login strategy, kinds of lock-in, and those that plan/web.ts adds.
# A step with `if` needs all of those facts, and none of those marked with !. {name} is filled in from the scan.
# `confirm` is what a person must confirm beside the checks. `waiver` lets a person accept what is left in their place.
- id: fixes
  title: Make the mechanical edits
  risk: low
  fixes: [replit-vite-plugins, replit-html-script, reuse-port, lockfile-proxy]
  reason: These get in the way of installing and running the app elsewhere, which most other tasks need.
  steps:
    - Work on a branch that Replit does not deploy, so that the running app stays as your way back.
    - {
        if: patch,
        do: "Run `phasegate replit apply`, which does this and most other edits. For these alone, run `git apply <run>/fixes.patch`.",
      }
    - { if: "!patch", do: Remove each of these by hand. }
    - { if: patch unpatched, do: "The patch leaves {unpatched} for you to edit by hand." }
    - if: theme-plugin
      do: The theme plugin makes the app's colours from `theme.json`. Copy its CSS variables into your stylesheet before you remove it.
    - { if: node, do: "Run `{add}` again, and commit the lockfile." }

- id: port
  title: Take the port from PORT
  risk: low
  fixes: [hardcoded-port]
  after: [fixes]
  reason: Most hosts choose the port, and so does the verify gate. On macOS, AirPlay holds 5000.
  steps:
    - { if: port-patch, do: "`<run>/fixes.patch` does this. Apply it once, with `git apply`." }
    - { if: "!port-patch", do: "Read `PORT`, with today's number as the default." }
  waiver: the port may stay fixed

- id: bind
  title: Listen on every address inside the container
  risk: low
  when: [loopback-only]
  reason: A server that listens on 127.0.0.1 cannot be reached from outside its container.
  steps:
    - Read the address from `HOST`. The Dockerfile sets it to 0.0.0.0.
  waiver: a proxy on the same machine reaches the server

- id: workspace-overrides
  title: Restore the binaries for other platforms
  risk: low
  fixes: [pnpm-platform-overrides]
  when: [built-anywhere]
  after: [fixes]
  reason: The overrides keep only Replit's binaries, so the build fails on macOS, Windows and ARM.
  steps:
    - Delete each override whose value is `-`, run `pnpm install`, and commit the lockfile.
  waiver: the app is built only on x64 Linux with glibc

- id: exposed-secrets
  title: Replace the secrets that were committed
  risk: high
  fixes: [replit-secrets]
  reason: Anyone who can read the repository or its history has {subjects}.
  steps:
    - Have each one issued again, and revoke the old one. Deleting the line leaves it in git's history.
    - Remove them from the file, and set the new values on the host.
  confirm: the committed secrets are revoked

- id: login
  title: Replace Replit Auth, keeping every user's identity
  risk: high
  fixes: [replit-auth]
  after: [fixes]
  when: [replacing-login]
  reason: >-
    Replit Auth works only on Replit, and no password can be exported. Users' rows are keyed by their Replit id, so a
    new provider's id would cut each of them off from their own data.
  steps:
    - {
        if: oidc,
        do: "`phasegate replit apply` does this for Replit's templates. The other steps are for a login that it leaves.",
      }
    - { if: oidc callback, do: "Register the app with the provider. Its callback is {callback}, at the new address." }
    - Get one sign-in working with {provider} before changing anything else.
    - { if: clerk node, do: "Use Clerk's SDK for the server's framework, and its components in the pages." }
    - { if: clerk python, do: "Verify Clerk's session token on each request, with its Python SDK." }
    - {
        if: auth-js,
        do: "Use the Auth.js package for the server's framework, with providers that give a verified email.",
      }
    - { if: neon-auth, do: "Neon Auth keeps its users in a Neon database, so copy the data to one." }
    - { if: oidc node, do: "Use `openid-client`, with the issuer, client id and secret in `OIDC_*` variables." }
    - { if: oidc python, do: "Use Authlib, with the issuer, client id and secret in `OIDC_*` variables." }
    - {
        if: oidc node,
        do: "Fetch the issuer's settings at the first sign-in, and not as the server starts. The app then starts while the provider is down.",
      }
    - if: user-table
      do: Leave the ids in {user_table} as they are{pointers}. Add a table, `user_identities`, that leads from the provider's issuer and id to the app's id.
    - if: user-table
      do: Create that table in the new database with a migration, after the data is copied. A copy has the old schema, so every sign-in fails until then.
    - if: "!user-table"
      do: Find where the app stores a user's Replit id or name, and keep a table from the new provider's id to that.
    - if: user-email
      do: At a first sign-in, link the row with the same email, and only if the provider has verified it. Otherwise anyone could claim an account.
    - if: user-email
      do: Count the users with no email while the app is still on Replit, and ask them for one there. Afterwards they cannot prove who they are.
    - if: "!user-email"
      do: No email is stored. While the app is still on Replit, have signed-in users link the new login there. Afterwards they cannot prove who they are.
    - { if: repl-id, do: "`REPL_ID` is the login's client id. Leave it set on Replit until the cut-over." }
    - {
        if: guards,
        do: "Keep each guard's name and what it gives the handlers, so that the {guarded} guarded routes need no edit.",
      }
    - if: other-logins
      do: Users can also sign in by {other_logins}, which does not depend on Replit. Keep it, and try it with a user from before the move.
    - if: other-logins user-email
      do: If that login stores an address that nobody verified, its owner's first sign-in with the provider opens that account. Clear such addresses, or have them verified.
    - Tell users that they will have to sign in again.
  confirm: a user from before the move has signed in with the new login, and saw their own data

- id: no-login
  title: Remove Replit Auth, and put nothing in its place
  risk: high
  fixes: [replit-auth]
  when: [dropping-login]
  after: [fixes]
  reason: The strategy is none. The {guarded} routes that need a login today will be open to anyone, or must go.
  steps:
    - Remove the login, and decide for each guarded route whether it becomes public or is deleted.
  confirm: the app may run with no login

- id: old-login
  title: Delete what is left of Replit Auth
  risk: medium
  fixes: [replit-auth]
  when: [leftover-login]
  after: [fixes]
  reason: The app has another login, and still holds code for Replit's.
  steps:
    - Check that no user signs in through it any more.
    - Remove the code that uses {subjects}. The other login may be in the same files, so delete one only if nothing imports it.

# https://clerk.com/docs/guides/development/migrating/replit and …/clerk-to-clerk, read on 2026-12-31.
- id: clerk-users
  title: Move the users out of Replit's Clerk tenant
  risk: high
  fixes: [replit-clerk]
  after: [fixes]
  reason: Replit made this Clerk application and manages it. Its keys and its users are not in an account of yours.
  steps:
    - Make a Clerk application in an account of your own, with a production instance and the same ways to sign in.
    - Export the users of the production instance that Replit manages, and import them into yours, as https://clerk.com/docs/guides/development/migrating/replit describes.
    - Export from Clerk's dashboard to keep passwords. An export through its API has none, and users must then reset theirs.
    - An imported user gets a new id. Map each old id to the new one, wherever a row holds one, or users lose their data.
    - Remove the proxy at `/api/__clerk` and the pages' proxy address, and set your own Clerk keys. If you need a proxy, serve it at another path.
    - Delete the application that Replit manages only once you no longer need the way back.
  confirm: the users are in a Clerk application of your own, and one of them has signed in and saw their own data

# From findOrCreateManagedWebhook and processWebhook in stripe-replit-sync 1.0.
- id: stripe-webhook
  title: Move Stripe's webhook and its signing secret
  risk: high
  when: [stripe-sync]
  after: [fixes, connectors, addresses]
  reason: Stripe sends its events to the address on Replit. Until they reach the new app, it does not learn of payments.
  steps:
    - Give `StripeSync` a secret key from your own Stripe account, and build the webhook's address from `APP_URL`.
    - Use a sandbox key until the cut-over. `findOrCreateManagedWebhook` deletes the endpoints that it made for other addresses, so a start with the live key cuts off the app on Replit.
    - The signing secret is new with each endpoint, and the package keeps it in `stripe._managed_webhooks`. If you make the endpoint by hand, pass its secret as `stripeWebhookSecret`.
    - Keep the webhook's route ahead of the JSON parser, since the signature covers the raw body.
  confirm: a test event from Stripe reached the new app's webhook, and its signature was accepted

- id: stripe-data
  title: Bring the tables of stripe-replit-sync
  risk: high
  when: [copy-stripe]
  after: [postgres]
  reason: The package keeps customers, prices and subscriptions in the Postgres schema `stripe`, which the app's own schema does not declare.
  steps:
    - Copy the database with `copy-postgres.mjs`, which takes every schema, before the new app first starts and makes empty tables.

- id: postgres
  title: Copy the Postgres data
  risk: high
  when: [copy-postgres]
  reason: The data is not in the repository, and a database that Replit hosts goes when the Repl does.
  steps:
    - { if: standalone, do: "Create an empty database of version {postgres} or later. `compose.yaml` has one." }
    - {
        if: "!standalone",
        do: "Create an empty database of version {postgres} or later, with a pooler in front of it.",
      }
    - Set `SOURCE_DATABASE_URL` to production's database, which is not the workspace's, and `TARGET_DATABASE_URL` to the new one.
    - Run `node <run>/web/scripts/copy-postgres.mjs`. It only counts. It needs `psql`, and a `pg_dump` at least as new as the source.
    - Run it again with `--apply`. It copies everything in one transaction, then compares each table's checksum and each sequence.
    - The workspace's own database cannot be reached from outside. For that one, run the script in Replit's shell.
    - { if: replit-postgres, do: "Let the app find its database through `DATABASE_URL` alone." }
  confirm: the counts are those of production's database

- id: schema
  title: Give the new database its tables
  risk: high
  when: [empty-postgres]
  after: [fixes]
  reason: No data is copied, and Replit made production's tables when it published. On an empty database every query fails.
  steps:
    - {
        if: drizzle,
        do: "Run `node deploy/migrate.mjs`, which `phasegate replit apply` writes, before each deployment.",
      }
    - {
        if: "!drizzle",
        do: "Run the app's migrations before each deployment, unless it makes its tables as it starts.",
      }
  confirm: the app has started on an empty database, and stored a row there

- id: replit-db
  title: Replace Replit DB
  risk: high
  fixes: [replit-db]
  after: [fixes]
  reason: Its client needs `REPLIT_DB_URL`, which only Replit supplies.
  steps:
    - "`phasegate replit apply` does this for Node's client and for `from replit import db`. The other steps are for code that it leaves."
    - Put get, set, delete and list behind one module, on the Postgres table `replit_db (key, value)`. Values are JSON text.
    - if: python
      do: Replit's client saves a change inside a nested list or dict by itself. A plain store does not, so write the whole value back.
  confirm: a new value was read back through the app, after a restart

- id: replit-db-data
  title: Copy the keys of Replit DB
  risk: high
  when: [copy-replit-db]
  reason: The keys are not in the repository, and go when the Repl does.
  steps:
    - Set `REPLIT_DB_URL` to the deployment's address, and `TARGET_DATABASE_URL` to a Postgres database.
    - Run `node <run>/web/scripts/copy-replit-db.mjs`, which only counts, and then again with `--apply`.
    - For another kind of store, add `--to FILE` to get one JSON file.
  confirm: the counts are those of the deployed app's Replit DB

- id: object-storage
  title: Replace Object Storage
  risk: high
  fixes: [replit-object-storage]
  after: [fixes]
  reason: Its credentials come from a sidecar that runs only on Replit.
  steps:
    - {
        if: node,
        do: "`phasegate replit apply` moves Replit's template to S3. The other steps are for code that it leaves.",
      }
    - Use a bucket of your own, with the same object names. Allow the app's origin in its CORS rules if browsers upload to it.
    - Rewrite the rows that hold a whole address or the old bucket's name, so that they hold only the object's name.
    - If the app keeps who may read an object in that object's metadata, read it from `acl-policy`, where the copy puts it.
  confirm: a new upload was read back through the app, after a restart

- id: object-storage-data
  title: Copy the stored objects
  risk: high
  when: [copy-object-storage]
  reason: They can be read only from inside Replit, and go when the Repl does.
  steps:
    - Put `<run>/web/scripts/` in the Repl. In its shell set `S3_BUCKET`, `S3_REGION`, `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY` and, unless the bucket is Amazon's, `S3_ENDPOINT`.
    - {
        if: postgres,
        do: "Copy the database first, and set `TARGET_DATABASE_URL` too, so that the rows that name objects are checked.",
      }
    - Run `node scripts/copy-object-storage.mjs`, which only counts, and then again with `--apply`. It uploads each object with its metadata, and reads it back.
    - Bring `copies/object-storage.json` back into `<run>/copies/`.
  confirm: the new bucket holds as many objects as were counted

- id: local-files
  title: Bring the app's files along
  risk: high
  when: [keeps-files]
  reason: The app writes to its disk. What it wrote on Replit is not in the repository, and the new host's disk is wiped at each deployment.
  steps:
    - {
        if: standalone,
        do: "Check that each folder that the app writes to has a volume. `compose.yaml` has one on {folders}.",
      }
    - Download today's files from Replit to where they will now be kept, and compare their number.
    - {
        if: bundled-sqlite,
        do: "Copy SQLite with its `.backup` command and not as a file, since recent writes lie beside it.",
      }
  confirm: the files that matter are copied, and outlast a restart

- id: connectors
  title: Replace the connectors
  risk: high
  fixes: [replit-connectors]
  after: [fixes]
  reason: A connector gets its tokens with the Repl's identity. Renaming the variables cannot make that work elsewhere.
  steps:
    - Get credentials of your own for {connectors}, and give them to the service's client directly.
    - Where that is OAuth, store the refresh token and renew it, as Replit did for you.
  confirm: each connected service has answered with the new credentials

- id: ai
  title: Bring your own AI keys
  risk: medium
  fixes: [replit-ai-integrations]
  after: [fixes]
  reason: Replit manages and bills these credentials, and they do not leave it.
  steps:
    - Make a key with the provider, under a spending limit. Read it in place of {subjects}, and drop the base URL.
    - Check that your own account has each model that the code names.
    - { if: unregistered, do: "Where nothing calls the integration's files, delete them." }

- id: database-driver
  title: Swap Neon's driver for pg
  risk: medium
  fixes: [neon-serverless-driver]
  after: [fixes]
  reason: It speaks to Neon's proxy, and cannot reach an ordinary Postgres server.
  steps:
    - Add the package `pg`, take `Pool` from it, and drop `neonConfig`.
    - { if: drizzle, do: "Take `drizzle` from `drizzle-orm/node-postgres`." }
  waiver: the new database is on Neon, so its driver stays

- id: addresses
  title: Remove Replit's variables and addresses
  risk: medium
  fixes: [replit-domains, replit-env, replit-url, replit-cdn, replit-packages, nix-store-path]
  after: [fixes, login]
  reason: Off Replit these are unset, missing or dead, and some of them fail only when a user gets that far.
  steps:
    - { if: replit-domains, do: "Build links and callbacks from one variable of your own, `APP_URL`." }
    - {
        if: replit-env,
        do: "Delete the branches that test for Replit, and give a name of your own to any value that is still needed.",
      }
    - {
        if: replit-url,
        do: "Replace each address on Replit. Look in configuration files, emails, link previews and the patterns of allowed origins too.",
      }
    - if: replit-cdn
      do: Download the files that come from Replit's CDN, and serve them yourself. For its Bootstrap theme, `phasegate replit apply` links plain Bootstrap.
    - { if: replit-packages, do: "Remove Replit's packages, and what calls them." }
    - { if: nix-store-path, do: "Find the program on the `PATH`, or through a variable." }

- id: memory
  title: Keep sessions and data out of memory
  risk: medium
  when: [keeps-memory]
  reason: Every restart and deployment loses them, and a second instance has its own.
  steps:
    - Move them to the database. What is in memory on Replit today cannot be copied, unless you add a route that exports it.
  waiver: losing this at each restart is acceptable

- id: schedules
  title: Run background work in exactly one place
  risk: medium
  when: [works-in-background]
  reason: It stops if the host puts the app to sleep, and runs twice while the old app is up or with two instances.
  steps:
    - Run one instance that never sleeps, and keep its jobs off until those on Replit have stopped.
  confirm: only one copy of the background work will run

- id: keep-alive
  title: Remove the keep-alive server
  risk: low
  fixes: [keep-alive]
  reason: It is there only so that Replit keeps the program awake.
  steps:
    - Remove it, and cancel the monitor that pings it.
  waiver: it stays as a health check

- id: services
  title: Serve the workspace's parts together
  risk: medium
  fixes: [replit-artifacts]
  after: [fixes]
  reason: Replit builds each part, and routes one domain among them. No other host reads those files.
  steps:
    - {
        if: standalone,
        do: "The Dockerfile starts the server alone. `phasegate replit apply` has it serve the built pages too. Or put a proxy in front of both.",
      }
    - Move the variables that each `artifact.toml` sets into the build, then delete those files.
  waiver: the pages and the API answer on one domain, and these files may stay

- id: container
  title: Build and run it as a container
  risk: medium
  when: [standalone]
  after: [fixes, port, bind]
  reason: How the app is built and started, and what it needs of the system, is known only to Replit.
  steps:
    - Copy `Dockerfile`, `.dockerignore` and `compose.yaml` from `<run>/web/`, and run `docker compose up --build`.
    - { if: pnpm-platform-overrides, do: "{platform_pin}" }
    - { if: apt, do: "The image installs {apt} in place of the Nix packages." }
    - { if: no-start, do: "No start command was found. Add the `CMD`." }
    - {
        if: trial-server,
        do: "The `CMD` is the project's own, and starts a development server. Put a production one in its place.",
      }
    - if: django
      do: Put the new domain in `ALLOWED_HOSTS` and `CSRF_TRUSTED_ORIGINS`, turn `DEBUG` off, and serve what `collectstatic` gathers.
    - { if: serves, do: "The app answers on 127.0.0.1:8080. Put a proxy with HTTPS in front of it." }
    - if: secure-cookie
      do: The session cookie is `secure`, so sign-in fails in silence over plain HTTP. The proxy must send `X-Forwarded-Proto`, and the server must trust it.

- id: programs
  title: Put the app's programs in the image
  risk: medium
  when: [programs]
  after: [container]
  reason: Replit has {programs} on its PATH, and the base image has not. A route that starts a missing program fails.
  steps:
    - The plan's `Dockerfile` installs each one whose Debian package is known, and names the others in a comment.
    - Install those others, unless only the workspace used them.
  waiver: the app works without the programs that its image lacks

- id: vercel
  title: Deploy it on Vercel
  risk: medium
  when: [vercel]
  after: [fixes]
  reason: How the app is built and started is known only to Replit.
  steps:
    - Copy `vercel.json` from `<run>/web/`.
    - if: node function
      do: Copy `{function}` from there too, and `deploy/` if it is there. The function hands each request to the server that {entry} starts.
    - {
        if: node function,
        do: "Vercel follows no `paths` alias at run time, and a package of `type: module` needs the `.js` ending in imports. So the function loads a built server: keep the build command.",
      }
    - {
        if: python function,
        do: "Copy `{function}` from there too, and list the packages in `requirements.txt` or `pyproject.toml`.",
      }
    - { if: nix-packages, do: "The Nix packages ({nix}) are not there. Check that the app does not call them." }
  confirm: a preview deployment answers

- id: cloudflare
  title: Deploy it on Cloudflare Workers
  risk: medium
  when: [cloudflare]
  after: [fixes]
  reason: How the app is built and started is known only to Replit.
  steps:
    - Copy {host_files} from `<run>/web/`.
    - {
        if: next,
        do: "Add `@opennextjs/cloudflare`, and build with it. For a new set-up Cloudflare also offers vinext.",
      }
    - {
        if: node function,
        do: "Take the Vite set-up and the static files out of {entry}. Cloudflare serves the pages itself.",
      }
    - { if: hyperdrive, do: "{hyperdrive}" }
    - if: hyperdrive
      do: "`deploy/hyperdrive.mjs` keeps the pools of the package `pg` from sharing a connection among requests. With another driver, delete it, and make a client in each request."
    - {
        if: postgres !hyperdrive,
        do: "Open a database connection in each request, through Hyperdrive, since one request may not use another's.",
      }
    - { if: nix-packages, do: "The Nix packages ({nix}) are not there. Check that the app does not call them." }
  confirm: a preview deployment answers

- id: variables
  title: Set the variables and secrets on the new host
  risk: medium
  when: [variables]
  after: [login, ai, connectors, addresses, object-storage, replit-db]
  reason: Secrets are not exported with the code, and Replit set some variables without being asked.
  steps:
    - Copy `<run>/web/.env.example` into the project, and keep it in step with the code. It holds names only.
    - Copy each value from Replit's Secrets, where a deployment has its own. Keep `.env` out of git.
    - {
        if: session-secret,
        do: "Make a new `SESSION_SECRET`, with `openssl rand -hex 32`. A new one signs everyone out.",
      }
    - {
        if: client-variables,
        do: "These are built into the pages, so set them before the build, and put no secret in them: {client_variables}.",
      }
  confirm: the new host has every value

- id: replit-files
  title: Remove Replit's own files
  risk: low
  fixes: [replit-config]
  after: [container, vercel, cloudflare, services, variables, exposed-secrets]
  reason: Nothing else reads them, and they will mislead whoever comes next.
  steps:
    - Delete them on the branch, once what they say about building and starting is in the new host's files.
  waiver: they stay until the way back is no longer needed

- id: roll-back
  title: Be ready to roll back
  risk: high
  last: true
  reason: The way back is easy until users write to the new app, and then it is a second migration.
  steps:
    - Leave the Repl, its deployment, its secrets and its data as they are for some weeks after the cut-over.
    - Agree beforehand what would make you go back, and who decides.
    - { if: serves, do: "To go back, stop the new app, point the domain at Replit again, and start the old one." }
    - { if: "!serves", do: "To go back, stop the new app and start the old one." }
    - {
        if: copies,
        do: "What was written after the cut-over is only on the new side. Back it up before going back, and merge it by hand.",
      }
  confirm: the way back is agreed, and the Repl will be kept

- id: cut-over
  title: Be ready to cut over
  risk: high
  last: true
  reason: Two live copies split the data between them. Do these in order, on the day, once the verify gate has passed.
  steps:
    - if: serves
      do: A day before, lower the domain's DNS lifetime. A `replit.app` address cannot move, so tell its users the new one.
    - Stop the app on Replit, with its scheduled deployments, so that nothing more is written.
    - {
        if: copies,
        do: "Copy the data again, into an empty target, and see that the checksums agree. The first copy was a rehearsal.",
      }
    - {
        if: copy-postgres,
        do: "That copy has the old schema. Apply every change made since, such as the login's table. After `replit apply`, the script `deploy/migrate` does that.",
      }
    - {
        if: replit-clerk,
        do: "Export and import the Clerk users who have signed up since, and map the ids in the new copy.",
      }
    - {
        if: stripe-sync,
        do: "Start the new app with the live Stripe key, which moves the webhook, and call `syncBackfill` for what it missed.",
      }
    - { if: outside-services, do: "Update callbacks, webhooks and allowed addresses at {services}." }
    - { if: serves, do: "Point the domain at the new host, then use the app as a user would." }
    - { if: "!serves", do: "Start the new app, and use it as a user would." }
  confirm: the cut-over has a date and an owner, and its steps have been read
