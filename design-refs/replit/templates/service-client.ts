// Sends the app's calls straight to each service, with a key of your own.
const SERVICES: Record<string, { origin: string; variable: string; key(): string | undefined }> = {};

type Options = { method?: string; headers?: Record<string, string>; body?: unknown };

const BODY_TYPES = [Uint8Array, ArrayBuffer, FormData, URLSearchParams, Blob];

export class ServiceClient {
  async proxy(service: string, path: string, { method, headers, body }: Options = {}): Promise<Response> {
    const { origin, variable, key } = SERVICES[service];
    if (!key()) throw new Error(`${variable} is not set.`);
    const isJson = body != null && typeof body !== "string" && !BODY_TYPES.some((type) => body instanceof type);
    const sent = new Headers(headers);
    sent.set("authorization", `Bearer ${key()}`);
    // Each of these services takes JSON, and fetch would call a string plain text.
    if ((isJson || typeof body === "string") && !sent.has("content-type")) sent.set("content-type", "application/json");
    const payload = (isJson ? JSON.stringify(body) : body) as RequestInit["body"];
    return fetch(`${origin}/${path.replace(/^\//, "")}`, { method, headers: sent, body: payload });
  }
}
