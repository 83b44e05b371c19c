import { request } from "node:http";
import { sha256 } from "../../../data/digest.ts";
import type { Probe } from "../artifacts.ts";
import { ASKS_TO_SIGN_IN } from "../paths.ts";

const TIMEOUT_MS = 20_000;
const MAX_BODY = 256_000;
const FAILURE = /^\s*\{[^{]*"(success"\s*:\s*false|error"\s*:\s*")/;
const NOWHERE = "phasegate/has/asked/for/no/such/route/here";

interface Answer {
  /** 0 when there was none. */
  status: number;
  location: string;
  /** Its body is a failure that asks the caller to sign in, which is how some apps refuse. */
  asksToSignIn: boolean;
  /** Equal for two answers that differ only in the path that they echo. */
  likeness: string;
}

type Address = { host: string; port: number };

/** What is wrong with a route, as a stranger finds it. No redirect is followed, so no request leaves loopback. */
export async function faultOf(server: Address, { path, guarded }: Probe): Promise<string | undefined> {
  const answer = await ask(server, "GET", path);
  const { status, location } = answer;
  if (status === 0) return "got no answer";
  if (status >= 500) return `answered ${status}. If it needs a database or a key, export its variable for a trial one`;
  const redirects = status >= 300 && status < 400 && location.replace(/\/$/, "") !== path.replace(/\/$/, "");
  if (guarded && (status === 401 || status === 403)) return undefined;

  // A catch-all gives the same page for any path, so a route must differ from a path that cannot exist.
  const nowhere = `${/^\/[^/]+(?=\/.)/.exec(path)?.[0] ?? ""}/${NOWHERE}`;
  const alike = async (method: string, own: Answer) => (await ask(server, method, nowhere)).likeness === own.likeness;
  const isPage = status === 200 && path === "/";
  const signsIn = guarded && redirects && /log-?in|sign-?in|auth/i.test(location);
  // A route that finds no row may give the framework's own 404, and OPTIONS then tells the two apart.
  if (
    !isPage &&
    !signsIn &&
    (await alike("GET", answer)) &&
    (await alike("OPTIONS", await ask(server, "OPTIONS", path)))
  )
    return `answered ${status}, just as a path that does not exist`;
  return guarded && !redirects && !answer.asksToSignIn
    ? `answered a stranger with ${status}, and must refuse one`
    : undefined;
}

/** For an app with no GET route: it must at least answer. */
export async function answers(server: Address): Promise<boolean> {
  const { status } = await ask(server, "GET", "/");
  return status > 0 && status < 500;
}

function ask({ host, port }: Address, method: string, path: string): Promise<Answer> {
  const sent = encodeURI(path);
  // As from behind the proxy that the app will have, so that it does not redirect every request to HTTPS.
  const headers = { "x-forwarded-proto": "https", connection: "close" };
  return new Promise((resolve) => {
    const call = request({ host, port, method, path: sent, headers, timeout: TIMEOUT_MS }, (response) => {
      let body = "";
      const finish = () => {
        const { statusCode: status = 0, headers: given } = response;
        const location = (given.location ?? "").replace(/^\w+:\/\/[^/]+/, "");
        const said = [location, given.allow ?? "", body].map((text) =>
          [sent, encodeURIComponent(path)].reduce(
            (rest, echo) => (path === "/" ? rest : rest.replaceAll(echo, "")),
            text,
          ),
        );
        // Times, request ids and nonces differ from one answer to the next.
        const steady = said.join("\n").replace(/[\w+/=-]+/g, (word) => (/\d/.test(word) ? "0" : word));
        const asksToSignIn = (status === 400 || FAILURE.test(body)) && body.length < 1000 && ASKS_TO_SIGN_IN.test(body);
        resolve({
          status,
          asksToSignIn,
          location: location.replace(/\?.*/, ""),
          likeness: sha256(`${status} ${steady}`),
        });
        call.destroy();
      };
      if (response.headers["content-type"]?.includes("event-stream")) return finish();
      const late = setTimeout(finish, TIMEOUT_MS);
      response.setEncoding("utf8").on("data", (part) => {
        body += part;
        if (body.length > MAX_BODY) finish();
      });
      response.on("error", finish).on("close", () => {
        clearTimeout(late);
        finish();
      });
    });
    call
      .on("timeout", () => call.destroy())
      .on("error", () => resolve({ status: 0, asksToSignIn: false, location: "", likeness: "" }));
    call.end();
  });
}
