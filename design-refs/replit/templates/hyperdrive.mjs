// A Worker may not use a connection that another request opened, so pg's pools keep none: each query or transaction
// gets a client of its own. Hyperdrive holds the lasting connections. The Worker imports this before the app.
import { env } from "cloudflare:workers";
import pg from "pg";

// The binding's address can be read only during a request, and the app makes its pools as it loads.
const HYPERDRIVE_URL = "postgresql://hyperdrive/";
process.env.DATABASE_URL = HYPERDRIVE_URL;

async function openClient(pool) {
  const { options } = pool;
  // Hyperdrive makes the encrypted connection to the database.
  const client = new pg.Client(
    options.connectionString?.startsWith(HYPERDRIVE_URL)
      ? { ...options, connectionString: env.HYPERDRIVE.connectionString, ssl: false }
      : options,
  );
  client.on("error", (error) => console.error("A database connection failed:", error.message));
  client.release = () => void client.end();
  await client.connect();
  pool.emit("connect", client);
  return client;
}

pg.Pool.prototype.connect = function connect(callback) {
  const opening = openClient(this);
  if (!callback) return opening;
  opening.then((client) => callback(undefined, client, client.release), callback);
};
