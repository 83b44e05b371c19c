import { unzipSync } from "node:zlib";
import { listAt } from "../../../data/values.ts";
import type { HttpResponse } from "../../../parity/http.ts";
import { jsonBody } from "../../../parity/services/call.ts";

const ERROR_IN_ADDRESS =
  /[?&](err(or)?(_?(code|message|msg))?=[^&]|(status|result)=(error|fail)|success=false)|\/error(\?|$)/i;
const ERROR_CATEGORY = /^(error|danger)$/;
/** JSON in base64, after a dot if it is compressed, and then a time and a signature. */
const FLASK_SESSION = /=(\.?)([\w-]+)\.[\w-]+\.[\w-]+$/;
const MAX_SESSION_BYTES = 1e6;

export interface Answer extends HttpResponse {
  /** The category of each message that it flashed. */
  flashed?: string[];
}

/** A form's handler redirects whether or not it worked, and says which in the address or in a flashed message. */
export function carriesError({ headers, flashed = [] }: Answer): boolean {
  return ERROR_IN_ADDRESS.test(headers.location?.[0] ?? "") || flashed.some((one) => ERROR_CATEGORY.test(one));
}

/** The categories of the messages that wait in Flask's session to be shown. Each cookie is `name=value`. */
export function flashesIn(cookies: Iterable<string>): string[] {
  return [...cookies].flatMap((cookie) => {
    const [, compressed, payload = ""] = FLASK_SESSION.exec(cookie) ?? [];
    const bytes = Buffer.from(payload, "base64url");
    try {
      const body = compressed ? unzipSync(bytes, { maxOutputLength: MAX_SESSION_BYTES }) : bytes;
      // Flask writes a tuple as {" t": [...]}.
      return listAt(jsonBody({ body }), "_flashes").map((flash) => String(listAt(flash, " t")[0]));
    } catch {
      return [];
    }
  });
}
