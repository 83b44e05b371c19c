import { createHash, generateKeyPairSync, type KeyPairKeyObjectResult, randomUUID, sign } from "node:crypto";
import { jsonAnswer, type ServiceAnswer, type ServiceCall } from "./call.ts";

const LIFE_SECONDS = 86_400;

export type Claims = Record<string, unknown> & { sub: string };

/** How long the first token lasts, and whether its refresh token is then taken. */
export interface TokenTerm {
  seconds: number;
  renews: boolean;
}

/** An OpenID Connect provider with the authorization code flow. */
export interface SignInProvider {
  /** Signs a person in at the address that an app redirected to. Gives the one that they come back to, or why not. */
  authorize(location: string, claims: Claims, term?: TokenTerm): URL | string | undefined;
  answer(call: ServiceCall): ServiceAnswer | undefined;
}

let keys: KeyPairKeyObjectResult | undefined;
const keyPair = () => (keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 }));

/** With `registered`, a callback must match it, and be given again with the code (RFC 6749, 3.1.2.3 and 4.1.3). */
export function signInProvider(issuer: string, registered?: RegExp): SignInProvider {
  const grants = new Map<string, { claims: Claims; asked: URLSearchParams; term: TokenTerm }>();
  const endpoints: Record<string, (call: ServiceCall) => ServiceAnswer> = {
    "/.well-known/openid-configuration": () =>
      jsonAnswer({
        issuer,
        authorization_endpoint: `${issuer}/auth`,
        token_endpoint: `${issuer}/token`,
        userinfo_endpoint: `${issuer}/me`,
        jwks_uri: `${issuer}/jwks`,
        end_session_endpoint: `${issuer}/session/end`,
        response_types_supported: ["code"],
        subject_types_supported: ["public"],
        code_challenge_methods_supported: ["S256"],
        id_token_signing_alg_values_supported: ["RS256"],
      }),
    "/jwks": () =>
      jsonAnswer({ keys: [{ ...keyPair().publicKey.export({ format: "jwk" }), kid: "1", use: "sig", alg: "RS256" }] }),
    "/me": ({ headers }) => {
      const grant = grants.get(headers.authorization?.replace(/^bearer /i, "") ?? "");
      return grant ? jsonAnswer(grant.claims) : jsonAnswer({ error: "invalid_token" }, 401);
    },
    "/token": ({ body }) => {
      const form = new URLSearchParams(body.toString());
      const code = form.get("code") ?? form.get("refresh_token") ?? "";
      const grant = grants.get(code);
      const challenge = form.has("code") && grant?.asked.get("code_challenge");
      const proof = createHash("sha256")
        .update(form.get("code_verifier") ?? "")
        .digest("base64url");
      const isElsewhere = form.has("code") && form.get("redirect_uri") !== grant?.asked.get("redirect_uri");
      if (registered && isElsewhere)
        return jsonAnswer({ error: "invalid_grant", error_description: "redirect_uri has changed" }, 400);
      if (!grant || (challenge && challenge !== proof) || !(form.has("code") || grant.term.renews))
        return jsonAnswer({ error: "invalid_grant" }, 400);
      const { claims, asked, term } = grant;
      const seconds = form.has("code") ? term.seconds : LIFE_SECONDS;
      const iat = Math.floor(Date.now() / 1000);
      const about = { iss: issuer, aud: asked.get("client_id"), nonce: asked.get("nonce") ?? undefined };
      const id_token = jwt({ ...claims, ...about, iat, exp: iat + seconds });
      return jsonAnswer({
        id_token,
        access_token: code,
        refresh_token: code,
        token_type: "Bearer",
        expires_in: seconds,
      });
    },
  };
  return {
    authorize(location, claims, term = { seconds: LIFE_SECONDS, renews: true }) {
      if (!location.startsWith(`${issuer}/auth?`)) return undefined;
      const asked = new URL(location).searchParams;
      const [target, state, code] = [asked.get("redirect_uri") ?? "", asked.get("state"), randomUUID()];
      if (!URL.canParse(target)) return undefined;
      if (registered && !registered.test(target))
        return `the provider refused the callback ${target}, which is not the app's public HTTPS address`;
      grants.set(code, { claims, asked, term });
      const back = new URL(target);
      back.searchParams.set("code", code);
      if (state !== null) back.searchParams.set("state", state);
      return back;
    },
    answer(call) {
      const address = call.url.origin + call.url.pathname;
      return address.startsWith(`${issuer}/`) ? endpoints[address.slice(issuer.length)]?.(call) : undefined;
    },
  };
}

function jwt(payload: object): string {
  const parts = [{ alg: "RS256", typ: "JWT", kid: "1" }, payload];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${sign("sha256", Buffer.from(signed), keyPair().privateKey).toString("base64url")}`;
}
