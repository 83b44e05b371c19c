# What an import shows. Each name has the packages that show it, from npm or as Python modules. A package covers all
# that lies below it, and a final * any ending. Where one is chosen, the earlier row wins.

# Servers. Routes are read for those that scan/routes/start.ts lists, and the rest get a warning.
frameworks:
  nestjs: ["@nestjs/core"]
  express: [express]
  fastify: [fastify]
  hono: [hono]
  koa: [koa]
  remix: ["@remix-run/node"]
  sveltekit: ["@sveltejs/kit"]
  hapi: ["@hapi/hapi"]
  elysia: [elysia]
  streamlit: [streamlit]
  gradio: [gradio]
  dash: [dash]
  django: [django]
  fastapi: [fastapi]
  flask: [flask, quart]
  bottle: [bottle]
  sanic: [sanic]
  tornado: [tornado.web]
  aiohttp: [aiohttp.web]
  http: [http.server]

frontends:
  expo: [expo, expo-router]
  react: [react-dom, react]
  vue: [vue]
  svelte: [svelte]
  angular: ["@angular/core"]
  solid: [solid-js]

bundlers:
  vite: [vite]
  webpack: [webpack]
  esbuild: [esbuild]

styling:
  tailwind: [tailwindcss, "@tailwindcss/*"]
  mui: ["@mui/material"]
  chakra: ["@chakra-ui/react"]
  styled-components: [styled-components]
  bootstrap: [bootstrap, react-bootstrap]

databases:
  postgres: ["@neondatabase/serverless", pg, postgres, pg-promise, "@vercel/postgres", psycopg2, psycopg, asyncpg]
  mongodb: [mongoose, mongodb, pymongo, motor, mongoengine, flask_pymongo]
  mysql: [mysql2, mysql, pymysql, mysql.connector, MySQLdb, flask_mysqldb]
  sqlite: [better-sqlite3, sqlite3, sqlite, "@libsql/client", "bun:sqlite", aiosqlite]
  replit-db: ["@replit/database", replit.db, replit.database, replit.Database, replitdb]
  firestore: [firebase/firestore, firebase-admin/firestore, firebase_admin.firestore]
  supabase: ["@supabase/supabase-js", supabase]

# Their tables are not read, and the scan says so.
unread_orms:
  Knex: [knex, objection]
  MikroORM: ["@mikro-orm/core"]
  NestJS's Mongoose decorators: ["@nestjs/mongoose"]
  Sequelize's decorators: [sequelize-typescript]
  MongoEngine: [mongoengine, flask_mongoengine]
  Peewee: [peewee]
  Tortoise: [tortoise]

# As category/name.
services:
  ai/OpenAI: [openai, "@ai-sdk/openai", "@langchain/openai", langchain_openai]
  ai/Anthropic: ["@anthropic-ai/sdk", anthropic, "@ai-sdk/anthropic"]
  ai/Gemini: ["@google/genai", "@google/generative-ai", google.generativeai, google.genai]
  ai/Groq: [groq-sdk, groq]
  ai/Replicate: [replicate]
  ai/ElevenLabs: [elevenlabs, "@elevenlabs/*"]
  ai/Pinecone: ["@pinecone-database/pinecone", pinecone]
  payments/Stripe: [stripe, "@stripe/*", stripe-replit-sync]
  payments/PayPal: ["@paypal/*", paypalrestsdk]
  payments/Razorpay: [razorpay]
  payments/Plaid: [plaid]
  email/SendGrid: ["@sendgrid/mail", sendgrid]
  email/Resend: [resend]
  email/AgentMail: [agentmail]
  email/Postmark: [postmark, postmarker]
  email/Mailgun: [mailgun.js, mailgun-js]
  email/SMTP: [nodemailer, smtplib, flask_mail]
  messaging/Twilio: [twilio]
  messaging/Discord: [discord.js, discord, nextcord, disnake]
  messaging/Telegram: [node-telegram-bot-api, telegraf, grammy, telegram, telebot, aiogram, pyrogram]
  messaging/Slack: ["@slack/*", slack_sdk, slack_bolt]
  storage/AWS: ["@aws-sdk/*", aws-sdk, boto3]
  storage/Google Cloud Storage: ["@google-cloud/storage", google.cloud.storage]
  storage/Cloudinary: [cloudinary]
  backend/Firebase: [firebase, firebase-admin, firebase_admin]
  backend/Supabase: ["@supabase/*", supabase]
  backend/Redis: [redis, ioredis, "@upstash/redis"]
  auth/Clerk: ["@clerk/*"]
  auth/Auth0: ["@auth0/*", express-openid-connect]
  auth/Google: [passport-google-oauth20, passport-google-oauth, flask_dance.contrib.google, next-auth/providers/google]
  auth/GitHub: [passport-github, passport-github2, flask_dance.contrib.github, next-auth/providers/github]
  auth/Facebook: [passport-facebook]
  api/Google: [googleapis, googleapiclient, gspread]
  api/GitHub: ["@octokit/*", octokit]
  api/Notion: ["@notionhq/client", notion_client]
  api/Airtable: [airtable, pyairtable]
  monitoring/Sentry: ["@sentry/*", sentry_sdk]
  monitoring/PostHog: [posthog-js, posthog-node, posthog]

websockets:
  a WebSocket server:
    [
      ws,
      socket.io,
      express-ws,
      "@fastify/websocket",
      flask_socketio,
      flask_sock,
      socketio,
      channels,
      websockets,
      fastapi.WebSocket,
    ]

background_work:
  a schedule: [node-cron, cron, node-schedule, croner, apscheduler, flask_apscheduler, schedule]
  a queue: [bull, bullmq, agenda, pg-boss, celery, rq]
  a bot:
    [
      discord.js,
      discord,
      nextcord,
      disnake,
      node-telegram-bot-api,
      telegraf,
      grammy,
      telegram.ext,
      telebot,
      aiogram,
      pyrogram,
    ]

programs:
  a headless browser: [puppeteer, puppeteer-core, puppeteer-extra, playwright, playwright-core, selenium]
  ffmpeg: [fluent-ffmpeg, ffmpeg, moviepy, pydub]
  child processes: [child_process, subprocess]

session_stores:
  postgres: [connect-pg-simple]
  redis: [connect-redis]
  mongodb: [connect-mongo, connect-mongodb-session]
  file: [session-file-store, connect-sqlite3]
  cookie: [cookie-session, iron-session]
  memory: [memorystore, express-session]

# Replit's own, by the kind of lock-in. The first row that fits decides.
lock_ins:
  replit-vite-plugins: ["@replit/vite-plugin-*"]
  replit-db: ["@replit/database", replit.db, replit.database, replit.Database, replitdb]
  replit-object-storage: ["@replit/object-storage", replit.object_storage, replit-object-storage]
  replit-connectors: ["@replit/connectors*"]
  stripe-sync: [stripe-replit-sync]
  replit-auth: ["@replit/repl-auth", replit.web]
  replit-ai-integrations: ["@replit/ai*", replit.ai, replit-ai]
  neon-serverless-driver: ["@neondatabase/serverless", drizzle-orm/neon-serverless, drizzle-orm/neon-http]
  replit-packages: ["@replit/extensions*", "@replit/identity", "@replit/repl-identity", replit]
