import { Parser } from "htmlparser2";
import { remember } from "../../../data/lists.ts";
import type { HttpResponse } from "../../../parity/http.ts";
import { type HttpRequest, requestOf } from "../../../parity/requests.ts";
import { ANTI_FORGERY } from "../../../parity/web/carried.ts";
import { type Body, formOf, multipart } from "./bodies.ts";
import { sampleFor, sampleForInput } from "./samples.ts";
import { APP_HOST } from "./variables.ts";

/** In a recorded request, this stands for the CSRF token that its sender was last served. */
export const FORM_TOKEN = "rehearsal-csrf-token";
const CHOSEN_ON_PAGE = /^(hidden|checkbox|radio|submit)$/;

/** An input, a select or a text area, by its attributes. A select's `value` is that of its first real option. */
type Control = Partial<Record<"type" | "value" | "min", string>>;

/** A form that a page posts. */
export interface ServedForm {
  path: string;
  controls: Map<string, Control>;
}

const parsed = new WeakMap<HttpResponse["body"], ServedForm[]>();

export function formsIn({ request, headers, body }: HttpResponse): ServedForm[] {
  if (!headers["content-type"]?.[0]?.includes("html")) return [];
  return remember(parsed, body, () => {
    const forms: ServedForm[] = [];
    const page = `https://${APP_HOST}${request.path}`;
    let controls: ServedForm["controls"] | undefined;
    let select: Control = {};
    let takesText = false;
    new Parser({
      onopentag(tag, attributes) {
        const { name, value, disabled, action = "", method = "" } = attributes;
        takesText = tag === "option" && disabled === undefined && value === undefined;
        if (tag === "form" && /^post$/i.test(method) && URL.canParse(action, page)) {
          controls = new Map();
          forms.push({ path: new URL(action, page).pathname, controls });
        }
        if (disabled !== undefined) return;
        if (tag === "option") select.value ||= value;
        if (!name || !/^(input|select|textarea|button)$/.test(tag) || controls?.has(name)) return;
        const type = tag === "select" ? "radio" : (attributes.type ?? (tag === "button" ? "submit" : "text"));
        const control = { ...attributes, type: type.toLowerCase() };
        if (tag === "select") select = control;
        controls?.set(name, control);
      },
      ontext(text) {
        if (takesText) select.value ||= text.trim();
      },
      onclosetag(tag) {
        takesText = false;
        if (tag === "select") select = {};
        if (tag === "form") controls = undefined;
      },
    }).end(body.toString());
    return forms;
  });
}

export function formTokenIn(response: HttpResponse): string | undefined {
  const controls = formsIn(response).flatMap((form) => [...form.controls]);
  return controls.find(([name]) => ANTI_FORGERY.test(name))?.[1].value;
}

export function withFormToken(request: HttpRequest, token: string): HttpRequest {
  const isEncoded = request.headers?.["content-type"]?.includes("urlencoded");
  const body = request.body?.replace(FORM_TOKEN, () => (isEncoded ? encodeURIComponent(token) : token));
  return { ...request, body };
}

/** The form as a person would fill it in. `typed` has the text for fields that the page leaves open. */
export function submissionOf({ controls }: ServedForm, path: string, typed: Body, serial: number): HttpRequest {
  const filledIn = ([name, { type = "", value, min }]: [string, Control]) => {
    if (ANTI_FORGERY.test(name)) return FORM_TOKEN;
    if (CHOSEN_ON_PAGE.test(type) && (value || type === "submit")) return value ?? "";
    if (type === "checkbox") return "on";
    const text = typeof typed[name] === "object" ? undefined : typed[name];
    if (type === "hidden") return text ?? "";
    return sampleForInput(type, min, text, serial) ?? text ?? sampleFor({ name, type: "string" }, serial);
  };
  const body = Object.fromEntries([...controls].map((control) => [control[0], filledIn(control)]));
  const files = [...controls].flatMap(([name, { type }]) => (type === "file" ? name : []));
  return requestOf({ method: "POST", path, ...(files.length > 0 ? multipart(body, files) : { body: formOf(body) }) });
}
